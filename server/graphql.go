package server

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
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
	variables  map[string]any
	estimate   document.Estimate
}

// graphql serves GraphQL over HTTP. gqlgen's own transports depart from that specification's status codes.
func (c *call) graphql(ctx context.Context) (*response, error) {
	c.mediaType = negotiate(c.request.Header.Get("Accept"))
	c.relayed = c.mediaType == eventStreamType
	op, err := c.prepare(ctx)
	switch {
	case err != nil:
		return nil, err
	case op.definition.Operation == ast.Subscription:
		return op.subscribeOverHTTP(ctx)
	}
	return op.run(ctx)
}

// prepare makes every check that comes before an operation runs.
func (c *call) prepare(ctx context.Context) (*operation, error) {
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
	if err := op.measure(); err != nil {
		return nil, c.requestError(err)
	}
	return op, nil
}

// requestError refuses a well-formed request that cannot run. Clients that
// accept only application/json cannot tell a 400 from a proxy's, so they get 200.
func (c *call) requestError(err error) error {
	if _, hasStatus := errors.AsType[statusError](err); !hasStatus && c.mediaType != graphqlResponseType {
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

// measure coerces the variables, and applies the limits that can be told beforehand.
func (op *operation) measure() (err error) {
	if op.variables, err = op.documents.Variables(op.definition, op.params.Variables); err != nil {
		return err
	}
	if op.estimate, err = op.documents.Estimate(op.doc, op.definition, op.variables); err != nil {
		return err
	}
	op.meter.Carry(op.estimate.ArgumentBytes)
	return op.meter.Hold(op.estimate.ArgumentBytes)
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
	answer, err := op.execute(ctx)
	if err != nil {
		return nil, err
	}
	answer.Extensions = &extensions{Cost: op.settle(), Statements: statements.all()}
	return answer, nil
}

// settle counts the operation's work, and charges for it.
func (op *operation) settle() cost {
	op.metrics.Work(op.meter)
	spent := op.charge(0)
	spent.WorstCase = op.estimate.WorstCase
	return spent
}

// startSpan leaves out the document and the variables, which may hold private data.
func (op *operation) startSpan(ctx context.Context) (context.Context, trace.Span) {
	kind, name := string(op.definition.Operation), op.definition.Name
	return telemetry.Start(ctx, strings.TrimSpace(kind+" "+name),
		trace.WithAttributes(attribute.String("graphql.operation.type", kind), attribute.String("graphql.operation.name", name)))
}
