package server

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"strings"
	"time"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"interlock/domain"
	"interlock/graph"
	"interlock/internal/access"
	"interlock/store"
)

// subscriptionBytes is the memory that counts as one subscription.
const subscriptionBytes = 64 << 10

// memoryPause is the longest that an event waits before it asks for memory again.
const memoryPause = 200 * time.Millisecond

// subscription is an operation that answers again and again. Each event is a call of its own, with a meter but no slot.
type subscription struct {
	*connection
	// template is the operation without its call.
	template operation
	caller   access.Caller
	units    int
	state    *graphql.OperationContext
	source   *graph.Opened
	produce  graphql.ResponseHandler
}

// subscribe answers with a subscription, which must be run, or with the errors of its resolver.
func (op *operation) subscribe(ctx context.Context, over *connection) (*response, error) {
	op.unseat()
	s := &subscription{connection: over, template: *op, caller: access.CallerOf(ctx), state: op.state()}
	s.template.call, s.template.params = nil, nil
	if len(graphql.CollectFields(s.state, op.definition.SelectionSet, nil)) != 1 {
		return nil, op.requestError(domain.Invalid("a subscription must select exactly one field"))
	}
	s.units = 1 + (op.doc.Bytes()+int(op.holding.used.Load()))/subscriptionBytes
	if !op.live.subscriptions.Take(s.account, s.units) {
		return nil, domain.Errorf(domain.CodeUnavailable, "too many subscriptions are open (max-subscriptions): try again later")
	}
	ctx, s.source = graph.AwaitStream(context.WithValue(ctx, operationKey{}, op), op.request.Header.Get("Last-Event-ID"))
	defer func() {
		if s.source.Stream == nil {
			op.live.subscriptions.Give(s.account, s.units)
		}
	}()
	if s.produce, ctx = op.executor.DispatchOperation(ctx, s.state); s.source.Stream != nil {
		op.settle()
		op.metrics.Subscriptions.Inc()
		return &response{status: http.StatusOK, subscription: s}, nil
	} else if reason := op.meter.Halted(); reason != nil {
		return nil, reason
	}
	return &response{status: http.StatusOK, data: nullData(), Errors: s.produce(ctx).Errors, Extensions: &extensions{Cost: op.settle()}}, nil
}

// run sends each event, and returns the error that ends them, with a cursor. That is nil if the client has ended them.
func (s *subscription) run(ctx context.Context, send func(*response)) *gqlerror.Error {
	defer func() {
		s.source.Close()
		s.live.subscriptions.Give(s.account, s.units)
		s.metrics.Subscriptions.Dec()
	}()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.ended, cancel)()
	ctx = graphql.WithFieldContext(graphql.WithOperationContext(s.onBehalfOf(ctx, s.caller, s.account), s.state), s.source.Field)
	for {
		op := s.template
		op.call = &call{Server: s.Server, relayed: true, account: s.account, holding: s.newHolding(s.account)}
		metered, meter := domain.WithMeter(ctx, s.config.Limits)
		meter.DrawOn(op.holding)
		op.meter = meter
		_, err := safely(ctx, func() (struct{}, error) { return struct{}{}, s.sendNext(metered, &op, send) })
		// A large change asks for memory for all its subscribers at once. They take turns, and it waits in the log.
		if op.leave(); err == nil || errors.Is(err, errNoMemory) && store.Pause(ctx, rand.N(memoryPause)) == nil {
			continue
		}
		op.settle()
		reason := context.Cause(s.ended)
		if errors.Is(reason, errLeft) || reason == nil && ctx.Err() != nil {
			return nil
		}
		return s.lastWord(context.WithoutCancel(ctx), op.call, cmp.Or(reason, err))
	}
}

func (s *subscription) sendNext(ctx context.Context, op *operation, send func(*response)) error {
	// A spent budget slows the stream, and the changes wait in the log.
	if wait := s.budgets.Wait(s.account); wait > 0 {
		_ = store.Pause(ctx, wait)
	}
	if err := s.source.Wait(ctx); err != nil {
		return err
	}
	select {
	case s.sending <- struct{}{}:
		defer func() { <-s.sending }()
	case <-ctx.Done():
	}
	if err := cmp.Or(s.ended.Err(), ctx.Err()); err != nil {
		return err
	}
	if offered, err := s.source.Offer(ctx); !offered || err != nil {
		return err
	}
	event, err := op.gather(ctx, s.produce)
	if err != nil {
		return err
	}
	event.Extensions = &extensions{Cost: op.settle()}
	send(event)
	s.source.Sent()
	s.metrics.Events.Inc()
	op.reportFaults()
	return nil
}

func (s *subscription) lastWord(ctx context.Context, c *call, reason error) *gqlerror.Error {
	c.faults.counts = nil
	shown := c.present(ctx, reason)
	shown.Extensions["cursor"] = s.source.Cursor()
	c.reportFaults()
	switch {
	case errors.Is(reason, errStalled):
		s.metrics.Drop("stalled")
	case errors.Is(reason, errStopping):
		s.metrics.Drop("stopping")
	default:
		s.metrics.Drop(strings.ToLower(string(codeIn(shown))))
	}
	return shown
}
