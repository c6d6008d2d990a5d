package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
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

		t.Setenv("OTEL_TRACES_EXPORTER", "console")
		t.Setenv("OTEL_BSP_SCHEDULE_DELAY", "600000") // so that spans are printed only at the end, not beside the progress
		tables := t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(tables, "companies.csv"), []byte("key,name\nacme,Acme\n"), 0o600))
		var out, progress strings.Builder
		require.Zero(t, run(t.Context(), []string{"import", tables, "--store", db.Address}, console{&out, &progress}))
		assert.Contains(t, progress.String(), `"import batch"`)
		assert.NotContains(t, out.String(), `"import batch"`)
	})
}
