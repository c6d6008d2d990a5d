package sqlite

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/sqlite/adjacency"
)

// walker walks from one start.
type walker[T any] func(adjacency.Ref) (domain.Page[T], error)

// walkFrom prepares a walk, and runs it from each start that is stored. finish, unless nil, follows on the same view of the file.
func walkFrom[T any](ctx context.Context, s *Store, starts []domain.ID,
	prepare func(reader, *adjacency.Graph) (walker[T], error), finish func(reader, []domain.Page[T]) error,
) (pages []domain.Page[T], err error) {
	if len(starts) == 0 {
		return nil, nil
	}
	pages = make([]domain.Page[T], len(starts))
	return pages, s.follower.walk(ctx, func(r reader, graph *adjacency.Graph) error {
		walk, err := prepare(r, graph)
		if err != nil {
			return err
		}
		refs, err := r.refs(ctx, starts)
		for i, ref := range refs {
			if ref != 0 && err == nil {
				pages[i], err = walk(ref)
			}
		}
		if err != nil || finish == nil {
			return err
		}
		return finish(r, pages)
	})
}

// Colleagues implements store.Traverser.
func (s *Store) Colleagues(ctx context.Context, keys []string, query store.ColleagueQuery, window domain.Window) (pages []domain.Page[store.Colleague], err error) {
	prepare := func(r reader, graph *adjacency.Graph) (walker[adjacency.Colleague], error) {
		jobs, err := r.jobFilter(ctx, graph, store.JobFilter(&query.Jobs))
		return func(start adjacency.Ref) (domain.Page[adjacency.Colleague], error) {
			return graph.Colleagues(ctx, start.ID(), query, jobs, window)
		}, err
	}
	_, err = walkFrom(ctx, s, domain.IDs(domain.KindPerson, keys), prepare, func(r reader, found []domain.Page[adjacency.Colleague]) (err error) {
		pages, err = r.readColleagues(ctx, found)
		return err
	})
	return pages, err
}

// readColleagues reads the people and jobs that a walk found.
func (r reader) readColleagues(ctx context.Context, found []domain.Page[adjacency.Colleague]) ([]domain.Page[store.Colleague], error) {
	var rows []wanted
	for _, page := range found {
		for _, colleague := range page.Items {
			rows = append(rows, wanted{kinds.People, colleague.Person})
			for _, job := range colleague.Via {
				rows = append(rows, wanted{kinds.Employments, job})
			}
		}
	}
	records, err := r.gather(ctx, "colleagues", "id", rows)
	if err != nil {
		return nil, err
	}
	next := func(c adjacency.Colleague) store.Colleague {
		colleague := store.Colleague{Person: records[0].(*kinds.Person), Depth: c.Depth, Via: kinds.As[*kinds.Employment](records[1 : 1+len(c.Via)])}
		records = records[1+len(c.Via):]
		return colleague
	}
	return domain.Map(found, func(page domain.Page[adjacency.Colleague]) domain.Page[store.Colleague] {
		return domain.MapPage(page, next)
	}), nil
}

// CoMentions implements store.Traverser.
func (s *Store) CoMentions(ctx context.Context, entities []domain.ID, query store.CoMentionQuery, window domain.Window) ([]domain.Page[store.CoMention], error) {
	return walkFrom(ctx, s, entities, func(r reader, graph *adjacency.Graph) (walker[store.CoMention], error) {
		filter, err := r.storyFilter(ctx, query.Filter)
		return func(start adjacency.Ref) (domain.Page[store.CoMention], error) {
			return graph.CoMentions(ctx, start, query, filter, window)
		}, err
	}, nil)
}

// Paths implements store.Traverser.
func (s *Store) Paths(ctx context.Context, from, to domain.ID, query store.PathQuery) (paths [][]store.Step, err error) {
	err = s.follower.walk(ctx, func(r reader, graph *adjacency.Graph) error {
		refs, err := r.refs(ctx, append([]domain.ID{from, to}, query.Avoid...))
		if err != nil || refs[0] == 0 || refs[1] == 0 {
			return err
		}
		jobs, err := r.jobFilter(ctx, graph, store.JobFilter(&query.Jobs))
		if err != nil {
			return err
		}
		stories, err := r.storyFilter(ctx, query.Stories)
		if err != nil {
			return err
		}
		avoid := slices.DeleteFunc(refs[2:], func(ref adjacency.Ref) bool { return ref == 0 })
		found, err := graph.Paths(ctx, refs[0], refs[1], avoid, query, jobs, stories)
		if err == nil {
			paths, err = r.readPaths(ctx, found)
		}
		return err
	})
	return paths, err
}

// readPaths reads the links that a search found.
func (r reader) readPaths(ctx context.Context, found [][]adjacency.Step) ([][]store.Step, error) {
	links, err := r.gather(ctx, "path-links", "id", domain.Map(slices.Concat(found...), func(step adjacency.Step) wanted {
		if step.Kind.Key == nil {
			return wanted{}
		}
		return wanted{step.Kind, step.Row}
	}))
	next := func(step adjacency.Step) store.Step {
		link := links[0]
		links = links[1:]
		return store.Step{From: step.From, To: step.To, Kind: step.Kind, Link: link}
	}
	return domain.Map(found, func(path []adjacency.Step) []store.Step { return domain.Map(path, next) }), err
}

// pairRefs are the refs for k in a list of pairs of ids.
var pairRefs = [2]string{refOf("$[0]"), refOf("$[1]")}

// SharedStories implements store.Traverser.
func (s *Store) SharedStories(ctx context.Context, pairs [][2]domain.ID, filter domain.StoryFilter, first int) ([][]*kinds.Story, error) {
	q, stories := &draft{params: args(list(pairs)), ctx: ctx}, tables[kinds.Stories]
	l := q.follow(store.Hop{Link: kinds.StoryLinks, Where: store.Mentioning, Far: store.StoryFilter(&filter), Nodes: true}, kinds.To, "l")
	if q.err != nil {
		return nil, q.err
	}
	shares := " AND EXISTS (SELECT 1 FROM story_link o WHERE o.story = l.story AND o.entity = a AND +o.mentions"
	if !filter.IncludeCited {
		// The index that l is read from lacks the flag, so it is looked at last.
		shares += " AND NOT o.cited AND NOT (SELECT cited FROM story_link WHERE story = l.story AND entity = b)"
	}
	// Callers pair one entity with many, so the second of a pair is seldom the hub.
	ids := q.window(l, stories, "b", shares+")", nil, first)
	text := "WITH pair (place, a, b) AS MATERIALIZED (SELECT k.key, " + pairRefs[0] + ", " + pairRefs[1] + " FROM json_each(?1) k) " +
		"SELECT place, " + stories.brief.columns + " FROM pair CROSS JOIN story n ON n.id IN (" + ids + ")"
	shared, err := s.recordsPerKey(ctx, len(pairs), statement{"shared-stories", text, q.params}, stories)
	return domain.Map(shared, kinds.As[*kinds.Story]), err
}
