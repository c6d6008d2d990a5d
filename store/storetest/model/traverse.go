package model

import (
	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// distances gives the least number of steps to each node within limit steps of the start, except the start.
func distances[K comparable](start K, limit int, neighbours func(K) []K) map[K]int {
	found := map[K]int{start: 0}
	for queue := []K{start}; len(queue) > 0 && found[queue[0]] < limit; queue = queue[1:] {
		for _, next := range neighbours(queue[0]) {
			if _, seen := found[next]; !seen {
				found[next] = found[queue[0]] + 1
				queue = append(queue, next)
			}
		}
	}
	delete(found, start)
	return found
}

// Colleagues is Person.colleagues, without Via: see CheckColleague.
func (g *Graph) Colleagues(person string, query store.ColleagueQuery) []store.Colleague {
	jobs := g.FindJobs(query.Jobs)
	byPerson, byCompany := groupBy(jobs, personOf), groupBy(jobs, companyOf)
	depths := distances(person, query.Depth, func(near string) (far []string) {
		for _, mine := range byPerson[near] {
			for _, theirs := range byCompany[mine.Company] {
				if g.isStep(mine, theirs, query) {
					far = append(far, theirs.Person)
				}
			}
		}
		return far
	})
	var colleagues []store.Colleague
	for key, depth := range depths {
		colleagues = append(colleagues, store.Colleague{Person: g.People[key], Depth: depth})
	}
	return ColleagueOrder.Sort(colleagues)
}

// isStep reports whether two jobs make their holders colleagues.
func (g *Graph) isStep(a, b *kinds.Employment, query store.ColleagueQuery) bool {
	headcount := g.Companies[a.Company].Headcount
	tooLarge := query.MaxHeadcount != nil && headcount != nil && *headcount > *query.MaxHeadcount
	if a.Company != b.Company || tooLarge {
		return false
	}
	if !query.SameTime {
		return true
	}
	_, overlap := together(a, b, query.Today)
	return overlap
}

// together is the period in which both jobs are known to have been held at one company.
func together(a, b *kinds.Employment, today domain.Day) (domain.Period, bool) {
	first, firstKnown := knownSpan(a.Stint, today)
	second, secondKnown := knownSpan(b.Stint, today)
	shared, overlap := first.Overlap(second)
	return shared, a.Company == b.Company && firstKnown && secondKnown && overlap
}

// CoMentions is Entity.connectionsThroughStories, without Via: see CheckCoMention.
func (g *Graph) CoMentions(entity domain.ID, query store.CoMentionQuery) []store.CoMention {
	links := g.mentions(query.Filter)
	byEntity := groupBy(links, func(link *kinds.StoryLink) domain.ID { return link.Entity })
	byStory := groupBy(links, func(link *kinds.StoryLink) string { return link.Story })
	oncePerSharedStory := func(near domain.ID) (far []domain.ID) {
		for _, mine := range byEntity[near] {
			for _, theirs := range byStory[mine.Story] {
				far = append(far, theirs.Entity)
			}
		}
		return far
	}
	shared := map[domain.ID]int{}
	for _, id := range oncePerSharedStory(entity) {
		shared[id]++
	}
	var found []store.CoMention
	for id, depth := range distances(entity, query.Depth, oncePerSharedStory) {
		if domain.AllowsAny(query.Kinds, id.Kind) {
			found = append(found, store.CoMention{Entity: id, Depth: depth, StoryCount: shared[id]})
		}
	}
	return CoMentionOrder.Sort(found)
}
