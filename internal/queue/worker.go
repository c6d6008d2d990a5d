// Package queue runs the durable queue that the stores keep.
//
// A worker claims tasks under a lease, which it renews while it works. It writes their
// results and removes them in one transaction, provided that the lease is still its own
// and that nobody has queued the task again. So a crash or a second worker loses nothing.
// A lease that runs out counts as an attempt, since the task may be what killed its worker.
package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"interlock/store"
)

// Handler does the work of a batch, outside any transaction. The Finish may be nil.
type Handler func(ctx context.Context, batch *Batch) (Finish, error)

// ErrTooLarge is a Handler's answer to a batch that would take too much memory. Each half then runs by itself.
var ErrTooLarge = errors.New("the work is too large")

// Finish turns a handler's results into changes, inside the write that completes its tasks.
// subjects leaves out the tasks whose results are already old.
type Finish func(r store.Reader, subjects []string) (*store.Changes, error)

// Routine says how to run one kind of task.
type Routine struct {
	Kind      store.TaskKind
	BatchSize int
	// Exclusive keeps every other task of the lane from running meanwhile, on any
	// worker. While such a task is due, none of a later routine in the lane begins.
	Exclusive bool
	Handle    Handler
}

// Lane is a group of routines that touch the same data. Lanes run side by side.
type Lane []Routine

// Policy is a worker's timing.
type Policy struct {
	Now func() time.Time
	// Poll is how often an idle worker looks for tasks that another process has queued.
	Poll time.Duration
	// Gather is how many times as long as a batch took its lane then waits, up to Poll, if the batch had room
	// and more was written meanwhile. So a stream of writes makes few batches, and keeps most of the processor.
	Gather int
	// Lease is how long a dead worker's tasks wait. A live one renews them every Renew.
	Lease, Renew time.Duration
	// Backoff is the wait before the first retry; each later one is three times as long.
	Backoff  time.Duration
	Attempts int
	// Rest is Backoff for a task that has used up its Attempts, and LongestRest is where that stops growing.
	Rest, LongestRest time.Duration
}

// wait is how long a task waits after this many attempts.
func (p Policy) wait(attempts int) time.Duration {
	wait, triplings := p.Backoff, attempts-1
	if attempts >= p.Attempts {
		wait, triplings = p.Rest, attempts-p.Attempts
	}
	for ; triplings > 0 && wait < p.LongestRest; triplings-- {
		wait *= 3
	}
	return min(wait, p.LongestRest)
}

// charged counts an attempt that ended at a time against a task, and frees it for the next.
func (p Policy) charged(task store.Task, ended time.Time) store.Task {
	task.Attempts++
	task.Failed, task.Due = task.Attempts >= p.Attempts, ended.Add(p.wait(task.Attempts))
	task.Lease, task.LeasedUntil = "", time.Time{}
	return task
}

// DefaultPolicy resumes a killed worker's tasks within ten seconds, and counts a task as failed after forty.
func DefaultPolicy() Policy {
	return Policy{
		Now: time.Now, Poll: 500 * time.Millisecond, Gather: 8, Lease: 8 * time.Second, Renew: 2 * time.Second,
		Backoff: time.Second, Attempts: 5, Rest: 5 * time.Minute, LongestRest: 24 * time.Hour,
	}
}

// Store is where the queue is kept.
type Store interface {
	store.Writer
	store.TaskReader
}

// Worker runs queued tasks. Any number may share a database.
type Worker struct {
	// Partial says that its lanes have only some of the kinds of task, so Drain must not wait for the others.
	Partial bool

	store  Store
	log    *slog.Logger
	policy Policy
	lanes  []*heldLane
	// alarms holds one for each lane, and last one for Drain.
	alarms []chan struct{}
	// name begins the worker's leases.
	name string
	// trial is held while a suspect runs, so that its crash is not charged to a suspect in another lane.
	trial sync.Mutex
}

// NewWorker makes a worker for the lanes' routines.
func NewWorker(st Store, log *slog.Logger, policy Policy, lanes ...Lane) *Worker {
	w := &Worker{store: st, log: log, policy: policy, name: rand.Text()}
	for _, lane := range lanes {
		w.lanes = append(w.lanes, &heldLane{Lane: lane})
	}
	for range len(lanes) + 1 {
		w.alarms = append(w.alarms, make(chan struct{}, 1))
	}
	return w
}

// Wake makes the worker look for tasks now. It never blocks.
func (w *Worker) Wake() {
	for _, alarm := range w.alarms {
		select {
		case alarm <- struct{}{}:
		default:
		}
	}
}

// Run works until the context ends, and then gives back the tasks that it holds.
func (w *Worker) Run(ctx context.Context) {
	var running sync.WaitGroup
	for i, lane := range w.lanes {
		running.Go(func() { w.runLane(ctx, lane, w.alarms[i]) })
	}
	running.Wait()
}

func (w *Worker) runLane(ctx context.Context, lane *heldLane, alarm <-chan struct{}) {
	healthy, waitingFor := true, ""
	for ctx.Err() == nil {
		started := time.Now()
		outcome, err := w.step(ctx, lane, true)
		if err != nil && healthy && ctx.Err() == nil {
			w.log.WarnContext(ctx, "background tasks are waiting for the store", "error", err)
		}
		if outcome.worked && err == nil {
			waitingFor = w.logWaiting(ctx, waitingFor, outcome.putOff)
		}
		if healthy = err == nil; !healthy {
			_ = store.Pause(ctx, w.policy.Poll) // the loop sees the context's end
		} else if !outcome.worked {
			sleep(ctx, w.policy.Poll, alarm)
		} else if hasRung(alarm) && outcome.hadRoom {
			_ = store.Pause(ctx, min(time.Duration(w.policy.Gather)*time.Since(started), w.policy.Poll))
		}
	}
}

func hasRung(alarm <-chan struct{}) bool {
	select {
	case <-alarm:
		return true
	default:
		return false
	}
}

// sleep is store.Pause that an alarm also ends.
func sleep(ctx context.Context, duration time.Duration, alarm <-chan struct{}) {
	select {
	case <-ctx.Done():
	case <-alarm:
	case <-time.After(duration):
	}
}

// outcome is what came of looking for work.
type outcome struct {
	worked bool
	// hadRoom says that the batch could have taken more tasks.
	hadRoom bool
	// putOff, unless nil, is why the batch went back to the queue.
	putOff *Later
	// failed counts the tasks that have used up their attempts, and cause is the error of the last.
	failed int
	cause  error
}

func (o *outcome) add(other outcome) {
	if other.failed > 0 {
		o.failed, o.cause = o.failed+other.failed, other.cause
	}
}

func (o *outcome) err() error {
	if o.failed == 0 {
		return nil
	}
	return fmt.Errorf("%d background tasks failed, the last with: %w", o.failed, o.cause)
}
