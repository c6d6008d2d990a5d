package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
)

// marshalInTurn stands in for graphql.MarshalSliceConcurrently in the generated code. That starts
// a goroutine for each element so that timed loaders can gather keys; ours know their keys already.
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
