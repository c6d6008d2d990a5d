package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/internal/access"
	"interlock/store"
)

const maxColleagueDepth = 4

type personResolver struct{ entityResolver[*graph.Person] }

func (r personResolver) Email(ctx context.Context, person *graph.Person) (*string, error) {
	return guarded(ctx, person.Person, "email")
}

func (r personResolver) Phone(ctx context.Context, person *graph.Person) (*string, error) {
	return guarded(ctx, person.Person, "phone")
}

// guarded reads a text that needs its declared scope.
func guarded(ctx context.Context, record kinds.Record, name string) (*string, error) {
	field := kinds.Of(record).Field(name)
	if err := access.Require(ctx, field.Scope); err != nil {
		return nil, err
	}
	return orNull(field.Text(record)), nil
}

func (r personResolver) Employers(ctx context.Context, person *graph.Person, status []domain.JobStatus, filter *domain.JobFilter, first int, after *string) (*graph.CompanyConnection, error) {
	hop := store.Hop{Link: kinds.Employments, To: kinds.Companies, Statuses: kinds.Admitted(status), Nodes: true}
	return loadPage(ctx, r.jobsPassing(filter), person, hop, companyList, first, after)
}

func (r personResolver) Colleagues(ctx context.Context, person *graph.Person, depth int, sameTime bool, maxHeadcount *int, filter *domain.JobFilter, first int, after *string) (*graph.ColleagueConnection, error) {
	if err := inRange("depth", depth, 1, maxColleagueDepth); err != nil {
		return nil, err
	}
	return loadConnection(ctx, person.Member, pageArgs{byDistance, first, after},
		func(ctx context.Context, ids []domain.ID, p paging) ([]sized[*graph.Person, *graph.ColleagueEdge], error) {
			jobs, err := r.jobFilter(ctx, filter)
			if err != nil {
				return nil, err
			}
			query := store.ColleagueQuery{Depth: depth, SameTime: sameTime, Today: domain.Today(ctx), MaxHeadcount: maxHeadcount, Jobs: jobs, Via: p.via}
			pages, err := r.Store.Colleagues(ctx, keysOf(ids), query, p.Window)
			if err != nil {
				return nil, err
			}
			return colleagueShape(ctx).connect(ctx, p, pages)
		})
}

func colleagueShape(ctx context.Context) shape[store.Colleague, *graph.Person, *graph.ColleagueEdge] {
	arrived := arrive(ctx)
	return shape[store.Colleague, *graph.Person, *graph.ColleagueEdge]{
		position: store.Colleague.Position,
		node:     func(colleague store.Colleague) *graph.Person { return arrived.person(colleague.Person) },
		edge: func(_ int, colleague store.Colleague, edge graph.PersonEdge) *graph.ColleagueEdge {
			return &graph.ColleagueEdge{Edge: edge, Depth: colleague.Depth, Via: domain.Map(colleague.Via, arrived.employment)}
		},
	}
}
