package graph

import (
	"context"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"interlock/domain"
)

// shape is what the objects of one type at one place share.
type shape struct {
	typeName string
	fields   []graphql.CollectedField
	// labels is the JSON before each field's value. It is empty for an alias that an earlier field has.
	labels []string
	places map[*ast.Field]**place
	meter  *domain.Meter
	// waiting is the current object's fields that have resolvers.
	waiting []waitingField
	// loaded says that an object has been here, and so has loaded these fields for its whole set.
	loaded bool
}

type waitingField struct {
	index   int
	nonNull bool
	resolve func(context.Context) graphql.Marshaler
}

func newShape(typeName string, fields []graphql.CollectedField, meter *domain.Meter) *shape {
	s := &shape{typeName: typeName, fields: fields, meter: meter, labels: make([]string, len(fields)), places: make(map[*ast.Field]**place, len(fields))}
	places, taken, comma := make([]*place, len(fields)), map[string]bool{}, ""
	for i, field := range fields {
		s.places[field.Field] = &places[i]
		if !taken[field.Alias] {
			s.labels[i], taken[field.Alias], comma = comma+`"`+field.Alias+`":`, true, ","
		}
	}
	return s
}

// collectFields begins each object. The first of the types is its own.
func collectFields(ctx context.Context, operation *graphql.OperationContext, selections ast.SelectionSet, types []string) []graphql.CollectedField {
	here, ok := ctx.(*place)
	if !ok {
		return graphql.CollectFields(operation, selections, types)
	}
	at := slices.IndexFunc(here.shapes, func(s *shape) bool { return s.typeName == types[0] })
	if at < 0 {
		at, here.shapes = len(here.shapes), append(here.shapes, newShape(types[0], graphql.CollectFields(operation, selections, types), here.meter))
	}
	here.shape = here.shapes[at]
	return here.shape.fields
}

// object stands in for gqlgen's FieldSet, and has the members of that which the generated code uses.
type object struct {
	Values []graphql.Marshaler
	// Invalids counts the fields that make the whole object null.
	Invalids uint32
	shape    *shape
}

func newObject(ctx context.Context, fields []graphql.CollectedField) *object {
	o := &object{Values: make([]graphql.Marshaler, len(fields))}
	if here, ok := ctx.(*place); ok {
		o.shape = here.shape
	} else {
		o.shape = newShape("", fields, domain.MeterOf(ctx))
	}
	o.shape.waiting = o.shape.waiting[:0]
	return o
}

// nothingDeferred spares each object a map and a copy of its path. Documents arrive without @defer.
func nothingDeferred(context.Context) graphql.DeferredGroup { return graphql.DeferredGroup{} }

// ResolveConcurrently leaves a field for Dispatch.
func (o *object) ResolveConcurrently(_ *graphql.OperationContext, _ *graphql.DeferredGroup, index int, _, nonNull bool, resolve func(context.Context) graphql.Marshaler) {
	o.shape.waiting = append(o.shape.waiting, waitingField{index, nonNull, resolve})
}

// ResolveRootConcurrently leaves a query's field for Dispatch.
func (o *object) ResolveRootConcurrently(ctx context.Context, operation *graphql.OperationContext, index int, _, nonNull bool, resolve graphql.RootResolver) {
	o.ResolveConcurrently(operation, nil, index, true, nonNull, func(context.Context) graphql.Marshaler { return operation.RootResolverMiddleware(ctx, resolve) })
}

// Dispatch resolves the waiting fields, unless there is no memory for them.
// Only the first object of a shape waits for the store, so only its fields run at once.
func (o *object) Dispatch(ctx context.Context) {
	s, stacks := o.shape, 0
	if !s.loaded {
		s.loaded, stacks = true, max(0, len(s.waiting)-1)*stackBytes
	}
	switch {
	case s.meter.Hold(objectBytes+len(o.Values)*valueBytes+stacks) != nil:
		o.Invalids++
	case stacks > 0:
		o.resolveAtOnce(ctx)
	default:
		for _, field := range s.waiting {
			o.resolve(ctx, field)
		}
	}
	if stacks > 0 {
		_ = s.meter.Hold(-stacks) // A halt is reported once, for the whole operation.
	}
}

func (o *object) resolveAtOnce(ctx context.Context) {
	var others sync.WaitGroup
	defer others.Wait()
	for _, field := range o.shape.waiting[1:] {
		others.Go(func() { o.resolve(ctx, field) })
	}
	o.resolve(ctx, o.shape.waiting[0])
}

func (o *object) resolve(ctx context.Context, field waitingField) {
	if o.Values[field.index] = field.resolve(ctx); field.nonNull && o.Values[field.index] == graphql.Null {
		atomic.AddUint32(&o.Invalids, 1)
	}
}

// MarshalGQL implements graphql.Marshaler. A write that fails panics: see strictWriter.
func (o *object) MarshalGQL(w io.Writer) {
	_, _ = io.WriteString(w, "{")
	for i, label := range o.shape.labels {
		if label != "" {
			_, _ = io.WriteString(w, label)
			o.Values[i].MarshalGQL(w)
		}
	}
	_, _ = io.WriteString(w, "}")
}
