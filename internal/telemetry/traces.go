package telemetry

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"strings"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"

	"interlock/domain"
	"interlock/store"
)

const (
	serviceName  = "interlock"
	flushTimeout = 5 * time.Second
)

// StartTracing exports spans over OTLP/HTTP if the OTEL_* variables ask for it. stop sends the last of them.
func StartTracing(ctx context.Context, log *slog.Logger) (stop func(), err error) {
	if wanted, err := exportWanted(); !wanted {
		return func() {}, err
	}
	exporter, exporterErr := otlptracehttp.New(ctx)
	service, serviceErr := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", serviceName)), resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err := errors.Join(exporterErr, serviceErr); err != nil {
		return nil, fmt.Errorf("cannot set up tracing (%w): check the OTEL_* variables", err)
	}
	provider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter), sdktrace.WithResource(service))
	otel.SetTracerProvider(provider)
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { log.Warn("cannot export spans", "error", err) }))
	return func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			otel.Handle(err)
		}
	}, nil
}

func exportWanted() (bool, error) {
	exporter := os.Getenv("OTEL_TRACES_EXPORTER")
	switch {
	case strings.EqualFold(os.Getenv("OTEL_SDK_DISABLED"), "true"), exporter == "none", exporter == "" && otlpSetting("ENDPOINT") == "":
		return false, nil
	case exporter != "" && exporter != "otlp":
		return false, fmt.Errorf("OTEL_TRACES_EXPORTER is %q: use otlp or none", exporter)
	case otlpSetting("PROTOCOL") == "grpc":
		return false, errors.New("spans are not sent over gRPC: set OTEL_EXPORTER_OTLP_PROTOCOL=http/protobuf, with the collector's HTTP port (4318)")
	}
	return true, nil
}

func otlpSetting(name string) string {
	return cmp.Or(os.Getenv("OTEL_EXPORTER_OTLP_TRACES_"+name), os.Getenv("OTEL_EXPORTER_OTLP_"+name))
}

// Tracing reports whether spans go anywhere, so that a hot path can leave them out.
func Tracing() bool {
	_, on := otel.GetTracerProvider().(*sdktrace.TracerProvider)
	return on
}

// Start begins a span.
func Start(ctx context.Context, name string, options ...trace.SpanStartOption) (context.Context, trace.Span) {
	return otel.Tracer(serviceName).Start(ctx, name, options...)
}

// Fail marks a span with an error's code alone, as its text may hold private data.
func Fail(span trace.Span, code domain.Code) {
	span.SetStatus(codes.Error, string(code))
}

// TraceStatements gives each store statement that runs inside a span a span of its own.
func TraceStatements(ctx context.Context) context.Context {
	if !Tracing() {
		return ctx
	}
	return store.Observe(ctx, store.Observer{Ran: traceStatement})
}

func traceStatement(ctx context.Context, statement store.Statement) {
	if !trace.SpanFromContext(ctx).IsRecording() {
		return // Such as a worker's look for jobs, which would be a trace of its own each time.
	}
	_, span := Start(ctx, "store "+statement.Name, trace.WithSpanKind(trace.SpanKindClient), trace.WithTimestamp(statement.Started),
		trace.WithAttributes(
			attribute.String("db.query.summary", statement.Name),
			attribute.String("db.query.text", statement.Text),
			attribute.Int("db.response.returned_rows", statement.Rows),
		))
	if statement.Err != nil {
		Fail(span, domain.CodeOf(statement.Err))
	}
	span.End(trace.WithTimestamp(statement.Started.Add(statement.Duration)))
}
