package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"interlock/domain"
	"interlock/graph"
	"interlock/store/projection"
)

// wrapUpTime is how long an operation may go on, after its time is up, to assemble what it has read.
const wrapUpTime = time.Second

type operationKey struct{}

func newExecutor(schema graphql.ExecutableSchema) *executor.Executor {
	exec := executor.New(schema)
	exec.SetRecoverFunc(recovered)
	exec.SetErrorPresenter(func(ctx context.Context, err error) *gqlerror.Error {
		op := ctx.Value(operationKey{}).(*operation)
		if op.meter.Halted() != nil {
			return nil // The reason for the halt will be the only error.
		}
		return op.present(ctx, err)
	})
	return exec
}

// state is gqlgen's, which is made here since the document is valid and the variables are coerced already.
func (op *operation) state() *graphql.OperationContext {
	return &graphql.OperationContext{
		Doc: op.doc.QueryDocument, Operation: op.definition, OperationName: op.definition.Name, Variables: op.variables,
		RecoverFunc:            recovered,
		ResolverMiddleware:     op.config.Fields,
		RootResolverMiddleware: func(ctx context.Context, next graphql.RootResolver) graphql.Marshaler { return next(ctx) },
	}
}

func (op *operation) execute(ctx context.Context) (*response, error) {
	defer context.AfterFunc(ctx, func() {
		time.AfterFunc(wrapUpTime, func() { _ = op.meter.Halt(ctx.Err()) })
	})()
	answer, err := op.gather(projection.Operation(ctx), func(ctx context.Context) *graphql.Response {
		next, running := op.executor.DispatchOperation(ctx, op.state())
		return next(running)
	})
	if reason := op.meter.Halted(); reason != nil {
		return op.halted(ctx, reason), nil
	}
	return answer, err
}

// gather makes a response of the data and the errors that gqlgen produces, or fails if the meter halts.
func (op *operation) gather(ctx context.Context, produce graphql.ResponseHandler) (*response, error) {
	data := &output{meter: op.meter}
	result := produce(graph.WithOutput(context.WithValue(ctx, operationKey{}, op), data))
	if result == nil {
		return nil, errors.Join(ctx.Err(), errors.New("the operation did not start"))
	}
	op.meter.Carry(data.length)
	if op.relayed {
		_ = op.meter.Hold(transportCopies * data.length)
	}
	return &response{status: http.StatusOK, data: data.all(), Errors: append(result.Errors, op.omitted()...)}, op.meter.Halted()
}

// halted answers with no data at all: a part of it would be a silently shortened result.
func (op *operation) halted(ctx context.Context, reason error) *response {
	op.faults.counts = nil
	shown := op.present(ctx, reason)
	if op.definition.Operation == ast.Mutation {
		shown.Message += ". Its writes may have been made"
	}
	if codeIn(shown) == domain.CodeUnavailable {
		op.retryAfter(time.Second)
	}
	return &response{status: http.StatusOK, data: nullData(), Errors: gqlerror.List{shown}}
}

func nullData() [][]byte { return [][]byte{[]byte("null")} }
