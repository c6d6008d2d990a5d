package projection

import (
	"context"
	"sync/atomic"
	"time"

	"interlock/store"
)

// round is one look at the journal, with the catching up that it calls for. All who ask before it begins share it.
type round struct {
	done chan struct{}
	// current is the copy as of then, or nil. It is set before done is closed.
	current *held
}

func newRound() *round { return &round{done: make(chan struct{})} }

// caughtUp gives a copy that has every write which was acknowledged before the call, or before its Operation began; or else nil.
func (s *Store) caughtUp(ctx context.Context) *held {
	// In this order, a copy that is lost in between still ends the round.
	next, current := s.next.Load(), s.current.Load()
	op := operationOf(ctx)
	age, checked := op.checked()
	switch {
	case current == nil:
		return nil
	case checked:
		return s.current.Load() // which is no older than what was checked
	case s.isOverdue():
		return nil
	}
	select {
	case s.wake <- struct{}{}:
	default:
	}
	tired := time.NewTimer(s.patience)
	defer tired.Stop()
	select {
	case <-next.done:
		if next.current != nil {
			op.check(age)
		}
		return next.current
	case <-tired.C:
	case <-ctx.Done():
	}
	return nil
}

// isOverdue reports whether the round under way has outlasted a read's patience.
func (s *Store) isOverdue() bool {
	began := s.roundBegan.Load()
	return began != nil && time.Since(*began) > s.patience
}

// operation knows whether its reads have seen anything that the copy may lack. A nil one always may have.
type operation struct {
	// age counts its statements and writes, and checkedAt is one more than that was before its last round.
	age, checkedAt atomic.Int64
}

type operationKey struct{}

// Operation lets the reads under a context share one round, for as long as none of them has asked the store, whose answer may be newer.
// It must not outlast a request, or an event of a subscription.
func Operation(ctx context.Context) context.Context {
	op := new(operation)
	return store.Observe(context.WithValue(ctx, operationKey{}, op), store.Observer{Ran: func(context.Context, store.Statement) { op.outdate() }})
}

func operationOf(ctx context.Context) *operation {
	op, _ := ctx.Value(operationKey{}).(*operation)
	return op
}

func (o *operation) outdate() {
	if o != nil {
		o.age.Add(1)
	}
}

func (o *operation) checked() (age int64, still bool) {
	if o == nil {
		return 0, false
	}
	age = o.age.Load()
	return age, o.checkedAt.Load() == age+1
}

func (o *operation) check(age int64) {
	if o != nil {
		o.checkedAt.Store(age + 1)
	}
}
