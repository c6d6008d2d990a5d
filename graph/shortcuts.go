package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
)

// `make generate` puts these in the place of two of gqlgen's functions, which have no setting.
//go:generate gofmt -w -r graphql.MarshalSliceConcurrently->marshalInTurn generated.go
//go:generate gofmt -w -r graphql.NewDeferredGroup->nothingDeferred generated.go

// nothingDeferred spares each object a map and a copy of its path. Documents arrive without @defer.
func nothingDeferred(context.Context) graphql.DeferredGroup { return graphql.DeferredGroup{} }

// marshalInTurn starts no goroutine for each element. Timed loaders need those to gather keys; ours know theirs.
func marshalInTurn(ctx context.Context, length int, _ int64, _ bool, element func(context.Context, int) graphql.Marshaler) graphql.Array {
	list := make(graphql.Array, length)
	for i := range list {
		list[i] = marshalElement(graphql.WithFieldContext(ctx, &graphql.FieldContext{Index: new(i)}), i, element)
	}
	return list
}

func marshalElement(ctx context.Context, i int, element func(context.Context, int) graphql.Marshaler) (value graphql.Marshaler) {
	defer func() {
		if reason := recover(); reason != nil {
			graphql.AddError(ctx, graphql.Recover(ctx, reason))
			value = graphql.Null
		}
	}()
	return element(ctx, i)
}
