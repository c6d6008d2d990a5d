package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/graph"
	"interlock/internal/access"
	"interlock/store"
)

const maxColleagueDepth = 4

type personResolver struct{ entityResolver[*graph.Person] }

func (r personResolver) Email(ctx context.Context, person *graph.Person) (*string, error) {
	return contactDetail(ctx, person.Email)
}

func (r personResolver) Phone(ctx context.Context, person *graph.Person) (*string, error) {
	return contactDetail(ctx, person.Phone)
}

func contactDetail(ctx context.Context, detail string) (*string, error) {
	if err := access.Require(ctx, domain.ScopeContact); err != nil {
		return nil, err
	}
	return graph.OrNull(detail), nil
}

func (r personResolver) Employers(ctx context.Context, person *graph.Person, status []domain.JobStatus, first int, after *string) (*graph.CompanyConnection, error) {
	return loadPage(ctx, person.Member, companyList, first, after, func(ctx context.Context, keys []string, window domain.Window) ([]domain.Page[*domain.Company], error) {
		return r.Store.Employers(ctx, keys, status, window)
	})
}

func (r personResolver) Colleagues(ctx context.Context, person *graph.Person, depth int, sameTime bool, maxHeadcount *int, first int, after *string) (*graph.ColleagueConnection, error) {
	if err := inRange("depth", depth, 1, maxColleagueDepth); err != nil {
		return nil, err
	}
	return loadConnection(ctx, person.Member, pageArgs{byDistance, first, after},
		func(ctx context.Context, keys []string, p paging) ([]sized[*graph.Person, *graph.ColleagueEdge], error) {
			query := store.ColleagueQuery{Depth: depth, SameTime: sameTime, Today: domain.Today(ctx), MaxHeadcount: maxHeadcount, Via: p.via}
			pages, err := r.Store.Colleagues(ctx, keys, query, p.Window)
			if err != nil {
				return nil, err
			}
			return colleagueShape().connect(ctx, p, pages)
		})
}

func colleagueShape() shape[store.Colleague, *graph.Person, *graph.ColleagueEdge] {
	arrived := new(arrival)
	return shape[store.Colleague, *graph.Person, *graph.ColleagueEdge]{
		position: store.Colleague.Position,
		node:     func(colleague store.Colleague) *graph.Person { return arrived.person(colleague.Person) },
		edge: func(_ int, colleague store.Colleague, edge graph.PersonEdge) *graph.ColleagueEdge {
			return &graph.ColleagueEdge{Edge: edge, Depth: colleague.Depth, Via: domain.Map(colleague.Via, arrived.employment)}
		},
	}
}
