package server

import (
	"context"
	"log/slog"
	"net/http"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"interlock/domain"
	"interlock/internal/access"
	"interlock/internal/telemetry"
	"interlock/store"
)

const (
	// bytesPerSlot makes a large body count for the memory that it takes once decoded.
	bytesPerSlot = 256 << 10
	// visitsPerPoint reflects that visiting a node is far less work than returning one.
	visitsPerPoint = 10
)

// call is one request to the API, from its arrival to its answer.
type call struct {
	*Server
	request *http.Request
	// header is the response's.
	header    http.Header
	mediaType string
	account   string
	occupied  int64
	faults    faults
}

// endpoint does the work of an admitted call. Its error refuses the request as a whole.
type endpoint func(*call, context.Context) (*response, error)

// api wraps an endpoint in what every call needs: access, limits, telemetry and the shape of errors.
func (s *Server) api(route string, serve endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		started := time.Now()
		ctx, span := s.startRequestSpan(r, route)
		c := &call{Server: s, request: r, header: w.Header(), mediaType: jsonType}
		r.Body = http.MaxBytesReader(w, r.Body, int64(s.settings.RequestBytes))

		answer, err := c.admit(ctx, serve)
		if err != nil {
			answer = c.refusal(ctx, err)
		}
		answer.write(w, c.mediaType)

		took := time.Since(started)
		s.metrics.Request(route, answer.status, took)
		c.reportFaults(span)
		s.log.LogAttrs(ctx, slog.LevelDebug, "request", slog.String("route", route), slog.Int("status", answer.status), slog.Duration("took", took))
		if span.IsRecording() {
			span.SetAttributes(attribute.String("http.route", route), attribute.Int("http.response.status_code", answer.status))
			span.End()
		}
	}
}

// startRequestSpan joins the caller's trace even when tracing is off, for the sake of the log.
func (s *Server) startRequestSpan(r *http.Request, route string) (context.Context, trace.Span) {
	ctx := r.Context()
	if r.Header.Get("Traceparent") != "" {
		ctx = propagation.TraceContext{}.Extract(ctx, propagation.HeaderCarrier(r.Header))
	}
	if !s.tracing {
		return ctx, trace.SpanFromContext(ctx)
	}
	return telemetry.Start(telemetry.TraceStatements(ctx), route, trace.WithSpanKind(trace.SpanKindServer))
}

// admit lets a call through to its endpoint if the caller is known, has points left, and there is room.
func (c *call) admit(ctx context.Context, serve endpoint) (_ *response, err error) {
	defer func() {
		if reason := recover(); reason != nil {
			err = recovered(ctx, reason)
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, c.settings.Timeout)
	defer cancel()

	caller, err := c.gate.identify(ctx, c.request)
	if err != nil {
		return nil, err
	}
	if c.account = accountOf(caller, c.request); c.account != "" {
		if wait := c.budgets.Wait(c.account); wait > 0 {
			c.retryAfter(wait)
			return nil, domain.Errorf(domain.CodeRateLimited, "the budget of %d points a minute (cost-per-minute) is spent: try again in %s", c.settings.CostPerMinute, wait.Round(time.Millisecond))
		}
	}
	if c.request.ContentLength > int64(c.settings.RequestBytes) {
		return nil, c.bodyTooLarge()
	}
	if err := c.occupy(c.request.ContentLength); err != nil {
		return nil, err
	}
	defer func() { c.slots.Release(c.occupied) }()
	c.metrics.InFlight.Inc()
	defer c.metrics.InFlight.Dec()

	return serve(c, store.Observe(access.WithCaller(ctx, caller), c.timeStatements))
}

// occupy takes the slots that a body of this length needs, and never more than there are.
func (c *call) occupy(bodyBytes int64) error {
	needed := min(1+bodyBytes/bytesPerSlot, int64(c.settings.Concurrent))
	if needed > c.occupied {
		if !c.slots.TryAcquire(needed - c.occupied) {
			return refuse(http.StatusServiceUnavailable, domain.CodeUnavailable, "the server is busy (max-concurrent): try again shortly")
		}
		c.occupied = needed
	}
	return nil
}

// charge takes a call's points from its caller's budget, and returns what is left if there is a budget.
func (c *call) charge(points int) *int {
	if c.account == "" {
		return nil
	}
	return new(c.budgets.Charge(c.account, points))
}
