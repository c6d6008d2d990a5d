// Package telemetry sets up logs, traces and metrics, and keeps private data out of them.
package telemetry

import (
	"context"
	"io"
	"log/slog"
	"regexp"

	"go.opentelemetry.io/otel/trace"
)

// LogSettings say what is logged and how. The tags declare each as a flag.
type LogSettings struct {
	Level  slog.Level `name:"log-level" default:"info" placeholder:"info" help:"Least level to log: debug (which adds a line for each request), info, warn or error."`
	Format string     `name:"log-format" default:"text" enum:"text,json" help:"Form of log lines: text or json."`
}

// NewLogger makes a logger that adds the context's trace to each line, and masks private data in errors.
func NewLogger(w io.Writer, settings LogSettings) *slog.Logger {
	options := &slog.HandlerOptions{Level: settings.Level, ReplaceAttr: maskError}
	if settings.Format == "json" {
		return slog.New(tracedHandler{slog.NewJSONHandler(w, options)})
	}
	return slog.New(tracedHandler{slog.NewTextHandler(w, options)})
}

// private matches ad IDs, e-mail addresses, international phone numbers, API keys and JWTs.
var private = regexp.MustCompile(`[[:xdigit:]]{8}(-?[[:xdigit:]]{4}){3}-?[[:xdigit:]]{12}` +
	`|[^\s"'<>()\[\],:]+@[^\s"'<>()\[\],:]+` +
	`|\+\d[\d ().-]{5,}\d` +
	`|\bilk_\w+|\beyJ[\w.-]+`)

// maskError is for the errors of databases and libraries, which may quote the values that they were given.
func maskError(_ []string, attr slog.Attr) slog.Attr {
	if err, ok := attr.Value.Any().(error); ok {
		return slog.String(attr.Key, private.ReplaceAllString(err.Error(), "[private]"))
	}
	return attr
}

type tracedHandler struct {
	slog.Handler
}

func (h tracedHandler) Handle(ctx context.Context, record slog.Record) error {
	if span := trace.SpanContextFromContext(ctx); span.IsValid() {
		record = record.Clone()
		record.AddAttrs(slog.String("trace_id", span.TraceID().String()), slog.String("span_id", span.SpanID().String()))
	}
	return h.Handler.Handle(ctx, record)
}

func (h tracedHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return tracedHandler{h.Handler.WithAttrs(attrs)}
}

func (h tracedHandler) WithGroup(name string) slog.Handler {
	return tracedHandler{h.Handler.WithGroup(name)}
}
