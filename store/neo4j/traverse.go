package neo4j

import (
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// A walk is slow to plan, so one text serves with and without this condition.
const smallEnough = `CASE WHEN $maxHeadcount IS NULL THEN true ELSE coalesce(bridge.headcount <= $maxHeadcount, true) END`

// Colleagues implements store.Traverser.
func (s *Store) Colleagues(ctx context.Context, people []string, query store.ColleagueQuery, window domain.Window) ([]domain.Page[store.Colleague], error) {
	if !window.Count || query.SameTime || !store.JobFilter(&query.Jobs).PassesAll() {
		return s.walkToColleagues(ctx, people, query, window)
	}
	// Keeping the levels apart doubles a walk's time, and only the page needs that.
	totals, err := s.countColleagues(ctx, people, query)
	if err != nil {
		return nil, err
	}
	if window.OnlyCounts() {
		return domain.Map(totals, func(total int) domain.Page[store.Colleague] {
			return domain.Page[store.Colleague]{More: total > 0, Total: total}
		}), nil
	}
	window.Count = false
	// The count has paid for all that the page visits.
	pages, err := s.walkToColleagues(domain.Prepaid(ctx), people, query, window)
	for i := range pages {
		pages[i].Total = totals[i]
	}
	return pages, err
}

// countColleagues finds the companies within reach, and counts their people.
func (s *Store) countColleagues(ctx context.Context, people []string, query store.ColleagueQuery) ([]int, error) {
	step := `
  MATCH (n)-[:WORKED_AT]->(bridge) WITH DISTINCT bridge
  WITH bridge` + where(smallEnough) + `
  MATCH (bridge)<-[:WORKED_AT]-(n) WITH DISTINCT n`
	counting := "CALL (owner) {\n  WITH owner AS n" + strings.Repeat(step, query.Depth) + ` LIMIT $budget + 2
  RETURN count(*) AS reached
}
WITH CASE reached WHEN 0 THEN 0 ELSE reached - 1 END AS visited
WITH visited, visited AS total, [] AS items, [] AS steps`
	starts := keyed(domain.KindPerson, people)
	trails, err := s.metered(ctx, statement{name: "count colleagues", cypher: starts.lookup + "\n" + counting, params: colleagueParams(query)}, starts)
	return domain.Map(trails, func(t trail) int { return t.total }), err
}

func colleagueParams(query store.ColleagueQuery) params {
	return params{"day": int(query.Today), "maxHeadcount": pointee(query.MaxHeadcount)}
}

func (s *Store) walkToColleagues(ctx context.Context, people []string, query store.ColleagueQuery, window domain.Window) ([]domain.Page[store.Colleague], error) {
	t, jobs := translate(ctx), store.JobFilter(&query.Jobs)
	w := walk{Depth: query.Depth, SameTime: query.SameTime, Via: query.Via, Job: where(t.walked("link", kinds.Employments, jobs.Hop(kinds.To).Where)...)}
	if w.Bridge = where(append([]string{smallEnough}, t.walked("bridge", kinds.Companies, jobs.Company)...)...); t.err != nil {
		return nil, t.err
	}
	trails, err := w.trails(ctx, s, "colleagues", keyed(domain.KindPerson, people), merged(t.params, colleagueParams(query)), window)
	return domain.Map(trails, func(t trail) domain.Page[store.Colleague] { return domain.Cut(t.colleagues(), window, t.total) }), err
}

// walked gives one check, or none. The planner would otherwise weigh each part as a start, at every level of a walk.
func (t *translation) walked(item string, kind *kinds.Kind, where store.Predicate) []string {
	if all := t.conditions(item, kind, where); len(all) > 0 {
		return []string{all.holding()}
	}
	return nil
}

func (t trail) colleagues() []store.Colleague {
	// back holds, for a person, the jobs of the step to them: their own, then the nearer person's.
	back := make(map[string][]*kinds.Employment, len(t.hops))
	for i := range t.hops {
		near, far := decodeJob(t.hops.list(i).list(0)), decodeJob(t.hops.list(i).list(1))
		back[far.Person] = []*kinds.Employment{far, near}
	}
	return decodeAll(t.items, func(item list) store.Colleague {
		colleague := store.Colleague{Person: decodePerson(item.list(0)), Depth: item.whole(1)}
		for jobs := back[colleague.Person.Key]; jobs != nil && len(colleague.Via) < 2*colleague.Depth; jobs = back[jobs[1].Person] {
			colleague.Via = append(colleague.Via, jobs...)
		}
		slices.Reverse(colleague.Via)
		return colleague
	})
}

// CoMentions implements store.Traverser.
func (s *Store) CoMentions(ctx context.Context, entities []domain.ID, query store.CoMentionQuery, window domain.Window) ([]domain.Page[store.CoMention], error) {
	t, w := translate(ctx), walk{Depth: query.Depth, Stories: true, Cited: query.Filter.IncludeCited, Via: query.Via}
	if w.Bridge = where(t.walked("bridge", kinds.Stories, store.StoryFilter(&query.Filter))...); t.err != nil {
		return nil, t.err
	}
	values := merged(params{"kinds": names(query.Kinds)}, t.params)
	trails, err := w.trails(ctx, s, "co-mentions", identified(domain.EntityKinds, entities), values, window)
	return domain.Map(trails, func(t trail) domain.Page[store.CoMention] { return domain.Cut(t.coMentions(), window, t.total) }), err
}

func (t trail) coMentions() []store.CoMention {
	// back holds, for an entity, the story that leads to it and then the nearer entity.
	back := make(map[domain.ID][]domain.ID, len(t.hops))
	for i := range t.hops {
		hop := t.hops.list(i)
		back[hop.id(1)] = []domain.ID{{Kind: domain.KindStory, Key: hop.key(2)}, hop.id(0)}
	}
	return decodeAll(t.items, func(item list) store.CoMention {
		found := store.CoMention{Entity: item.id(0), Depth: item.whole(1), StoryCount: item.whole(2)}
		for step := back[found.Entity]; step != nil && len(found.Via) < 2*found.Depth; step = back[step[1]] {
			found.Via = append(found.Via, step...)
		}
		if slices.Reverse(found.Via); found.Via != nil {
			found.Via = found.Via[1:] // the start
		}
		return found
	})
}
