package resolvers

import (
	"cmp"
	"context"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"interlock/domain"
	"interlock/internal/access"
	"interlock/loaders"
)

// occurrence is a field's place in the document, which fixes its arguments and
// what is selected below it. gqlgen collects each selection set once for an
// operation, so all members of a set see the same two pointers.
type occurrence struct {
	field      *ast.Field
	selections *ast.Selection
}

// load resolves the current field for the member's whole set at once.
func load[K comparable, V any](ctx context.Context, member loaders.Member[K], fetch loaders.Fetch[K, V]) (V, error) {
	field := graphql.GetFieldContext(ctx).Field
	place := occurrence{field: field.Field}
	if len(field.Selections) > 0 {
		place.selections = &field.Selections[0]
	}
	return loaders.Load(ctx, member, loaders.Field{Name: field.Name, Variant: place}, func(ctx context.Context, keys []K) ([]V, error) {
		// A mutation's result must not be a way to read the graph without the scope for it.
		if err := access.Require(ctx, domain.ScopeRead); err != nil {
			return nil, err
		}
		return reading(ctx, func() ([]V, error) { return fetch(ctx, keys) })
	})
}

// loadList is load for a list of nodes, which count towards the response's limit.
func loadList[K comparable, N any](ctx context.Context, member loaders.Member[K], fetch loaders.Fetch[K, []N]) ([]N, error) {
	nodes, err := load(ctx, member, func(ctx context.Context, keys []K) ([][]N, error) {
		lists, err := fetch(ctx, keys)
		loaded := 0
		for _, list := range lists {
			loaded += len(list)
		}
		return lists, cmp.Or(err, domain.MeterOf(ctx).Load(loaded))
	})
	return counted(ctx, nodes, len(nodes), err)
}

// counted charges for the nodes in a resolver's result.
func counted[V any](ctx context.Context, value V, nodes int, err error) (V, error) {
	if err == nil {
		err = domain.MeterOf(ctx).Return(nodes)
	}
	if err != nil {
		var none V
		return none, err
	}
	return value, nil
}

// views makes the API's view of each item of each list, all in one arrival.
func views[T, N any](ctx context.Context, lists [][]T, view func(*arrival, T) N) [][]N {
	arrived := arrive(ctx)
	return domain.Map(lists, func(list []T) []N {
		return domain.Map(list, func(item T) N { return view(arrived, item) })
	})
}

// listed is views for the single list that a root field returns.
func listed[T, N any](ctx context.Context, items []T, err error, view func(*arrival, T) N) ([]N, error) {
	if err != nil {
		return nil, err
	}
	return counted(ctx, nonNil(views(ctx, [][]T{items}, view)[0]), len(items), nil)
}

// nonNil keeps an empty list from being written as null in a nullable field.
func nonNil[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// failAt reports an error at one place of the current list field, and leaves the rest whole.
func failAt(ctx context.Context, index int, err error) {
	graphql.AddError(graphql.WithFieldContext(ctx, &graphql.FieldContext{Index: &index}), err)
}

func inRange(name string, value, least, most int) error {
	if value < least || value > most {
		return domain.Invalid("%s must be from %d to %d", name, least, most)
	}
	return nil
}

func valueOf[T any](pointer *T) (value T) {
	if pointer != nil {
		value = *pointer
	}
	return value
}

// orNull turns a record's unknown text into the API's.
func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// permit fails unless the caller has all of the scopes.
func permit(ctx context.Context, scopes ...domain.Scope) error {
	for _, scope := range scopes {
		if err := access.Require(ctx, scope); err != nil {
			return err
		}
	}
	return nil
}
