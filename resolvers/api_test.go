package resolvers_test

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/99designs/gqlgen/graphql"
	"github.com/99designs/gqlgen/graphql/executor"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/access"
	"interlock/internal/ask"
	"interlock/internal/derive"
	"interlock/internal/edit"
	"interlock/internal/match"
	"interlock/internal/mentions"
	"interlock/internal/search"
	"interlock/internal/similar"
	"interlock/internal/unknown"
	"interlock/resolvers"
	"interlock/store"
	"interlock/store/projection"
	"interlock/store/testdb"
)

type vars = map[string]any

// api runs operations on one store, as a caller with every scope.
type api struct {
	t          *testing.T
	store      store.Store
	executor   *executor.Executor
	limits     domain.Limits
	scopes     []domain.Scope
	statements atomic.Int64
	observer   *store.Observer
}

func newAPI(t *testing.T, db testdb.DB) *api { return apiOn(t, db.Open(t)) }

func apiOn(t *testing.T, st store.Store) *api {
	selector, _ := st.(store.Selector)
	schema := resolvers.NewSchema(resolvers.Services{
		Store:   st,
		Editor:  edit.New(st, domain.DefaultLimits(), func() {}),
		Search:  search.New(st),
		Match:   match.New(st),
		Unknown: unknown.New(st),
		Similar: similar.New(st),
		Ask:     ask.New(st, ask.Options{}),
		Audit:   access.NewAudit(io.Discard),

		Selector: selector,
	})
	return &api{t: t, store: st, executor: executor.New(schema), limits: domain.DefaultLimits(), scopes: domain.Scopes}
}

func onEachStore(t *testing.T, test func(*testing.T, *api)) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) { test(t, newAPI(t, db)) })
}

func (a *api) send(query string, variables vars) *graphql.Response {
	ctx := access.WithCaller(graphql.StartOperationTrace(a.t.Context()), access.Caller{Name: "test", Scopes: a.scopes})
	ctx, _ = domain.WithMeter(projection.Operation(ctx), a.limits)
	ctx = store.Observe(ctx, store.Observer{Ran: func(context.Context, store.Statement) { a.statements.Add(1) }})
	if a.observer != nil {
		ctx = store.Observe(ctx, *a.observer)
	}
	operation, problems := a.executor.CreateOperationContext(ctx, &graphql.RawParams{Query: query, Variables: variables})
	if problems != nil {
		return &graphql.Response{Errors: problems}
	}
	respond, ctx := a.executor.DispatchOperation(ctx, operation)
	return respond(ctx)
}

// data runs an operation that must succeed.
func (a *api) data(query string, variables vars) string {
	a.t.Helper()
	response := a.send(query, variables)
	require.Empty(a.t, response.Errors)
	return string(response.Data)
}

func (a *api) expect(query, want string) {
	a.t.Helper()
	require.JSONEq(a.t, want, a.data(query, nil))
}

func (a *api) refuse(query string, code domain.Code, message string) {
	a.t.Helper()
	problems := a.send(query, nil).Errors
	require.NotEmpty(a.t, problems, query)
	require.Equal(a.t, code, domain.CodeOf(problems[0]), problems[0].Message)
	require.Contains(a.t, problems[0].Message, message)
}

func (a *api) settle() {
	a.t.Helper()
	require.NoError(a.t, derive.NewWorker(a.store, slog.New(slog.DiscardHandler)).Drain(a.t.Context()))
}

// found stores what a linker might have found in stories.
func (a *api) found(results map[string]mentions.Result) {
	a.t.Helper()
	ctx := a.t.Context()
	require.NoError(a.t, a.store.Write(ctx, func(r store.Reader) (*store.Changes, error) {
		plan := edit.NewPlan(r, edit.Options{})
		require.NoError(a.t, plan.Mentions(ctx, slices.Sorted(maps.Keys(results)), results))
		return plan.Changes(ctx)
	}))
}

func id(text string) domain.ID {
	parsed, _ := domain.ParseID(text)
	return parsed
}

// inBody is the first place of a name in an ASCII body.
func inBody(body, name string) []domain.TextSpan {
	start := strings.Index(body, name)
	return []domain.TextSpan{{Field: domain.FieldBody, Start: start, End: start + len(name), Text: name}}
}

func decode[T any](a *api, query string, variables vars) (value T) {
	a.t.Helper()
	require.NoError(a.t, json.Unmarshal([]byte(a.data(query, variables)), &value))
	return value
}
