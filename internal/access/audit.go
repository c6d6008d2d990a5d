package access

import (
	"context"
	"io"
	"log/slog"
	"time"

	"go.opentelemetry.io/otel/trace"

	"interlock/domain"
)

// Audit is the trail of ad-ID lookups: one line of JSON for each, whatever the log's level.
type Audit struct {
	records slog.Handler
}

// NewAudit writes the trail to w.
func NewAudit(w io.Writer) *Audit {
	return &Audit{records: slog.NewJSONHandler(w, nil)}
}

// Lookup records that the context's caller asked for some ad IDs, and how many were found.
// If it fails, the answer must be withheld: there is no lookup without its record.
func (a *Audit) Lookup(ctx context.Context, asked, found int) error {
	record := slog.NewRecord(time.Now().UTC(), slog.LevelInfo, "ad-ID lookup", 0)
	record.AddAttrs(slog.String("caller", CallerOf(ctx).Name), slog.Int("asked", asked), slog.Int("found", found))
	if span := trace.SpanContextFromContext(ctx); span.IsValid() {
		record.AddAttrs(slog.String("trace_id", span.TraceID().String()))
	}
	if err := a.records.Handle(ctx, record); err != nil {
		return &domain.Error{Code: domain.CodeUnavailable, Message: "the audit log cannot be written, so ad IDs cannot be looked up", Cause: err}
	}
	return nil
}
