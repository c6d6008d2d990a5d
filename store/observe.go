package store

import (
	"context"
	"time"
)

// Statement is one SQL or Cypher statement that a store ran. It holds no parameters, so no user's data.
type Statement struct {
	// Name is a short, fixed label for the statement's purpose, such as "employers".
	Name     string
	Text     string
	Started  time.Time
	Duration time.Duration
	Rows     int
	// Plan is Neo4j's, if the observer asked for it.
	Plan *Operator
	Err  error
}

// Operator is one step of a query plan.
type Operator struct {
	// Name is without the runtime's suffix, as in "NodeUniqueIndexSeek".
	Name     string      `json:"operator"`
	Details  string      `json:"details,omitempty"`
	Children []*Operator `json:"children,omitempty"`
}

// Observer hears of each statement run under a context, possibly from several goroutines.
type Observer struct {
	Ran func(context.Context, Statement)
	// Plans asks for Statement.Plan, which slows statements down.
	Plans bool
}

type observerKey struct{}

// Observe adds an observer to those that the context already has.
func Observe(ctx context.Context, observer Observer) context.Context {
	if outer, ok := ctx.Value(observerKey{}).(Observer); ok {
		inner := observer.Ran
		observer.Plans = observer.Plans || outer.Plans
		observer.Ran = func(ctx context.Context, statement Statement) {
			outer.Ran(ctx, statement)
			inner(ctx, statement)
		}
	}
	return context.WithValue(ctx, observerKey{}, observer)
}

// WantsPlans reports whether any observer asked for plans.
func WantsPlans(ctx context.Context) bool {
	observer, _ := ctx.Value(observerKey{}).(Observer)
	return observer.Plans
}

// Report tells the context's observers of a statement that has just ended.
func Report(ctx context.Context, statement Statement) {
	if observer, ok := ctx.Value(observerKey{}).(Observer); ok {
		statement.Duration = time.Since(statement.Started)
		observer.Ran(ctx, statement)
	}
}
