package queue

import (
	"context"
	"sync"
	"time"
)

// Later is a Handler's answer when something outside is away, through no fault of the tasks. They go back to
// the queue at no cost to their attempts, and stay due for any worker that is better placed. This worker
// leaves their whole lane alone for Wait, so that its order holds and further tasks cost nothing.
type Later struct {
	Cause error
	Wait  time.Duration
}

func (l *Later) Error() string { return l.Cause.Error() }

func (l *Later) Unwrap() error { return l.Cause }

// heldLane is a lane with the time until which this worker leaves it alone. Run and Drain share it.
type heldLane struct {
	Lane
	mu    sync.Mutex
	until time.Time
}

func (l *heldLane) hold(until time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.until = until
}

func (l *heldLane) heldAt(now time.Time) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return now.Before(l.until)
}

// logWaiting speaks only when the reason why a lane waits has changed, and returns that; "" for none.
func (w *Worker) logWaiting(ctx context.Context, before string, putOff *Later) (reason string) {
	if putOff != nil {
		reason = putOff.Error()
	}
	switch reason {
	case before:
	case "":
		w.log.InfoContext(ctx, "the background tasks that waited are running again")
	default:
		w.log.WarnContext(ctx, "some background tasks are waiting", "error", reason)
	}
	return reason
}
