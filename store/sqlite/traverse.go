package sqlite

import (
	"cmp"
	"context"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/adjacency"
)

// lastIDs selects the highest row id of each kind of node.
var lastIDs = func() string {
	var columns []string
	for kind := range adjacency.Kinds {
		columns = append(columns, "(SELECT max(id) FROM "+kinds.Named(kind.Name()).SQL+")")
	}
	return "SELECT " + strings.Join(columns, ", ")
}()

// walking runs walks from so many starts on one view of the file, of which they read what they need.
func walking[T any](ctx context.Context, s *Store, starts int, walk func(adjacency.Walker) (T, error)) (found T, err error) {
	if starts == 0 {
		return found, nil
	}
	err = s.consistently(ctx, func(r reader) error {
		last, err := one(domain.WithoutMeter(ctx), r, statement{name: "last-ids", text: lastIDs}, func(r *row) (last [adjacency.Kinds]uint32) {
			for kind := range last {
				last[kind] = r.id()
			}
			return last
		})
		if err != nil {
			return err
		}
		g := &ground{reader: r}
		found, err = walk(adjacency.Walker{Graph: adjacency.NewPart(g, last), Ground: g})
		return cmp.Or(err, domain.MeterOf(ctx).Hold(-g.held))
	})
	return found, err
}

// Colleagues implements store.Traverser.
func (s *Store) Colleagues(ctx context.Context, people []string, query store.ColleagueQuery, window domain.Window) ([]domain.Page[store.Colleague], error) {
	return walking(ctx, s, len(people), func(w adjacency.Walker) ([]domain.Page[store.Colleague], error) {
		return w.Colleagues(ctx, people, query, window)
	})
}

// CoMentions implements store.Traverser.
func (s *Store) CoMentions(ctx context.Context, entities []domain.ID, query store.CoMentionQuery, window domain.Window) ([]domain.Page[store.CoMention], error) {
	return walking(ctx, s, len(entities), func(w adjacency.Walker) ([]domain.Page[store.CoMention], error) {
		return w.CoMentions(ctx, entities, query, window)
	})
}

// Paths implements store.Traverser.
func (s *Store) Paths(ctx context.Context, from, to domain.ID, query store.PathQuery) ([][]store.Step, error) {
	return walking(ctx, s, 1, func(w adjacency.Walker) ([][]store.Step, error) { return w.Paths(ctx, from, to, query) })
}

// Careers implements store.CareerReader.
func (s *Store) Careers(ctx context.Context, query store.CareerQuery) (*store.Careers, error) {
	if query.At != nil && len(query.At) == 0 {
		return new(store.Careers), nil
	}
	return walking(ctx, s, 1, func(w adjacency.Walker) (*store.Careers, error) { return w.Careers(ctx, query) })
}

// Staff implements store.CareerReader.
func (s *Store) Staff(ctx context.Context, companies []string, test store.JobTest) ([]int, error) {
	return walking(ctx, s, len(companies), func(w adjacency.Walker) ([]int, error) { return w.Staff(ctx, companies, test) })
}

// Histories implements store.HistoryReader.
func (s *Store) Histories(ctx context.Context, of []domain.ID, now store.Present) ([][]store.History, error) {
	return walking(ctx, s, len(of), func(w adjacency.Walker) ([][]store.History, error) { return w.Histories(ctx, of, now) })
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
