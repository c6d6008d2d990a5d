package graph

import (
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"interlock/domain"
)

// place is a path in the response, whatever its indexes, and the context of every value there.
// A list's items are resolved in turn, so they can all use the same places, and only one goroutine is ever at one.
// The context therefore tells a resolver's path only until that returns.
type place struct {
	context.Context
	field *graphql.FieldContext
	// outer is the context above the first place. Building on it keeps the chain of values short.
	outer context.Context
	meter *domain.Meter
	// items is the place below a list.
	items *place
	// shapes has one for each type of object that has been here, and shape is that of the latest.
	shapes []*shape
	shape  *shape
}

// enter makes a place below ctx.
func enter(ctx context.Context, field *graphql.FieldContext) *place {
	p := &place{field: field, outer: ctx}
	if above, ok := ctx.(*place); ok {
		p.outer, p.meter = above.outer, above.meter
	} else {
		p.meter = domain.MeterOf(ctx)
	}
	p.Context = graphql.WithFieldContext(p.outer, field)
	field.Parent = graphql.GetFieldContext(ctx)
	_ = p.meter.Hold(placeBytes) // The next object notices a halt.
	return p
}

// placeOf gives a field's place below its object, or nil if its arguments are at fault, which describe reports.
func placeOf(ctx context.Context, field graphql.CollectedField, describe describer) *place {
	var known **place
	if above, ok := ctx.(*place); ok {
		if known = above.shape.places[field.Field]; *known != nil {
			return *known
		}
	}
	described, err := describe(ctx, field)
	if err != nil {
		return nil
	}
	p := enter(ctx, described)
	if known != nil {
		*known = p
	}
	return p
}

type describer = func(context.Context, graphql.CollectedField) (*graphql.FieldContext, error)

// resolveField is gqlgen's ResolveField for a schema without directives. Only resolvers pass through the middleware.
func resolveField[T any](ctx context.Context, operation *graphql.OperationContext, field graphql.CollectedField,
	describe describer, resolve graphql.Resolver, _ *noDirectives,
	marshal func(context.Context, ast.SelectionSet, T) graphql.Marshaler, _, nonNull bool,
) (value graphql.Marshaler) {
	defer func() {
		if reason := recover(); reason != nil {
			operation.Error(ctx, operation.Recover(ctx, reason))
			value = graphql.Null
		}
	}()
	here := placeOf(ctx, field, describe)
	if here == nil {
		return graphql.Null
	}
	ctx = here
	var result any
	var err error
	if here.field.IsResolver {
		result, err = operation.ResolverMiddleware(ctx, resolve)
	} else {
		result, err = resolve(ctx)
	}
	switch {
	case err != nil:
		operation.Error(ctx, graphql.AddFieldLocationToError(ctx, err))
	case result != nil:
		return marshal(ctx, field.Selections, result.(T))
	case nonNull:
		graphql.AddInvalidNullError(ctx, "")
	}
	return graphql.Null
}

// noDirectives stops the build if the schema gains a directive that would have to run.
type noDirectives struct{}

// marshalInTurn starts no goroutine for each item. Timed loaders need those to gather keys; ours know theirs.
func marshalInTurn(ctx context.Context, length int, _ int64, _ bool, item func(context.Context, int) graphql.Marshaler) graphql.Array {
	here := ctx.(*place)
	if here.items == nil {
		here.items = enter(here, &graphql.FieldContext{Index: new(int)})
	}
	list := make(graphql.Array, length)
	for i := range list {
		if here.meter.Halted() != nil {
			return graphql.Array{}
		}
		*here.items.field.Index = i
		list[i] = marshalItem(here.items, i, item)
	}
	return list
}

func marshalItem(ctx context.Context, i int, item func(context.Context, int) graphql.Marshaler) (value graphql.Marshaler) {
	defer func() {
		if reason := recover(); reason != nil {
			graphql.AddError(ctx, graphql.Recover(ctx, reason))
			value = graphql.Null
		}
	}()
	return item(ctx, i)
}
