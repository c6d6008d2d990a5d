package resolvers

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/filters"
	"interlock/store"
)

// Every filter that a caller gives goes through one of these.

func (r *resolver) filters() filters.Service { return filters.Service{Store: r.Store, Names: r.Search} }

func (r *resolver) companyFilter(ctx context.Context, given *domain.CompanyFilter) (*domain.CompanyFilter, error) {
	return r.filters().Companies(ctx, given)
}

func (r *resolver) companyScope(ctx context.Context, given *domain.CompanyFilter) (store.Predicate, error) {
	filter, err := r.companyFilter(ctx, given)
	if err != nil {
		return nil, err
	}
	return r.Search.CompanyScope(ctx, filter)
}

func (r *resolver) personFilter(ctx context.Context, given *domain.PersonFilter) (*domain.PersonFilter, error) {
	return r.filters().People(ctx, given)
}

func (r *resolver) jobFilter(ctx context.Context, given *domain.JobFilter) (domain.JobFilter, error) {
	filter, err := r.filters().Jobs(ctx, given)
	return valueOf(filter), err
}

func (r *resolver) jobQuery(ctx context.Context, given *domain.JobFilter) (store.JobQuery, error) {
	filter, err := r.jobFilter(ctx, given)
	return store.JobFilter(&filter), err
}

func (r *resolver) storyFilter(ctx context.Context, given *domain.StoryFilter) (domain.StoryFilter, error) {
	filter, err := r.filters().Stories(ctx, given)
	return valueOf(filter), err
}

// links reads the lists of a batch. It lets a filter be readied once for the batch, and not for each of its nodes.
type links func(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error)

func (read links) Links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
	return read(ctx, hop, of, window)
}

// jobsPassing narrows any hop along jobs to those that pass a filter.
func (r *resolver) jobsPassing(filter *domain.JobFilter) links {
	return func(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
		query, err := r.jobQuery(ctx, filter)
		if err != nil {
			return nil, err
		}
		narrow := query.Hop(hop.At)
		if hop.Where, hop.Far = narrow.Where, narrow.Far; hop.At == kinds.From {
			return r.shown.Store.Links(ctx, hop, of, window)
		}
		passed, err := store.Passing(ctx, r.Store, kinds.Companies, keysOf(of), query.Company)
		if err != nil {
			return nil, err
		}
		of = slices.Clone(of)
		for i := range of {
			if !passed[i] {
				of[i].Key = "" // which no node has
			}
		}
		return r.shown.Store.Links(ctx, hop, of, window)
	}
}

// storiesPassing narrows a hop to stories to those that pass a filter.
func (r *resolver) storiesPassing(given *domain.StoryFilter) links {
	return func(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
		filter, err := r.storyFilter(ctx, given)
		if err != nil {
			return nil, err
		}
		hop.Far = store.StoryFilter(&filter)
		return r.shown.Store.Links(ctx, hop, of, window)
	}
}
