package telemetry

import (
	"bytes"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"go.opentelemetry.io/otel/propagation"
)

func TestLogLinesCarryTheTraceAndNoPrivateData(t *testing.T) {
	var out bytes.Buffer
	ctx := propagation.TraceContext{}.Extract(t.Context(), propagation.MapCarrier{"traceparent": "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01"})
	cause := errors.New("clash on 'ana@example.com', +44 20 7946 0000, 38400000-8CF0-11BD-B23E-10B96E40000D, 384000008cf011bdb23e10b96e40000d, ilk_ABC234 at line 12")
	NewLogger(&out, LogSettings{Format: "json"}).With("job", "link").ErrorContext(ctx, "failed", "error", cause)

	assert.Contains(t, out.String(), `"error":"clash on '[private]', [private], [private], [private], [private] at line 12"`)
	assert.Contains(t, out.String(), `"trace_id":"4bf92f3577b34da6a3ce929d0e0e4736"`)
}
