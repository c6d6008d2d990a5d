package jobs

import (
	"context"
	"crypto/rand"
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/store"
)

// suspectAttempts is how many attempts make a job a suspect, which runs alone.
const suspectAttempts = 2

func isSuspect(job store.Job) bool { return job.Attempts >= suspectAttempts }

// batchSize shrinks with a job's attempts. A crash is charged to a whole batch,
// so this finds the job at fault while the others still have attempts left.
func (t *Task) batchSize(job store.Job) int {
	const shrinkage = 16
	switch {
	case isSuspect(job):
		return 1
	case job.Attempts > 0:
		return max(1, t.BatchSize/shrinkage)
	default:
		return t.BatchSize
	}
}

// firstBatch takes as many of the jobs as may run together.
func (t *Task) firstBatch(due []store.Job) []store.Job {
	size := t.BatchSize
	for i, job := range due {
		if size = min(size, t.batchSize(job)); i >= size {
			return due[:i]
		}
	}
	return due
}

// queue is the jobs that a step may take.
type queue struct {
	store.JobReader
	now        time.Time
	withFailed bool
}

func (q queue) due(ctx context.Context, kind store.JobKind, limit int) ([]store.Job, error) {
	due, err := q.DueJobs(ctx, kind, q.now, limit)
	return slices.DeleteFunc(due, func(job store.Job) bool { return job.Failed && !q.withFailed }), err
}

// claim leases the lane's next batch, or else charges the jobs in it that a dead worker has left.
// Both are empty if there is nothing to do now.
func (w *Worker) claim(ctx context.Context, lane Lane, withFailed, withSuspects bool) (batch *Batch, crashed []store.Job, err error) {
	lease := w.name + rand.Text()
	err = w.store.Write(ctx, func(r store.Reader) (*store.Changes, error) {
		batch, crashed = nil, nil
		q := queue{r, w.policy.Now(), withFailed}
		task, _, err := lane.next(ctx, q)
		if task == nil || err != nil {
			return nil, err
		}
		due, err := q.due(ctx, task.Kind, task.BatchSize)
		if err != nil {
			return nil, err
		}
		if crashed = w.chargeAbandoned(due); crashed != nil {
			return &store.Changes{Jobs: crashed}, nil
		}
		if due = task.firstBatch(due); len(due) == 0 || isSuspect(due[0]) && !withSuspects {
			return nil, nil
		}
		for i := range due {
			due[i].Lease, due[i].LeasedUntil = lease, q.now.Add(w.policy.Lease)
		}
		batch = &Batch{worker: w, task: task, jobs: due}
		return &store.Changes{Jobs: due}, nil
	})
	return batch, crashed, err
}

// chargeAbandoned returns the due jobs that still have a lease, with an attempt counted.
// A lease of the worker's own was not ended by a crash, but by an outage of the store.
func (w *Worker) chargeAbandoned(due []store.Job) []store.Job {
	abandoned := slices.DeleteFunc(slices.Clone(due), func(job store.Job) bool { return job.Lease == "" || strings.HasPrefix(job.Lease, w.name) })
	return domain.Map(abandoned, func(job store.Job) store.Job { return w.policy.charged(job, job.LeasedUntil) })
}

// next picks the task to run, with its first job: the first exclusive one that is due, or else the one that has waited longest.
func (l Lane) next(ctx context.Context, q queue) (next *Task, first store.Job, err error) {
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
	conflicts := func(running Task) bool {
		return (running.Exclusive || next.Exclusive) && slices.Contains(leased, running.Kind)
	}
	if err != nil || slices.ContainsFunc(l, conflicts) {
		return nil, first, err
	}
	return next, first, nil
}
