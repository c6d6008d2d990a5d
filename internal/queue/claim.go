package queue

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/store"
)

// suspectAttempts is how many attempts make a task a suspect, which runs alone.
const suspectAttempts = 2

func isSuspect(task store.Task) bool { return task.Attempts >= suspectAttempts }

// batchSize shrinks with a task's attempts. A crash is charged to a whole batch,
// so this finds the task at fault while the others still have attempts left.
func (t *Routine) batchSize(task store.Task) int {
	const shrinkage = 16
	switch {
	case isSuspect(task):
		return 1
	case task.Attempts > 0:
		return max(1, t.BatchSize/shrinkage)
	default:
		return t.BatchSize
	}
}

// firstBatch takes as many of the tasks as may run together.
func (t *Routine) firstBatch(due []store.Task) []store.Task {
	size := t.BatchSize
	for i, task := range due {
		if size = min(size, t.batchSize(task)); i >= size {
			return due[:i]
		}
	}
	return due
}

// backlog is the tasks that a step may take.
type backlog struct {
	store.TaskReader
	now        time.Time
	withFailed bool
}

func (q backlog) due(ctx context.Context, kind store.TaskKind, limit int) ([]store.Task, error) {
	due, err := q.DueTasks(ctx, kind, q.now, limit)
	return slices.DeleteFunc(due, func(task store.Task) bool { return task.Failed && !q.withFailed }), err
}

// claim leases the lane's next batch, or else charges the tasks in it that a dead worker has left.
// Both are empty if there is nothing to do now.
func (w *Worker) claim(ctx context.Context, lane Lane, withFailed, withSuspects bool) (batch *Batch, crashed []store.Task, err error) {
	lease := w.name + rand.Text()
	err = w.store.Write(ctx, func(r store.Reader) (*store.Changes, error) {
		batch, crashed = nil, nil
		q := backlog{r, w.policy.Now(), withFailed}
		routine, _, err := lane.next(ctx, q)
		if routine == nil || err != nil {
			return nil, err
		}
		due, err := q.due(ctx, routine.Kind, routine.BatchSize)
		if err != nil {
			return nil, err
		}
		if crashed = w.chargeAbandoned(due); crashed != nil {
			return &store.Changes{Tasks: crashed}, nil
		}
		if due = routine.firstBatch(due); len(due) == 0 || isSuspect(due[0]) && !withSuspects {
			return nil, nil
		}
		for i := range due {
			due[i].Lease, due[i].LeasedUntil = lease, q.now.Add(w.policy.Lease)
		}
		batch = &Batch{worker: w, routine: routine, tasks: due}
		return &store.Changes{Tasks: due}, nil
	})
	return batch, crashed, err
}

// chargeAbandoned returns the due tasks that still have a lease, with an attempt counted.
// A lease of the worker's own was not ended by a crash, but by an outage of the store.
func (w *Worker) chargeAbandoned(due []store.Task) []store.Task {
	abandoned := slices.DeleteFunc(slices.Clone(due), func(task store.Task) bool { return task.Lease == "" || strings.HasPrefix(task.Lease, w.name) })
	return domain.Map(abandoned, func(task store.Task) store.Task { return w.policy.charged(task, task.LeasedUntil) })
}

// next picks the routine to run, with its first task: the first exclusive one that is due, or else the one that has waited longest.
func (l Lane) next(ctx context.Context, q backlog) (next *Routine, first store.Task, err error) {
	for i := range l {
		due, err := q.due(ctx, l[i].Kind, 1)
		if err != nil {
			return nil, first, err
		}
		if len(due) == 0 {
			continue
		}
		if l[i].Exclusive || next == nil || due[0].Due.Before(first.Due) {
			next, first = &l[i], due[0]
		}
		if next.Exclusive {
			break
		}
	}
	if next == nil {
		return nil, first, nil
	}
	leased, err := q.LeasedKinds(ctx, q.now)
	conflicts := func(running Routine) bool {
		return (running.Exclusive || next.Exclusive) && slices.Contains(leased, running.Kind)
	}
	if err != nil || slices.ContainsFunc(l, conflicts) {
		return nil, first, err
	}
	return next, first, nil
}
