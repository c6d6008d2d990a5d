package resolvers

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/internal/claims"
	"interlock/store"
)

type employmentResolver struct{ *resolver }

func (r employmentResolver) Person(ctx context.Context, job *graph.Employment) (*graph.Person, error) {
	return loadEnd[*graph.Person](ctx, r.shown.Store, job.Linked, kinds.Employments.From)
}

func (r employmentResolver) Company(ctx context.Context, job *graph.Employment) (*graph.Company, error) {
	return loadEnd[*graph.Company](ctx, r.shown.Store, job.Linked, kinds.Employments.To)
}

type investmentResolver struct{ *resolver }

func (r investmentResolver) Investor(ctx context.Context, investment *graph.Investment) (*graph.Company, error) {
	return loadEnd[*graph.Company](ctx, r.shown.Store, investment.Linked, kinds.Investments.From)
}

func (r investmentResolver) Company(ctx context.Context, investment *graph.Investment) (*graph.Company, error) {
	return loadEnd[*graph.Company](ctx, r.shown.Store, investment.Linked, kinds.Investments.To)
}

func (r queryResolver) Employment(ctx context.Context, key string) (*graph.Employment, error) {
	return findLink(ctx, r.Store, kinds.Employments, key, (*arrival).employment)
}

func (r queryResolver) Investment(ctx context.Context, key string) (*graph.Investment, error) {
	return findLink(ctx, r.Store, kinds.Investments, key, (*arrival).investment)
}

func (r queryResolver) Ownership(ctx context.Context, key string) (*graph.Ownership, error) {
	return findLink(ctx, r.Store, kinds.Ownerships, key, (*arrival).ownership)
}

func (r queryResolver) Post(ctx context.Context, key string) (*graph.Post, error) {
	return findLink(ctx, r.Store, kinds.Posts, key, (*arrival).post)
}

// findLink reads the link that a key names, which may show under its twin's.
func findLink[T kinds.Record, N any](ctx context.Context, from store.Reader, kind *kinds.Kind, key string, view func(*arrival, T) *N) (*N, error) {
	homes, err := claims.Survivors(ctx, from, []domain.ID{{Kind: kind.Name, Key: key}})
	if err != nil {
		return nil, err
	}
	links, err := from.Records(ctx, kind, keysOf(homes))
	if err != nil || links[0] == nil {
		return nil, err
	}
	return counted(ctx, view(arrive(ctx), links[0].(T)), 1, nil)
}

var errDeletedMeanwhile = domain.Errorf(domain.CodeNotFound, "a node was deleted while this query ran: run it again")

// loadEnd loads the node at one end of a link.
func loadEnd[N graph.Node](ctx context.Context, from store.RecordReader, link graph.Linked, end *kinds.Field) (N, error) {
	node, err := load(ctx, link.Member, func(ctx context.Context, links []kinds.Record) ([]graph.Node, error) {
		ids := domain.Map(links, end.Node)
		nodes, err := find(ctx, from, slices.DeleteFunc(slices.Clone(ids), func(id domain.ID) bool { return id.Key == "" }))
		return domain.Map(ids, func(id domain.ID) graph.Node { return nodes[id] }), err
	})
	typed, ok := node.(N)
	if err == nil && !ok {
		err = errDeletedMeanwhile
	}
	return counted(ctx, typed, 1, err)
}
