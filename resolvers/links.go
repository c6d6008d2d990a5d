package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/graph"
	"interlock/loaders"
	"interlock/store"
)

type employmentResolver struct{ *resolver }

func (r employmentResolver) Person(ctx context.Context, job *graph.Employment) (*graph.Person, error) {
	return loadEnd[*graph.Person](ctx, r.Store, job.Member, func(job *domain.Employment) domain.ID { return personID(job.Person) })
}

func (r employmentResolver) Company(ctx context.Context, job *graph.Employment) (*graph.Company, error) {
	return loadEnd[*graph.Company](ctx, r.Store, job.Member, func(job *domain.Employment) domain.ID { return companyID(job.Company) })
}

type investmentResolver struct{ *resolver }

func (r investmentResolver) Investor(ctx context.Context, investment *graph.Investment) (*graph.Company, error) {
	return loadEnd[*graph.Company](ctx, r.Store, investment.Member, func(link *domain.Investment) domain.ID { return companyID(link.Investor) })
}

func (r investmentResolver) Company(ctx context.Context, investment *graph.Investment) (*graph.Company, error) {
	return loadEnd[*graph.Company](ctx, r.Store, investment.Member, func(link *domain.Investment) domain.ID { return companyID(link.Company) })
}

var errDeletedMeanwhile = domain.Errorf(domain.CodeNotFound, "a node was deleted while this query ran: run it again")

// loadEnd loads the node at one end of a link.
func loadEnd[N graph.Node, L comparable](ctx context.Context, from store.NodeReader, link loaders.Member[L], end func(L) domain.ID) (N, error) {
	node, err := load(ctx, link, func(ctx context.Context, links []L) ([]graph.Node, error) {
		ids := domain.Map(links, end)
		nodes, err := find(ctx, from, ids)
		return domain.Map(ids, func(id domain.ID) graph.Node { return nodes[id] }), err
	})
	typed, ok := node.(N)
	if err == nil && !ok {
		err = errDeletedMeanwhile
	}
	return counted(ctx, typed, 1, err)
}
