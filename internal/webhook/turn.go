package webhook

import (
	"context"
	"math/rand/v2"
	"sync"
	"time"

	"interlock/internal/feed"
	"interlock/store"
)

// A shutdown waits so long for an answer, and then for the store. After that, the leases simply run out.
const (
	answerGrace = time.Second
	storeGrace  = 2 * time.Second
)

// turn is one sender's time under a webhook's lease.
type turn struct {
	*Sender
	hook *Hook

	mu sync.Mutex
	// state is stored with each renewal, so that a backlog does not cost a write for each message.
	state progress
}

// takeTurn sends until nothing is waiting or an attempt fails, and returns a cursor with nothing left to send before it.
func (s *Sender) takeTurn(ctx context.Context, hook *Hook, from feed.Cursor) feed.Cursor {
	t := &turn{Sender: s, hook: hook}
	claimed, err := update(ctx, s.store, []*Hook{hook}, func(_ *Hook, p *progress) bool {
		if !p.openTo(s.name) {
			return false
		}
		p.Cursor, p.Holder, p.Until = later(p.Cursor, from), s.name, time.Now().Add(s.policy.Lease)
		t.state = *p
		return true
	})
	if claimed {
		err = t.run(ctx)
		from = t.snapshot().Cursor
	}
	if err != nil && ctx.Err() == nil {
		s.log.WarnContext(ctx, "a webhook is waiting for the store", "webhook", hook.Name, "error", err)
		_ = store.Pause(ctx, s.policy.Lease) // the turn ends either way
	}
	return from
}

func (t *turn) run(ctx context.Context) error {
	sending, stop := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		defer stop()
		for store.Pause(sending, t.policy.Renew) == nil {
			if held, err := t.keep(sending, t.policy.Lease); !held && err == nil {
				return
			}
		}
	})
	err := t.send(sending)
	if sending.Err() != nil {
		err = nil
	}
	stop()
	renewing.Wait()
	parting, cancel := outlast(ctx, storeGrace)
	defer cancel()
	if _, err := t.keep(parting, 0); err != nil {
		return err
	}
	return err
}

// keep stores the state with a lease of this length, or with none, unless the webhook is removed or another sender has taken over.
func (t *turn) keep(ctx context.Context, lease time.Duration) (held bool, err error) {
	var until time.Time
	held, err = update(ctx, t.store, []*Hook{t.hook}, func(_ *Hook, p *progress) bool {
		if p.Holder != t.name {
			return false
		}
		if *p = t.snapshot(); lease > 0 {
			until = time.Now().Add(lease)
		} else {
			p.Holder = ""
		}
		p.Until = until
		return true
	})
	if held {
		t.note(func(p *progress) { p.Until = until })
	}
	return held, err
}

func (t *turn) snapshot() progress {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.state
}

func (t *turn) note(edit func(*progress)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	edit(&t.state)
}

// send stays a while after the last message, so that a trickle of changes does not cost two writes for each.
func (t *turn) send(ctx context.Context) error {
	// An attempt that is cut off is made again, and a chat would show both.
	answering, cancel := outlast(ctx, answerGrace)
	defer cancel()
	box := &outbox{hook: t.hook, from: t.store, at: t.snapshot().Cursor}
	for last := time.Now(); ctx.Err() == nil; {
		m, err := box.next(ctx)
		switch {
		case err != nil:
			return err
		case time.Now().After(t.snapshot().Until):
			return nil // the lease could not be renewed in time, and may be another's
		case m == nil:
			if t.reach(ctx, box.at); time.Since(last) >= t.policy.Renew/2 {
				return nil
			}
			_ = store.Pause(ctx, t.policy.Poll/2) // the loop sees the context's end
			continue
		}
		if refused := t.post(answering, t.hook, m); refused != nil {
			if answering.Err() == nil {
				err = box.closeUp(ctx)
				t.fail(ctx, box.at, refused)
			}
			return err
		}
		box.pass(m.cursor)
		t.reach(ctx, box.at)
		last = time.Now()
	}
	return nil
}

func (t *turn) reach(ctx context.Context, cursor feed.Cursor) {
	t.note(func(p *progress) {
		if p.Attempts > 0 {
			t.log.InfoContext(ctx, "a webhook is past the message that failed", "webhook", t.hook.Name)
		}
		p.Cursor, p.Attempts, p.Due = cursor, 0, time.Time{}
	})
}

func (t *turn) fail(ctx context.Context, cursor feed.Cursor, refused *refusal) {
	t.note(func(p *progress) {
		now := time.Now().UTC()
		p.Cursor, p.Attempts, p.Failure, p.Gone = cursor, p.Attempts+1, Failure{now, refused.reason}, refused.gone
		p.Due = now.Add(max(t.policy.wait(p.Attempts), refused.wait))
		news := "a webhook failed, and will be tried again"
		if p.Gone {
			news = "a webhook is stopped, since its receiver wants no more"
		}
		t.log.WarnContext(ctx, news, "webhook", t.hook.Name, "receiver", t.hook.Receiver(), "reason", refused.reason, "attempts", p.Attempts)
	})
}

// wait is how long a webhook waits after this many failures. Up to a fifth is added by chance, so that a receiver's webhooks drift apart.
func (p Policy) wait(attempts int) time.Duration {
	wait := p.Backoff
	for ; attempts > 1 && wait < p.LongestWait; attempts-- {
		wait *= 2
	}
	wait = min(wait, p.LongestWait)
	return wait + rand.N(wait/5+1)
}

// outlast gives a context that ends some time after another.
func outlast(ctx context.Context, grace time.Duration) (context.Context, context.CancelFunc) {
	longer, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace, cancel) })
	return longer, func() {
		stop()
		cancel()
	}
}
