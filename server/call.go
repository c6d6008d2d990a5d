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

// call is one request to the API, from its arrival to its answer.
type call struct {
	*Server
	request *http.Request
	// header is the response's.
	header    http.Header
	mediaType string
	account   string
	meter     *domain.Meter
	// These are set as the call is admitted.
	holding *holding
	body    []byte
	seated  bool
	faults  faults
}

// endpoint does the work of an admitted call. Its error refuses the request as a whole.
type endpoint func(*call, context.Context) (*response, error)

// api wraps an endpoint in what every call needs: access, limits, telemetry and the shape of errors.
func (s *Server) api(route string, serve endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		started := time.Now()
		ctx, span := s.startRequestSpan(r, route)
		c := &call{Server: s, request: r, header: w.Header(), mediaType: jsonType}
		r.Body = http.MaxBytesReader(w, r.Body, int64(s.config.RequestBytes))
		ctx, c.meter = domain.WithMeter(ctx, s.config.Limits)
		defer c.leave()

		answer, err := c.admit(ctx, serve)
		if err != nil {
			answer = c.refusal(ctx, err)
		}
		c.send(w, answer)

		took := time.Since(started)
		s.metrics.Request(route, answer.status, took)
		c.reportFaults(span)
		s.config.Log.LogAttrs(ctx, slog.LevelDebug, "request", slog.String("route", route), slog.Int("status", answer.status), slog.Duration("took", took))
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
	ctx, cancel := context.WithTimeout(ctx, c.config.Timeout)
	defer cancel()

	caller, err := c.gate.identify(domain.WithoutMeter(ctx), c.request)
	if err != nil {
		return nil, err
	}
	if c.account = accountOf(caller, c.request); c.account != "" {
		if wait := c.budgets.Wait(c.account); wait > 0 {
			c.retryAfter(wait)
			return nil, domain.Errorf(domain.CodeRateLimited, "the budget of %d points a minute (cost-per-minute) is spent: try again in %s", c.config.CostPerMinute, wait.Round(time.Millisecond))
		}
	}
	c.holding = c.newHolding(c.account)
	c.meter.DrawOn(c.holding)
	// A body that is still on its way takes no slot, and only the memory of what has come.
	if err := c.readBody(); err != nil {
		return nil, err
	}
	if c.seated = c.slots.Take(c.account, 1); !c.seated {
		return nil, refuse(http.StatusServiceUnavailable, domain.CodeUnavailable, "the server is busy (max-concurrent): try again shortly")
	}
	c.holding.allowance = seatedAllowance
	c.metrics.InFlight.Inc()
	return serve(c, store.Observe(c.turns.Admit(access.WithCaller(ctx, caller), c.account), store.Observer{Ran: c.metrics.Statement}))
}

// leave gives back what the call has held until its answer was taken.
func (c *call) leave() {
	if c.holding != nil {
		c.holding.keep(0)
	}
	if c.seated {
		c.slots.Give(c.account, 1)
		c.metrics.InFlight.Dec()
	}
}

// charge takes the metered work, and any further points, from the caller's budget if there is one.
func (c *call) charge(further int) cost {
	spent := cost{Returned: c.meter.Returned(), Visited: c.meter.Visited(), Rows: c.meter.Rows(), Bytes: c.meter.Bytes(), Charged: c.meter.Points() + further}
	if c.account != "" {
		spent.Remaining = new(c.budgets.Charge(c.account, spent.Charged))
	}
	return spent
}
