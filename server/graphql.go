package server

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/trace"

	"interlock/domain"
	"interlock/internal/access"
	"interlock/internal/telemetry"
	"interlock/server/document"
)

// operation is a GraphQL request that is valid, allowed and within the limits.
type operation struct {
	*call
	params     *params
	doc        *document.Document
	definition *ast.OperationDefinition
	worstCase  int
}

// graphql serves GraphQL over HTTP. gqlgen's own transports depart from that specification's status codes.
func (c *call) graphql(ctx context.Context) (*response, error) {
	c.mediaType = negotiate(c.request.Header.Get("Accept"))
	p, err := c.readParams()
	if err != nil {
		return nil, c.requestError(err)
	}
	op := &operation{call: c, params: p}
	if err := op.load(); err != nil {
		return nil, c.requestError(err)
	}
	if err := op.authorize(ctx); err != nil {
		return nil, err
	}
	if op.worstCase, err = c.documents.WorstCase(op.doc, op.definition, p.Variables); err != nil {
		return nil, c.requestError(err)
	}
	return op.run(ctx)
}

// requestError refuses a well-formed request that cannot run. Clients that
// accept only application/json cannot tell a 400 from a proxy's, so they get 200.
func (c *call) requestError(err error) error {
	if _, hasStatus := errors.AsType[statusError](err); !hasStatus && c.mediaType == jsonType {
		return statusError{err, http.StatusOK}
	}
	return err
}

func (op *operation) load() (err error) {
	if persisted := op.params.Extensions.PersistedQuery; persisted != nil {
		op.doc, err = op.documents.LoadPersisted(persisted.Hash, op.params.Query)
	} else {
		op.doc, err = op.documents.Load(op.params.Query)
	}
	if err == nil {
		op.definition, err = op.doc.Operation(op.params.OperationName)
	}
	return err
}

// authorize leaves the scopes of single fields, mutations among them, to their resolvers.
func (op *operation) authorize(ctx context.Context) error {
	if op.definition.Operation == ast.Mutation && op.request.Method != http.MethodPost {
		return op.wrongMethod(http.MethodPost, "send a mutation with POST")
	}
	if op.params.Extensions.Statements && !access.CallerOf(ctx).Has(domain.Scopes...) {
		return domain.Errorf(domain.CodeForbidden, "extensions.statements needs every scope")
	}
	if err := access.Require(ctx, domain.ScopeRead); err != nil && document.Reads(op.definition) {
		return err
	}
	return nil
}

func (op *operation) run(ctx context.Context) (*response, error) {
	if op.tracing {
		var span trace.Span
		ctx, span = op.startSpan(ctx)
		defer span.End()
	}
	var statements *statementLog
	if op.params.Extensions.Statements {
		ctx, statements = logStatements(ctx)
	}
	ctx, meter := domain.WithMeter(ctx, op.settings.Limits)
	result, err := op.execute(ctx)
	if err != nil {
		return nil, err
	}
	op.metrics.Work(meter)
	points := 1 + meter.Returned() + meter.Visited()/visitsPerPoint
	answer := &response{status: http.StatusOK, data: result.Data, Errors: result.Errors, Extensions: &extensions{
		Cost:       cost{WorstCase: op.worstCase, Returned: meter.Returned(), Visited: meter.Visited(), Charged: points, Remaining: op.charge(points)},
		Statements: statements.all(),
	}}
	if answer.Errors != nil {
		answer.Errors = append(answer.Errors, op.omitted()...)
	}
	return answer, nil
}

// startSpan leaves out the document and the variables, which may hold private data.
func (op *operation) startSpan(ctx context.Context) (context.Context, trace.Span) {
	kind, name := string(op.definition.Operation), op.definition.Name
	return telemetry.Start(ctx, strings.TrimSpace(kind+" "+name),
		trace.WithAttributes(attribute.String("graphql.operation.type", kind), attribute.String("graphql.operation.name", name)))
}

func (op *operation) execute(ctx context.Context) (*graphql.Response, error) {
	ctx = graphql.StartOperationTrace(context.WithValue(ctx, operationKey{}, op))
	state, errs := op.executor.CreateOperationContext(ctx, &graphql.RawParams{OperationName: op.params.OperationName, Variables: op.params.Variables})
	if errs != nil {
		return nil, op.requestError(errs)
	}
	state.DisableIntrospection = false
	next, ctx := op.executor.DispatchOperation(ctx, state)
	if result := next(ctx); result != nil {
		return result, nil
	}
	return nil, errors.Join(ctx.Err(), errors.New("the operation did not start"))
}

type operationKey struct{}

func operationOf(ctx context.Context) *operation { return ctx.Value(operationKey{}).(*operation) }

func newExecutor(schema graphql.ExecutableSchema) *executor.Executor {
	exec := executor.New(schema)
	exec.SetQueryCache(loadedDocument{})
	exec.SetRecoverFunc(recovered)
	exec.SetErrorPresenter(func(ctx context.Context, err error) *gqlerror.Error { return operationOf(ctx).present(ctx, err) })
	return exec
}

// loadedDocument hands gqlgen the document that is already checked, as a cache that never misses.
type loadedDocument struct {
	graphql.NoCache[*ast.QueryDocument]
}

func (loadedDocument) Get(ctx context.Context, _ string) (*ast.QueryDocument, bool) {
	return operationOf(ctx).doc.QueryDocument, true
}
