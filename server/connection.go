package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"interlock/domain"
	"interlock/internal/access"
	"interlock/internal/fair"
	"interlock/internal/feed/live"
)

const (
	checkEvery = time.Second
	// verifyEvery is longer because a token's signature costs more than a key's hash. Its expiry is not waited for.
	verifyEvery = 15 * time.Second
	// stoppingStall is how long a client that takes nothing may hold up a shutdown.
	stoppingStall = 2 * time.Second
	// keepAliveEvery is well within the minute after which proxies close a silent connection.
	keepAliveEvery = 15 * time.Second
)

var (
	errStopping = domain.Errorf(domain.CodeUnavailable, "the server is stopping: connect again")
	errStalled  = domain.Errorf(domain.CodeLimitExceeded, "the client reads too slowly (stall-timeout)")
	// errLeft ends a connection with no one to tell.
	errLeft = errors.New("the client has left")
)

// lasting is what a server keeps for all that outlasts a request.
type lasting struct {
	pending, connections, subscriptions *fair.Pool
	sockets                             sync.WaitGroup
	// After stop, connections take their leave. After cutOff, they have no time for it.
	stopped, cut context.Context
	stop, cutOff context.CancelFunc
}

func newLasting(limits LiveLimits) *lasting {
	l := &lasting{pending: fair.NewPool(limits.PendingSockets), connections: fair.NewPool(limits.Connections), subscriptions: fair.NewPool(limits.Subscriptions)}
	l.stopped, l.stop = context.WithCancel(context.Background())
	l.cut, l.cutOff = context.WithCancel(context.Background())
	return l
}

// awaitSockets is for when no more can be opened.
func (l *lasting) awaitSockets(ctx context.Context) error {
	closed := make(chan struct{})
	go func() { l.sockets.Wait(); close(closed) }()
	select {
	case <-closed:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// connection is a WebSocket or an event stream whose caller is known.
type connection struct {
	*Server
	// request has the credentials.
	request *http.Request
	account string
	// ended has the reason why nothing more may begin. What has begun still gets its last word out, until the line is cut.
	ended context.Context
	end   context.CancelCauseFunc
	line  context.Context
	cut   context.CancelFunc
	// sending is held from making an event until it is written, so none waits in memory, where no erasure would reach it.
	sending chan struct{}
	// writing is when the write began that is under way.
	writing atomic.Pointer[time.Time]
}

// connect counts a connection, and watches over it until it is cut. That happens when the request's context ends, at the latest.
func (s *Server) connect(r *http.Request, caller access.Caller) (*connection, error) {
	c := &connection{Server: s, request: r, account: accountOf(caller, r), sending: make(chan struct{}, 1)}
	if !s.live.connections.Take(c.account, 1) {
		return nil, domain.Errorf(domain.CodeUnavailable, "too many connections are open (max-connections): try again later")
	}
	s.metrics.Connections.Inc()
	c.line, c.cut = context.WithCancel(r.Context())
	c.ended, c.end = context.WithCancelCause(context.Background())
	go c.watchAccess(caller)
	go func() {
		c.watchWrites()
		c.cut()
		c.end(errLeft)
		s.live.connections.Give(c.account, 1)
		s.metrics.Connections.Dec()
	}()
	return c, nil
}

// watchAccess ends the connection once its request would be refused, or has not been confirmed for some seconds.
func (c *connection) watchAccess(caller access.Caller) {
	for confirmed := time.Now(); ; {
		pause := checkEvery
		if !caller.Expires.IsZero() {
			pause = max(pause, min(time.Until(caller.Expires), verifyEvery))
		}
		select {
		case <-time.After(pause):
		case <-c.ended.Done():
			return
		}
		ctx, cancel := context.WithTimeout(c.ended, live.Patience)
		_, err := c.gate.identify(ctx, c.request)
		cancel()
		if err == nil {
			confirmed = time.Now()
		} else if domain.CodeOf(err) != domain.CodeUnavailable || time.Since(confirmed) > live.Patience {
			c.end(err)
		}
	}
}

// watchWrites ends the connection when the server stops or the client stalls, and returns when it should be cut.
func (c *connection) watchWrites() {
	defer context.AfterFunc(c.live.stopped, func() { c.end(errStopping) })()
	limit := c.config.Live.StallTimeout
	for ticks := time.Tick(min(checkEvery, limit)); ; {
		select {
		case <-ticks:
		case <-c.line.Done():
			return
		case <-c.live.cut.Done():
			return
		}
		switch stalled := time.Since(*cmp.Or(c.writing.Load(), new(time.Now()))); {
		case stalled > limit+transferTimeout, stalled > stoppingStall && c.live.stopped.Err() != nil:
			return
		case stalled > limit:
			c.end(errStalled)
		}
	}
}

// deliver sends an answer in its turn. It reports false if the connection has ended by then, for any reason but a shutdown.
// An answer that has to wait is as stalled as one that is being written: else a slow client could keep slots for hours.
func (c *connection) deliver(send func()) bool {
	defer time.AfterFunc(c.config.Live.StallTimeout, func() { c.end(errStalled) }).Stop()
	select {
	case c.sending <- struct{}{}:
		defer func() { <-c.sending }()
	case <-c.line.Done():
		return false
	}
	if reason := context.Cause(c.ended); reason != nil && !errors.Is(reason, errStopping) {
		return false
	}
	send()
	return true
}

// timed runs a write under watchWrites. Writes must not overlap.
func (c *connection) timed(write func() error) error {
	c.writing.Store(new(time.Now()))
	defer c.writing.Store(nil)
	err := write()
	if err != nil {
		c.cut()
	}
	return err
}
