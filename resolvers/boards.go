package resolvers

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/graph"
	"interlock/internal/boards"
	"interlock/loaders"
)

const (
	byMostShared     = "interlock"
	byMostSharedWith = "company's interlock"
	byGap            = "crossing"
)

func (r *resolver) interlockQuery(ctx context.Context, minShared int, sameTime bool, maxOverlap float64, filter *domain.JobFilter) (query boards.Query, err error) {
	query = boards.Query{MinShared: minShared, SameTime: sameTime, MaxOverlap: maxOverlap}
	if err = query.Check(); err == nil {
		query.Jobs, err = r.jobQuery(ctx, filter)
	}
	return query, err
}

// interlockViews makes the views of the pairs that one query has found.
type interlockViews struct {
	query     boards.Query
	companies found
	pairs     loaders.Set[boards.Interlock]
}

// findCompanies drops the pairs of a company that has gone since.
func (v *interlockViews) findCompanies(ctx context.Context, from Store, pages []domain.Page[boards.Interlock]) (err error) {
	v.companies, err = findItems(ctx, from, pages, func(pair boards.Interlock) []domain.ID {
		return []domain.ID{companyID(pair.Company), companyID(pair.Other)}
	})
	return err
}

func (v *interlockViews) view(_ *arrival, pair boards.Interlock) *graph.Interlock {
	return &graph.Interlock{
		Company: pick[*graph.Company](v.companies, companyID(pair.Company)),
		Other:   pick[*graph.Company](v.companies, companyID(pair.Other)),
		Count:   pair.Count, Pair: v.pairs.Join(pair), Query: &v.query,
	}
}

func (r queryResolver) Interlocks(ctx context.Context, minShared int, sameTime bool, maxOverlap float64, filter *domain.JobFilter, first int, after *string) (*graph.InterlockConnection, error) {
	query, err := r.interlockQuery(ctx, minShared, sameTime, maxOverlap, filter)
	if err != nil {
		return nil, err
	}
	views := &interlockViews{query: query}
	list := listing[boards.Interlock, *graph.Interlock]{byMostShared, boards.Interlock.Position, views.view}
	return rootPage(ctx, list, first, after, func(window domain.Window) (domain.Page[boards.Interlock], error) {
		page, err := boards.Interlocks(ctx, r.Store, query, window)
		if err != nil {
			return page, err
		}
		pages := []domain.Page[boards.Interlock]{page}
		err = views.findCompanies(ctx, r.Store, pages)
		return pages[0], err
	})
}

func (r companyResolver) Interlocks(ctx context.Context, company *graph.Company, minShared int, sameTime bool, maxOverlap float64, filter *domain.JobFilter, first int, after *string) (*graph.InterlockConnection, error) {
	return loadConnection(ctx, company.Batch(), pageArgs{byMostSharedWith, first, after},
		func(ctx context.Context, ids []domain.ID, p paging) ([]sized[*graph.Interlock, *graph.Edge[*graph.Interlock]], error) {
			query, err := r.interlockQuery(ctx, minShared, sameTime, maxOverlap, filter)
			if err != nil {
				return nil, err
			}
			pages, err := boards.InterlocksOf(ctx, r.Store, keysOf(ids), query, p.Window)
			if err != nil {
				return nil, err
			}
			views := &interlockViews{query: query}
			if err := views.findCompanies(ctx, r.Store, pages); err != nil {
				return nil, err
			}
			return plain(ctx, boards.Interlock.Position, views.view).connect(ctx, p, pages)
		})
}

type interlockResolver struct{ *resolver }

func (r interlockResolver) Overlap(ctx context.Context, interlock *graph.Interlock) (float64, error) {
	return load(ctx, interlock.Pair, func(ctx context.Context, pairs []boards.Interlock) ([]float64, error) {
		return boards.Overlaps(ctx, r.Store, pairs, *interlock.Query)
	})
}

func (r interlockResolver) People(ctx context.Context, interlock *graph.Interlock, first int) ([]*graph.Person, error) {
	return loadList(ctx, interlock.Pair, func(ctx context.Context, pairs []boards.Interlock) ([][]*graph.Person, error) {
		expected := 0
		for _, pair := range pairs {
			expected += min(pair.Count, first)
		}
		if err := domain.MeterOf(ctx).Expect(expected); err != nil {
			return nil, err
		}
		keys, err := boards.People(ctx, r.Store, pairs, *interlock.Query, first)
		if err != nil {
			return nil, err
		}
		people, err := find(ctx, r.Store, domain.IDs(domain.KindPerson, slices.Concat(keys...)))
		return domain.Map(keys, func(shared []string) []*graph.Person {
			return pickAll[*graph.Person](people, domain.IDs(domain.KindPerson, shared))
		}), err
	})
}

var crossingList = listing[boards.Crossing, *graph.Crossing]{byGap, boards.Crossing.Position, func(arrived *arrival, crossing boards.Crossing) *graph.Crossing {
	return &graph.Crossing{Post: arrived.post(crossing.Post), Employment: arrived.employment(crossing.Job), GapDays: crossing.GapDays}
}}

func (r queryResolver) RevolvingDoor(ctx context.Context, withinYears *int, filter *domain.JobFilter, first int, after *string) (*graph.CrossingConnection, error) {
	jobs, err := r.jobQuery(ctx, filter)
	if err != nil {
		return nil, err
	}
	return rootPage(ctx, crossingList, first, after, func(window domain.Window) (domain.Page[boards.Crossing], error) {
		return boards.Crossings(ctx, r.Store, jobs, withinYears, window)
	})
}
