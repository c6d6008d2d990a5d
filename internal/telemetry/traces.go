package telemetry

import (
	"context"
	"io"
	"log/slog"
	"strings"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
	"go.opentelemetry.io/otel/trace/noop"

	"interlock/domain"
	"interlock/store"
)

const (
	serviceName  = "interlock"
	flushTimeout = 5 * time.Second
)

// StartTracing exports spans if the OTEL_* variables ask for it, and only warns of what is wrong with those. stop sends the last of them.
func StartTracing(ctx context.Context, console io.Writer, log *slog.Logger) (stop func()) {
	exporters := newExporters(ctx, console, log)
	if len(exporters) == 0 {
		return func() {}
	}
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { log.Warn("tracing has a problem", "error", err) }))
	service, err := resource.New(ctx,
		resource.WithAttributes(attribute.String("service.name", serviceName)), resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err != nil {
		otel.Handle(err) // The resource has the attributes that could be read.
	}
	options := domain.Map(exporters, func(exporter sdktrace.SpanExporter) sdktrace.TracerProviderOption {
		return sdktrace.WithBatcher(exporter)
	})
	provider := sdktrace.NewTracerProvider(append(options, sdktrace.WithResource(service))...)
	otel.SetTracerProvider(ownSpans{provider})
	return func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), flushTimeout)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			otel.Handle(err)
		}
	}
}

// ownSpans leaves out the spans of libraries. The clouds' clients record addresses and the texts of errors, which may hold secrets.
type ownSpans struct{ trace.TracerProvider }

func (p ownSpans) Tracer(name string, options ...trace.TracerOption) trace.Tracer {
	if module, _, _ := strings.Cut(name, "/"); module != serviceName {
		return noop.Tracer{}
	}
	return p.TracerProvider.Tracer(name, options...)
}

// Tracing reports whether spans go anywhere, so that a hot path can leave them out.
func Tracing() bool {
	_, on := otel.GetTracerProvider().(ownSpans)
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
		return // Such as a worker's look for tasks, which would be a trace of its own each time.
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
