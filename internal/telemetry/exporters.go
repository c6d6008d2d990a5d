package telemetry

import (
	"cmp"
	"context"
	"io"
	"log/slog"
	"os"
	"slices"
	"strings"

	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/exporters/stdout/stdouttrace"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
)

// newExporters makes those that the OTEL_* variables ask for. The SDK's autoexport would not do:
// it minds letter case, takes no list, fails on an unknown name, and prints to standard output.
func newExporters(ctx context.Context, console io.Writer, log *slog.Logger) (exporters []sdktrace.SpanExporter) {
	for _, name := range exporterNames(log) {
		var exporter sdktrace.SpanExporter
		var err error
		if name == "otlp" {
			exporter, err = newOTLPExporter(ctx, log)
		} else {
			exporter, err = stdouttrace.New(stdouttrace.WithWriter(console))
		}
		if err != nil {
			log.Warn("cannot export spans: check the OTEL_* variables", "exporter", name, "error", err)
			continue
		}
		exporters = append(exporters, exporter)
	}
	return exporters
}

// exporterNames departs from the specification in one way: otlp is the default only where an endpoint is set.
func exporterNames(log *slog.Logger) []string {
	if choice(log, "OTEL_SDK_DISABLED", "true", "false") == "true" {
		return nil
	}
	const variable = "OTEL_TRACES_EXPORTER"
	var names []string
	for item := range strings.SplitSeq(os.Getenv(variable), ",") {
		if name := oneOf(log, variable, item, "otlp", "console", "none"); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	switch endpoint := os.Getenv("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") + os.Getenv("OTEL_EXPORTER_OTLP_ENDPOINT"); {
	case slices.Contains(names, "none"):
		return nil
	case names == nil && strings.TrimSpace(endpoint) != "":
		return []string{"otlp"}
	}
	return names
}

func newOTLPExporter(ctx context.Context, log *slog.Logger) (sdktrace.SpanExporter, error) {
	protocols := []string{"grpc", "http/protobuf", "http/json"}
	switch cmp.Or(choice(log, "OTEL_EXPORTER_OTLP_TRACES_PROTOCOL", protocols...), choice(log, "OTEL_EXPORTER_OTLP_PROTOCOL", protocols...)) {
	case "grpc":
		return otlptracegrpc.New(ctx)
	case "http/json":
		return otlptracehttp.New(ctx, otlptracehttp.WithEncoding(otlptracehttp.EncodingJSON))
	}
	return otlptracehttp.New(ctx, otlptracehttp.WithEncoding(otlptracehttp.EncodingProtobuf))
}

func choice(log *slog.Logger, variable string, known ...string) string {
	return oneOf(log, variable, os.Getenv(variable), known...)
}

// oneOf reads a value as the specification says: in any letter case, and with a warning as if unset when it is unknown.
func oneOf(log *slog.Logger, variable, value string, known ...string) string {
	value = strings.ToLower(strings.TrimSpace(value))
	if value != "" && !slices.Contains(known, value) {
		log.Warn("ignoring an unknown value", "variable", variable, "value", value, "known", strings.Join(known, ", "))
		return ""
	}
	return value
}
