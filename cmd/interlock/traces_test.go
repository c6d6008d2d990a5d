package main

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/trace/noop"

	"interlock/store/testdb"
)

func TestTracingNeitherStopsACommandNorMixesWithItsResult(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		collector := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
		defer collector.Close()
		defer otel.SetTracerProvider(noop.NewTracerProvider())
		t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.URL)
		t.Setenv("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc")
		t.Setenv("OTEL_EXPORTER_OTLP_TIMEOUT", "100") // This collector does not speak gRPC.
		for _, exporter := range []string{"NONE", "console", "otlp", "zipkin"} {
			t.Setenv("OTEL_TRACES_EXPORTER", exporter)
			assert.Regexp(t, `^ilk_\w+\n$`, exitsWith(t, 0, "keys", "create", exporter, "--scopes", "read", "--store", db.Address))
		}
	})
}
