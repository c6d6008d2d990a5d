package adjacency

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Row names a record by its id. Without a kind it names none.
type Row struct {
	Kind *kinds.Kind
	ID   uint32
}

// Ground has what a graph leaves out.
type Ground interface {
	// Refs finds entities and stories; 0 stands for any other id.
	Refs(ctx context.Context, ids []domain.ID) ([]Ref, error)
	// Passing lists the nodes of a kind that pass a predicate, which has a condition.
	Passing(ctx context.Context, kind *kinds.Kind, where store.Predicate) ([]uint32, error)
	// Rows reads people, and links that have keys.
	Rows(ctx context.Context, rows []Row) ([]kinds.Record, error)
}

// Walker has the walks of store.Traverser, store.CareerReader and store.HistoryReader.
type Walker struct {
	Graph  *Graph
	Ground Ground
}

// passing is nil where there is no condition. A walk tests in memory what the graph holds, and searches beforehand for the rest.
func (w Walker) passing(ctx context.Context, kind *kinds.Kind, where store.Predicate) (*IDs, error) {
	if store.PassesAll(where) {
		return nil, nil
	}
	ids, err := w.Ground.Passing(ctx, kind, where)
	return NewIDs(ids), err
}

func (w Walker) jobFilter(ctx context.Context, query store.JobQuery) (*jobFilter, error) {
	companies, err := w.passing(ctx, kinds.Companies, query.Company)
	return w.Graph.jobFilter(query.JobTest, domain.Today(ctx), companies), err
}

func (w Walker) storyFilter(ctx context.Context, filter domain.StoryFilter) (*storyFilter, error) {
	rest := filter
	rest.Since, rest.Until, rest.Topics = nil, nil, nil
	among, err := w.passing(ctx, kinds.Stories, store.StoryFilter(&rest))
	return w.Graph.storyFilter(filter, among), err
}

// jobsAt prepares a walk along jobs from some nodes.
func (w Walker) jobsAt(ctx context.Context, kind domain.Kind, keys []string, query store.JobQuery) ([]Ref, *jobFilter, error) {
	jobs, err := w.jobFilter(ctx, query)
	if err != nil {
		return nil, nil, err
	}
	refs, err := w.Ground.Refs(ctx, domain.IDs(kind, keys))
	return refs, jobs, err
}

// fromEach walks from each start that is stored.
func fromEach[T any](starts []Ref, walk func(Ref) (domain.Page[T], error)) (pages []domain.Page[T], err error) {
	pages = make([]domain.Page[T], len(starts))
	for i, start := range starts {
		if start != 0 && err == nil {
			pages[i], err = walk(start)
		}
	}
	return pages, err
}

// Colleagues is store.Traverser's.
func (w Walker) Colleagues(ctx context.Context, people []string, asked store.ColleagueQuery, window domain.Window) ([]domain.Page[store.Colleague], error) {
	starts, jobs, err := w.jobsAt(ctx, domain.KindPerson, people, store.JobFilter(&asked.Jobs))
	if err != nil {
		return nil, err
	}
	g, query := w.Graph, colleagueQuery{asked, jobs}
	g.expect(store.JobFilter(&asked.Jobs).JobTest, asked.SameTime)
	err = g.deepen(ctx, starts, query.Depth, window, crossing{
		link: kinds.Employments, at: kinds.From,
		passes: func(company uint32) bool { return g.passable(company, query) },
		step:   func(s *search, people level) level { return g.stepToColleagues(s, people, query) },
		fills: func(ctx context.Context, start Ref, depth int) (bool, error) {
			shallow := query
			shallow.Depth = depth
			page, err := g.colleagues(ctx, start.ID(), shallow, window)
			return page.More, err
		},
	})
	if err != nil {
		return nil, err
	}
	found, err := fromEach(starts, func(start Ref) (domain.Page[colleague], error) { return g.colleagues(ctx, start.ID(), query, window) })
	if err != nil {
		return nil, err
	}
	return w.readColleagues(ctx, found)
}

// readColleagues reads the people and jobs that a walk found.
func (w Walker) readColleagues(ctx context.Context, found []domain.Page[colleague]) ([]domain.Page[store.Colleague], error) {
	var rows []Row
	for _, page := range found {
		for _, item := range page.Items {
			rows = append(rows, Row{kinds.People, item.person})
			for _, job := range item.via {
				rows = append(rows, Row{kinds.Employments, job})
			}
		}
	}
	records, err := w.Ground.Rows(ctx, rows)
	if err != nil {
		return nil, err
	}
	next := func(c colleague) store.Colleague {
		item := store.Colleague{Person: records[0].(*kinds.Person), Depth: c.depth, Via: kinds.As[*kinds.Employment](records[1 : 1+len(c.via)])}
		records = records[1+len(c.via):]
		return item
	}
	return domain.Map(found, func(page domain.Page[colleague]) domain.Page[store.Colleague] { return domain.MapPage(page, next) }), nil
}

// CoMentions is store.Traverser's.
func (w Walker) CoMentions(ctx context.Context, entities []domain.ID, query store.CoMentionQuery, window domain.Window) ([]domain.Page[store.CoMention], error) {
	filter, err := w.storyFilter(ctx, query.Filter)
	if err != nil {
		return nil, err
	}
	starts, err := w.Ground.Refs(ctx, entities)
	if err != nil {
		return nil, err
	}
	g := w.Graph
	err = g.deepen(ctx, starts, query.Depth, window, crossing{
		link: kinds.StoryLinks, at: kinds.To, passes: filter.passes,
		step: func(s *search, entities level) level { return g.stepThroughStories(s, entities, filter, nil) },
		fills: func(ctx context.Context, start Ref, depth int) (bool, error) {
			page, err := g.coMentions(ctx, start, store.CoMentionQuery{Depth: depth, Kinds: query.Kinds}, filter, window)
			return page.More, err
		},
	})
	if err != nil {
		return nil, err
	}
	return fromEach(starts, func(start Ref) (domain.Page[store.CoMention], error) {
		return g.coMentions(ctx, start, query, filter, window)
	})
}

// Paths is store.Traverser's.
func (w Walker) Paths(ctx context.Context, from, to domain.ID, query store.PathQuery) ([][]store.Step, error) {
	refs, err := w.Ground.Refs(ctx, append([]domain.ID{from, to}, query.Avoid...))
	if err != nil || refs[0] == 0 || refs[1] == 0 {
		return nil, err
	}
	jobs, err := w.jobFilter(ctx, store.JobFilter(&query.Jobs))
	if err != nil {
		return nil, err
	}
	stories, err := w.storyFilter(ctx, query.Stories)
	if err != nil {
		return nil, err
	}
	w.Graph.expect(store.JobFilter(&query.Jobs).JobTest, query.SameTime)
	found, err := w.Graph.paths(ctx, refs[0], refs[1], those(refs[2:], func(ref Ref) bool { return ref != 0 }), query, jobs, stories)
	if err != nil {
		return nil, err
	}
	return w.readPaths(ctx, found)
}

// readPaths reads the nodes and links that a search found.
func (w Walker) readPaths(ctx context.Context, found [][]step) ([][]store.Step, error) {
	var nodes []Ref
	var rows []Row
	for _, s := range slices.Concat(found...) {
		if nodes, rows = append(nodes, s.from, s.to), append(rows, s.link); s.link.Kind.Key == nil {
			rows[len(rows)-1] = Row{}
		}
	}
	if err := w.Graph.describe(ctx, nodes); err != nil {
		return nil, err
	}
	links, err := w.Ground.Rows(ctx, rows)
	if err != nil {
		return nil, err
	}
	next := func(s step) store.Step {
		link := links[0]
		links = links[1:]
		return store.Step{From: w.Graph.ID(s.from), To: w.Graph.ID(s.to), Kind: s.link.Kind, Link: link}
	}
	return domain.Map(found, func(path []step) []store.Step { return domain.Map(path, next) }), nil
}
