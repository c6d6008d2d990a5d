package server_test

import (
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/trace/noop"
	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	otlp "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"interlock/domain"
	"interlock/internal/telemetry"
)

const (
	traceID    = "4bf92f3577b34da6a3ce929d0e0e4736"
	callerSpan = "00f067aa0ba902b7"
)

// collectSpans turns tracing on, by its variables, while run runs, and returns the spans that a collector got, by id.
func collectSpans(t *testing.T, run func()) map[string]*otlp.Span {
	var mu sync.Mutex
	spans := map[string]*otlp.Span{}
	endpoint := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		var export collector.ExportTraceServiceRequest
		body, err := io.ReadAll(r.Body)
		assert.NoError(t, err)
		assert.NoError(t, proto.Unmarshal(body, &export))
		for _, scope := range export.ResourceSpans[0].ScopeSpans {
			for _, span := range scope.Spans {
				spans[fmt.Sprintf("%x", span.SpanId)] = span
			}
		}
	}))
	defer endpoint.Close()
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", endpoint.URL)
	stop := telemetry.StartTracing(t.Context(), t.Output(), slog.Default())
	defer otel.SetTracerProvider(noop.NewTracerProvider())
	defer stop()
	run()
	return spans
}

func TestOneTraceLeadsFromTheCallerToEachStatement(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		key := s.key("all", domain.Scopes...)
		spans := collectSpans(t, func() {
			s = s.with(func(c *setup) {
				c.Log = telemetry.NewLogger(c.Audit, telemetry.LogSettings{Level: slog.LevelDebug})
			})
			s.ask(`query Who {
				resolveMaids(maids: ["`+maid+`", "`+email+`"]) { people { phone employers { nodes { name } } } }
				people(filter: {email: "`+email+`"}) { totalCount }
			}`, key, header("traceparent", "00-"+traceID+"-"+callerSpan+"-01")).fails(http.StatusOK, domain.CodeBadInput)
		})
		var chains []string
		for id, span := range spans {
			assert.Equal(t, traceID, fmt.Sprintf("%x", span.TraceId))
			requireNothingPrivate(t, span.String())
			chain := ""
			for ; id != callerSpan; id = fmt.Sprintf("%x", spans[id].ParentSpanId) {
				require.Contains(t, spans, id)
				chain = " > " + spans[id].Name + chain
			}
			chains = append(chains, chain)
		}
		assert.Regexp(t, `(?m)^ > /graphql > query Who > [^>]+ > store [^>]+$`, strings.Join(chains, "\n"))
		assert.Regexp(t, `msg=request .*trace_id=`+traceID, s.audit.String())
		requireNothingPrivate(t, s.audit.String())
	})
}

func TestMetrics(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		s.ask(`query MyOwnName { company(key: "acme") { name } }`).ok()
		s.ask(`{ myOwnField }`)
		s.send("MYOWNMETHOD", "/graphql", "")
		s.send("GET", "/myOwnPath", "")

		metrics := s.send("GET", "/metrics", "").Body.String()
		for _, line := range []string{
			`interlock_requests_total{route="/graphql",status="200"} 3`,
			`interlock_requests_total{route="/graphql",status="405"} 1`,
			`interlock_errors_total{code="GRAPHQL_VALIDATION_FAILED"} 1`,
			`interlock_requests_in_flight 0`, `interlock_jobs{state="failed"} 0`, `interlock_statement_duration_seconds_count{`, `go_goroutines `,
		} {
			assert.Contains(t, metrics, line)
		}
		assert.NotContains(t, strings.ToLower(metrics), "myown")
		assert.Empty(t, s.log.String(), "requests are not logged at the default level")
	})
}

func TestStatementsAreShownToACallerWithEveryScope(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		assert.Nil(t, s.ask(acmeName).Extensions.Statements)

		request := object{"query": acmeName, "extensions": object{"statements": true}}
		statements := s.post(request).Extensions.Statements
		require.Len(t, statements, 1)
		assert.Regexp(t, "SELECT|MATCH", statements[0]["text"])
		assert.Positive(t, statements[0]["milliseconds"])
		assert.Equal(t, s.store.Profile().Name == "neo4j", statements[0]["plan"] != nil)

		s.post(request, s.key("most", domain.ScopeRead, domain.ScopeWrite, domain.ScopeContact)).fails(http.StatusForbidden, domain.CodeForbidden)
	})
}
