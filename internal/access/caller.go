// Package access says who is calling and what they may do, and keeps the audit trail.
package access

import (
	"context"
	"slices"
	"time"

	"interlock/domain"
)

// Caller is whoever sent a request. The zero Caller has no rights.
type Caller struct {
	// Name stands for the caller in audit records, and owns their cost budget.
	Name   string
	Scopes []domain.Scope
	// Dataset, unless empty, is the only one that the caller can write as.
	Dataset string
	// Expires is zero but for a token.
	Expires time.Time
}

// Has reports whether the caller holds all of these scopes.
func (c Caller) Has(scopes ...domain.Scope) bool {
	for _, scope := range scopes {
		if !slices.Contains(c.Scopes, scope) {
			return false
		}
	}
	return true
}

type callerKey struct{}

// WithCaller says on whose behalf the work under the context is done.
func WithCaller(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// CallerOf returns the context's caller, or the zero Caller.
func CallerOf(ctx context.Context) Caller {
	caller, _ := ctx.Value(callerKey{}).(Caller)
	return caller
}

// Require fails with FORBIDDEN unless the context's caller holds the scope.
func Require(ctx context.Context, scope domain.Scope) error {
	if !CallerOf(ctx).Has(scope) {
		return domain.Errorf(domain.CodeForbidden, "this needs the %s scope", scope)
	}
	return nil
}
