package sqlite

import (
	"context"

	"interlock/domain"
	"interlock/store"
	"interlock/store/sqlite/adjacency"
)

// walkFrom runs a walk from each start that is stored, and then finish on the same view of the file.
func walkFrom[T any](ctx context.Context, s *Store, starts []domain.ID,
	walk func(*adjacency.Graph, adjacency.Ref) (domain.Page[T], error), finish func(reader, []domain.Page[T]) error,
) error {
	if len(starts) == 0 {
		return nil
	}
	return s.follower.walk(ctx, func(r reader, graph *adjacency.Graph) error {
		refs, err := r.refs(ctx, starts)
		if err != nil {
			return err
		}
		pages := make([]domain.Page[T], len(starts))
		for i, ref := range refs {
			if ref == 0 {
				continue
			}
			if pages[i], err = walk(graph, ref); err != nil {
				return err
			}
		}
		return finish(r, pages)
	})
}

// Colleagues implements store.Traverser.
func (s *Store) Colleagues(ctx context.Context, keys []string, query store.ColleagueQuery, window domain.Window) (pages []domain.Page[store.Colleague], err error) {
	err = walkFrom(ctx, s, domain.IDs(domain.KindPerson, keys),
		func(graph *adjacency.Graph, start adjacency.Ref) (domain.Page[adjacency.Colleague], error) {
			return graph.Colleagues(ctx, start.ID(), query, window)
		},
		func(r reader, found []domain.Page[adjacency.Colleague]) (err error) {
			pages, err = r.readColleagues(ctx, found)
			return err
		})
	return pages, err
}

// readColleagues reads the people and jobs that a walk found.
func (r reader) readColleagues(ctx context.Context, found []domain.Page[adjacency.Colleague]) ([]domain.Page[store.Colleague], error) {
	var personIDs, jobIDs []uint32
	for _, page := range found {
		for _, colleague := range page.Items {
			personIDs, jobIDs = append(personIDs, colleague.Person), append(jobIDs, colleague.Via...)
		}
	}
	persons, err := byIDs(ctx, r, "colleagues", people, personIDs)
	if err != nil {
		return nil, err
	}
	jobs, err := byIDs(ctx, r, "colleagues-via", employments, jobIDs)
	if err != nil {
		return nil, err
	}
	next := func(c adjacency.Colleague) store.Colleague {
		colleague := store.Colleague{Person: persons[0], Depth: c.Depth, Via: append([]*domain.Employment(nil), jobs[:len(c.Via)]...)}
		persons, jobs = persons[1:], jobs[len(c.Via):]
		return colleague
	}
	return domain.Map(found, func(page domain.Page[adjacency.Colleague]) domain.Page[store.Colleague] {
		return domain.Page[store.Colleague]{Items: domain.Map(page.Items, next), More: page.More, Total: page.Total}
	}), nil
}

// CoMentions implements store.Traverser.
func (s *Store) CoMentions(ctx context.Context, entities []domain.ID, query store.CoMentionQuery, window domain.Window) (pages []domain.Page[store.CoMention], err error) {
	filter := adjacency.StoryFilter{Topics: query.Filter.Topics}
	filter.Least, filter.Most = recencyRange(query.Filter)
	err = walkFrom(ctx, s, entities,
		func(graph *adjacency.Graph, start adjacency.Ref) (domain.Page[store.CoMention], error) {
			return graph.CoMentions(ctx, start, query, filter, window)
		},
		func(_ reader, found []domain.Page[store.CoMention]) error {
			pages = found
			return nil
		})
	return pages, err
}

// Path implements store.Traverser.
func (s *Store) Path(ctx context.Context, from, to domain.ID, kinds []domain.LinkKind, maxHops int) (steps []store.Step, err error) {
	err = s.follower.walk(ctx, func(r reader, graph *adjacency.Graph) error {
		ends, err := r.refs(ctx, []domain.ID{from, to})
		if err != nil || ends[0] == 0 || ends[1] == 0 {
			return err
		}
		var jobIDs []uint32
		if steps, jobIDs, err = graph.Path(ctx, ends[0], ends[1], kinds, maxHops); err != nil {
			return err
		}
		jobs, err := byIDs(ctx, r, "path-jobs", employments, jobIDs)
		for i, job := range jobs {
			steps[i].Employment = job
		}
		return err
	})
	return steps, err
}
