package sqlite

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"interlock/store"
)

// backgroundConnections are in the read pool for work that takes no turns.
const backgroundConnections = 2

// readConnections is twice the cores, so that one caller's half can use them all.
func readConnections() int { return min(max(6, 2*runtime.GOMAXPROCS(0)), 32) }

// pool lends connections, and opens them as needed. The one last returned goes
// out first, so that a quiet server fills few page caches.
type pool struct {
	open func(context.Context) (*conn, error)
	// lent holds a token for each connection in use.
	lent chan struct{}
	// closed is done when the store is.
	closed <-chan struct{}

	mu   sync.Mutex
	idle []*conn
}

func newPool(life context.Context, size int, path string, pragmas ...string) *pool {
	return &pool{
		open:   func(ctx context.Context) (*conn, error) { return connect(ctx, path, pragmas...) },
		lent:   make(chan struct{}, size),
		closed: life.Done(),
	}
}

// use lends a connection for the length of a call.
func (p *pool) use(ctx context.Context, work func(*conn) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	select {
	case p.lent <- struct{}{}:
		defer func() { <-p.lent }()
	case <-p.closed:
		return store.ErrClosed
	case <-ctx.Done():
		return ctx.Err()
	}
	c, err := p.take(ctx)
	if err != nil {
		return err
	}
	defer p.put(c)
	return work(c)
}

// view is use within one read transaction.
func (p *pool) view(ctx context.Context, work func(*conn) error) error {
	return p.use(ctx, func(c *conn) error {
		defer c.rollback(ctx)
		if err := c.command(context.WithoutCancel(ctx), "begin", "BEGIN"); err != nil {
			return err
		}
		return work(c)
	})
}

func (p *pool) take(ctx context.Context) (*conn, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.idle) - 1
	if last < 0 {
		return p.open(ctx)
	}
	c := p.idle[last]
	p.idle = p.idle[:last]
	return c, nil
}

func (p *pool) put(c *conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle = append(p.idle, c)
}

// close waits for the connections in use, and keeps their tokens.
func (p *pool) close() (err error) {
	for range cap(p.lent) {
		p.lent <- struct{}{}
	}
	for _, c := range p.idle {
		err = errors.Join(err, c.close())
	}
	return err
}

// pinned lends the one connection of a write or a snapshot, which is in a transaction already.
type pinned struct {
	mu   sync.Mutex
	conn *conn
}

func (p *pinned) use(_ context.Context, work func(*conn) error) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return work(p.conn)
}

func (p *pinned) view(ctx context.Context, work func(*conn) error) error { return p.use(ctx, work) }
