package telemetry

import (
	"bytes"
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/trace/noop"
	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	"google.golang.org/grpc"
)

const grpcType = "application/grpc"

type grpcCollector struct {
	collector.UnimplementedTraceServiceServer
	received chan<- string
}

func (c grpcCollector) Export(context.Context, *collector.ExportTraceServiceRequest) (*collector.ExportTraceServiceResponse, error) {
	c.received <- grpcType
	return &collector.ExportTraceServiceResponse{}, nil
}

// startCollector takes spans over gRPC or HTTP, and reports the media type of each export.
func startCollector(t *testing.T, overGRPC bool, received chan<- string) (endpoint string) {
	if !overGRPC {
		server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { received <- r.Header.Get("Content-Type") }))
		t.Cleanup(server.Close)
		return server.URL
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	server := grpc.NewServer()
	collector.RegisterTraceServiceServer(server, grpcCollector{received: received})
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return "http://" + listener.Addr().String()
}

func clearOTELVariables(t *testing.T) {
	for _, setting := range os.Environ() {
		if name, _, _ := strings.Cut(setting, "="); strings.HasPrefix(name, "OTEL_") {
			t.Setenv(name, "")
		}
	}
}

func TestSpansGoWhereTheVariablesSay(t *testing.T) {
	const protobuf = "application/x-protobuf"
	for settings, want := range map[string]struct {
		sent, warning string
		printed       bool
	}{
		"":                                   {sent: protobuf},
		"TRACES_EXPORTER=":                   {sent: protobuf},
		"TRACES_EXPORTER=OTLP":               {sent: protobuf},
		"TRACES_EXPORTER=NONE":               {},
		"TRACES_EXPORTER=otlp,none":          {},
		"TRACES_EXPORTER=Console":            {printed: true},
		"TRACES_EXPORTER=console, otlp,otlp": {sent: protobuf, printed: true},
		"TRACES_EXPORTER=zipkin":             {sent: protobuf, warning: "zipkin"},
		"TRACES_EXPORTER=zipkin,console":     {printed: true, warning: "zipkin"},
		"SDK_DISABLED=TRUE;TRACES_EXPORTER=otlp,console": {},
		"SDK_DISABLED=False":                             {sent: protobuf},
		"SDK_DISABLED=1":                                 {sent: protobuf, warning: "OTEL_SDK_DISABLED"},
		"EXPORTER_OTLP_PROTOCOL=gRPC":                    {sent: grpcType},
		"EXPORTER_OTLP_PROTOCOL=HTTP/JSON":               {sent: "application/json"},
		"EXPORTER_OTLP_PROTOCOL=thrift":                  {sent: protobuf, warning: "thrift"},
		"EXPORTER_OTLP_PROTOCOL=grpc;EXPORTER_OTLP_TRACES_PROTOCOL=http/protobuf": {sent: protobuf},
		"EXPORTER_OTLP_PROTOCOL=grpc;EXPORTER_OTLP_TRACES_PROTOCOL=thrift":        {sent: grpcType, warning: "thrift"},
		"RESOURCE_ATTRIBUTES=team":  {sent: protobuf, warning: "resource"},
		"TRACES_SAMPLER=sometimes":  {sent: protobuf, warning: "sampler"},
		"TRACES_SAMPLER=ALWAYS_OFF": {},
	} {
		t.Run(settings, func(t *testing.T) {
			clearOTELVariables(t)
			received := make(chan string, 10)
			t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", startCollector(t, want.sent == grpcType, received))
			for setting := range strings.SplitSeq(settings, ";") {
				name, value, _ := strings.Cut(setting, "=")
				t.Setenv("OTEL_"+name, value)
			}
			var console, log bytes.Buffer
			stop := StartTracing(t.Context(), &console, NewLogger(&log, LogSettings{}))
			defer otel.SetTracerProvider(noop.NewTracerProvider())
			_, span := Start(t.Context(), "some work")
			span.End()
			stop()

			close(received)
			sent := ""
			for mediaType := range received {
				sent += mediaType
			}
			assert.Equal(t, want.sent, sent)
			assert.Equal(t, want.printed, strings.Contains(console.String(), `"some work"`))
			assert.Contains(t, log.String(), want.warning)
			assert.Equal(t, want.warning == "", log.Len() == 0, log.String())
		})
	}
}

func TestNothingIsExportedUnlessAskedFor(t *testing.T) {
	clearOTELVariables(t)
	log := NewLogger(t.Output(), LogSettings{})
	assert.Empty(t, exporterNames(log))
	t.Setenv("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc")
	t.Setenv("OTEL_TRACES_EXPORTER", "zipkin")
	assert.Empty(t, exporterNames(log))
	t.Setenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT", startCollector(t, true, nil))
	assert.Equal(t, []string{"otlp"}, exporterNames(log))
}
