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

// call is one request to the API, from its arrival to its answer. So is each operation on a WebSocket.
type call struct {
	*Server
	request *http.Request
	route   string
	started time.Time
	// span is nil for a subscription's event.
	span trace.Span
	// header is the response's.
	header    http.Header
	mediaType string
	// relayed means that the answer goes through one of gqlgen's transports.
	relayed bool
	account string
	meter   *domain.Meter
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
		r.Body = http.MaxBytesReader(w, r.Body, int64(s.config.RequestBytes))
		ctx, c := s.newCall(r, route, w.Header())
		defer c.leave()
		answer := c.answer(ctx, func() (*response, error) {
			ctx, cancel := context.WithTimeout(ctx, c.config.Timeout)
			defer cancel()
			ctx, err := c.admit(ctx)
			if err != nil {
				return nil, err
			}
			return serve(c, ctx)
		})
		switch {
		case answer.subscription != nil:
			c.leave()
			c.report(ctx, answer.status)
			answer.subscription.sendEvents(w, r)
			return
		case c.relayed && answer.status == http.StatusOK:
			sendOneEvent(w, r, answer)
		default:
			c.send(w, answer)
		}
		c.report(ctx, answer.status)
	}
}

func (s *Server) newCall(r *http.Request, route string, header http.Header) (context.Context, *call) {
	c := &call{Server: s, request: r, route: route, started: time.Now(), header: header, mediaType: jsonType}
	ctx, span := s.startRequestSpan(r, route)
	ctx, c.meter = domain.WithMeter(ctx, s.config.Limits)
	c.span = span
	return ctx, c
}

// answer gives the work's response, or a refusal for its error or its panic.
func (c *call) answer(ctx context.Context, work func() (*response, error)) *response {
	answer, err := safely(ctx, work)
	if err != nil {
		return c.refusal(ctx, err)
	}
	return answer
}

func (c *call) report(ctx context.Context, status int) {
	took := time.Since(c.started)
	c.metrics.Request(c.route, status, took)
	c.reportFaults()
	c.config.Log.LogAttrs(ctx, slog.LevelDebug, "request", slog.String("route", c.route), slog.Int("status", status), slog.Duration("took", took))
	if c.span.IsRecording() {
		c.span.SetAttributes(attribute.String("http.route", c.route), attribute.Int("http.response.status_code", status))
		c.span.End()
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

// admit gives the context for a call's work if the caller is known, has points left, and there is room.
func (c *call) admit(ctx context.Context) (context.Context, error) {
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
	return c.onBehalfOf(ctx, caller, c.account), nil
}

func (s *Server) onBehalfOf(ctx context.Context, caller access.Caller, account string) context.Context {
	return store.Observe(s.turns.Admit(access.WithCaller(ctx, caller), account), store.Observer{Ran: s.metrics.Statement})
}

// leave gives back what the call has held until its answer was taken.
func (c *call) leave() {
	if c.holding != nil {
		c.holding.keep(0)
	}
	c.unseat()
}

func (c *call) unseat() {
	if c.seated {
		c.seated = false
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
