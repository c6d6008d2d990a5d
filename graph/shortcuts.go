package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"interlock/domain"
)

// nothingDeferred spares each object a map and a copy of its path. Documents arrive without @defer.
func nothingDeferred(context.Context) graphql.DeferredGroup { return graphql.DeferredGroup{} }

// marshalInTurn starts no goroutine for each element. Timed loaders need those to gather keys; ours know theirs.
func marshalInTurn(ctx context.Context, length int, _ int64, _ bool, element func(context.Context, int) graphql.Marshaler) graphql.Array {
	list, meter := make(graphql.Array, length), domain.MeterOf(ctx)
	for i := range list {
		if meter.Halted() != nil {
			return graphql.Array{}
		}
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

// textOrNull writes a record's unknown text as null.
func textOrNull(text string) graphql.Marshaler {
	if text == "" {
		return graphql.Null
	}
	return graphql.MarshalString(text)
}
