package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/internal/search"
	"interlock/store"
)

func (r queryResolver) Companies(ctx context.Context, filter *domain.CompanyFilter, orderBy *domain.CompanyOrder, first int, after *string) (*graph.CompanyResults, error) {
	filter, err := r.companyFilter(ctx, filter)
	if err != nil {
		return nil, err
	}
	page, err := rootPage(ctx, searchList(filter.Name, orderBy, (*arrival).company), first, after,
		func(window domain.Window) (domain.Page[search.Found[*kinds.Company]], error) {
			return r.Services.Search.Companies(ctx, filter, orderBy, window)
		})
	return &graph.CompanyResults{CompanyConnection: page, Filter: filter}, err
}

type resultsResolver struct{ *resolver }

func (r resultsResolver) Facets(ctx context.Context, results *graph.CompanyResults, kind domain.Kind, first int) ([]*graph.Facet, error) {
	if results.Filter == nil {
		return []*graph.Facet{}, nil
	}
	scope, err := r.Search.CompanyScope(ctx, results.Filter)
	if err != nil {
		return nil, err
	}
	facets, err := r.Store.Facets(ctx, scope, kinds.Named(kind), first)
	return listed(ctx, facets, err, func(arrived *arrival, facet store.Facet) *graph.Facet {
		return &graph.Facet{Trait: arrived.trait(facet.Trait), Count: facet.Count}
	})
}

func (r queryResolver) People(ctx context.Context, filter *domain.PersonFilter, first int, after *string) (*graph.PersonConnection, error) {
	filter, err := r.personFilter(ctx, filter)
	if err != nil {
		return nil, err
	}
	return rootPage(ctx, searchList(filter.Name, nil, (*arrival).person), first, after,
		func(window domain.Window) (domain.Page[search.Found[*kinds.Person]], error) {
			return r.Services.Search.People(ctx, filter, window)
		})
}

func (r queryResolver) Ministers(ctx context.Context, filter *domain.MinisterFilter, first int, after *string) (*graph.MinisterConnection, error) {
	return rootPage(ctx, searchList(valueOf(filter).Name, nil, (*arrival).minister), first, after,
		func(window domain.Window) (domain.Page[search.Found[*kinds.Minister]], error) {
			return r.Services.Search.Ministers(ctx, filter, window)
		})
}

func (r queryResolver) Search(ctx context.Context, text string, types []domain.Kind, first int) ([]*graph.SearchHit, error) {
	hits, err := r.Services.Search.Search(ctx, text, types, first)
	return listed(ctx, hits, err, (*arrival).hit)
}

func (a *arrival) hit(hit search.Hit) *graph.SearchHit {
	return &graph.SearchHit{Node: a.node(hit.Entity).(graph.Entity), Score: hit.Score, Reasons: hit.Reasons}
}

func (r queryResolver) Identified(ctx context.Context, scheme, value string) ([]graph.Entity, error) {
	id, err := domain.NewIdentifier(scheme, value)
	if err != nil {
		return nil, err
	}
	entities, err := r.Services.Search.Identified(ctx, id)
	return listed(ctx, entities, err, func(arrived *arrival, entity kinds.Entity) graph.Entity { return arrived.node(entity).(graph.Entity) })
}
