package resolvers

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"interlock/domain"
	"interlock/internal/fair"
)

// TakeTurns is the field middleware that gives each caller a fair share of the store.
// Fields that are loaded for a whole set take their turn in load instead.
func TakeTurns(ctx context.Context, resolve graphql.Resolver) (any, error) {
	field := graphql.GetFieldContext(ctx)
	if !field.IsResolver {
		return resolve(ctx)
	}
	switch field.Object {
	case "Mutation":
		return fair.Write(ctx, func() (any, error) {
			if err := domain.MeterOf(ctx).Halted(); err != nil {
				return nil, err
			}
			return resolve(ctx)
		})
	case "Query", "CompanyResults", "Answer":
		if field.Field.Name != "ask" { // It may wait for a model, and so takes its turn itself.
			return reading(ctx, func() (any, error) { return resolve(ctx) })
		}
	}
	return resolve(ctx)
}

// reading runs a read in its turn, unless the operation has passed a limit by then.
func reading[T any](ctx context.Context, read func() (T, error)) (T, error) {
	return fair.Read(ctx, func() (none T, err error) {
		if err := domain.MeterOf(ctx).Proceed(); err != nil {
			return none, err
		}
		return read()
	})
}
