package jobs

import (
	"context"
	"crypto/rand"
	"slices"
	"time"

	"interlock/store"
)

// claim leases the lane's next batch; nil if there is nothing to do now.
func (w *Worker) claim(ctx context.Context, lane Lane) (*Batch, error) {
	// Looking first keeps an idle worker from taking the writers' turn.
	if task, err := lane.next(ctx, w.store, w.policy.Now()); task == nil || err != nil {
		return nil, err
	}
	var batch *Batch
	lease := rand.Text()
	err := w.store.Write(ctx, func(r store.Reader) (*store.Changes, error) {
		batch = nil
		now := w.policy.Now()
		task, err := lane.next(ctx, r, now)
		if task == nil || err != nil {
			return nil, err
		}
		due, err := r.DueJobs(ctx, task.Kind, now, task.BatchSize)
		if err != nil {
			return nil, err
		}
		for i := range due {
			due[i].Lease, due[i].LeasedUntil = lease, now.Add(w.policy.Lease)
		}
		batch = &Batch{worker: w, task: task, jobs: due}
		return &store.Changes{Jobs: due}, nil
	})
	return batch, err
}

// next picks the task to run: the first exclusive one that is due, or else the one that has waited longest.
func (l Lane) next(ctx context.Context, r store.JobReader, now time.Time) (*Task, error) {
	var next *Task
	var earliest time.Time
	for i := range l {
		due, err := r.DueJobs(ctx, l[i].Kind, now, 1)
		if err != nil {
			return nil, err
		}
		if len(due) == 0 {
			continue
		}
		if l[i].Exclusive || next == nil || due[0].Due.Before(earliest) {
			next, earliest = &l[i], due[0].Due
		}
		if next.Exclusive {
			break
		}
	}
	if next == nil {
		return nil, nil
	}
	leased, err := r.LeasedKinds(ctx, now)
	conflicts := func(running Task) bool {
		return (running.Exclusive || next.Exclusive) && slices.Contains(leased, running.Kind)
	}
	if err != nil || slices.ContainsFunc(l, conflicts) {
		return nil, err
	}
	return next, nil
}
