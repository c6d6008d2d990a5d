package server

import (
	"bytes"
	"context"
	"iter"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/gqlerror"
)

// transportCopies is how often an answer is copied on its way through one of gqlgen's transports.
const transportCopies = 3

// exchange does the work of one operation, and sends its responses. Each has been written when send returns.
type exchange func(ctx context.Context, send func(*response))

// relay is the executor of gqlgen's transports. They would decode an operation without a limit, and log
// what they cannot. So each is given an empty one, while a call reads and checks the true one.
// The function begins the operation that came last, or refuses it. Nothing more is read until a refusal is written.
type relay func() (exchange, gqlerror.List)

const emptyOperation = "{}"

// The extensions of gqlgen's state that hold what a relay returned.
const exchangeKey, refusalKey = "exchange", "refusal"

func (begin relay) CreateOperationContext(context.Context, *graphql.RawParams) (*graphql.OperationContext, gqlerror.List) {
	state := &graphql.OperationContext{RecoverFunc: recovered}
	work, refusal := begin()
	if refusal != nil {
		state.Stats.SetExtension(refusalKey, refusal)
		// With any other code, a WebSocket would take the refusal for a result.
		return state, gqlerror.List{{Extensions: map[string]any{"code": errcode.ValidationFailed}}}
	}
	state.Stats.SetExtension(exchangeKey, work)
	return state, nil
}

func (relay) DispatchError(ctx context.Context, _ gqlerror.List) *graphql.Response {
	return &graphql.Response{Errors: graphql.GetOperationContext(ctx).Stats.GetExtension(refusalKey).(gqlerror.List)}
}

// DispatchOperation relies on both transports to ask for responses until there are none.
func (relay) DispatchOperation(ctx context.Context, state *graphql.OperationContext) (graphql.ResponseHandler, context.Context) {
	next, _ := iter.Pull(func(yield func(*graphql.Response) bool) {
		state.Stats.GetExtension(exchangeKey).(exchange)(ctx, func(r *response) { yield(r.forTransport()) })
	})
	return func(context.Context) *graphql.Response {
		result, _ := next()
		return result
	}, ctx
}

func (r *response) forTransport() *graphql.Response {
	result := &graphql.Response{Errors: r.Errors}
	if r.data != nil {
		result.Data, r.data = bytes.Join(r.data, nil), nil
	}
	if r.Extensions != nil {
		result.Extensions = map[string]any{"cost": r.Extensions.Cost}
		if r.Extensions.Statements != nil {
			result.Extensions["statements"] = r.Extensions.Statements
		}
	}
	return result
}
