package queue

import (
	"context"
	"errors"
	"time"

	"interlock/domain"
	"interlock/store"
)

var (
	errLeaseLost = errors.New("another worker has taken over the task")
	errOvertaken = errors.New("the task has been queued again")
)

// Batch is tasks of one kind that a worker has claimed.
type Batch struct {
	worker  *Worker
	routine *Routine
	// tasks are as they were claimed.
	tasks []store.Task
}

// Subjects returns what the tasks are about.
func (b *Batch) Subjects() []string {
	return domain.Map(b.tasks, func(task store.Task) string { return task.Subject })
}

// Load writes part of a long task's results, unless another worker has taken the task over
// or it has been queued again. It also renews the lease, which has to wait for every such write.
func (b *Batch) Load(ctx context.Context, plan store.Plan) error {
	return b.worker.store.Load(ctx, b.guarded(ctx, plan))
}

// Write is Load in one transaction.
func (b *Batch) Write(ctx context.Context, plan store.Plan) error {
	return b.worker.store.Write(ctx, b.guarded(ctx, plan))
}

func (b *Batch) guarded(ctx context.Context, plan store.Plan) store.Plan {
	return func(r store.Reader) (*store.Changes, error) {
		current, old, err := b.held(ctx, r)
		switch {
		case err != nil:
			return nil, err
		case len(current)+len(old) < len(b.tasks):
			return nil, errLeaseLost
		case len(current) == 0:
			return nil, errOvertaken
		}
		changes, err := plan(r)
		if changes != nil {
			changes.Tasks = b.renewed(append(current, old...))
		}
		return changes, err
	}
}

// held reads the tasks that are still under the batch's lease. The old ones have been queued again since the claim.
func (b *Batch) held(ctx context.Context, r store.TaskReader) (current, old []store.Task, err error) {
	stored, err := r.Tasks(ctx, domain.Map(b.tasks, idOf))
	if err != nil {
		return nil, nil, err
	}
	for i, task := range stored {
		switch claimed := b.tasks[i]; {
		case task == nil || task.Lease != claimed.Lease:
		case task.Revision == claimed.Revision:
			current = append(current, *task)
		default:
			old = append(old, *task)
		}
	}
	return current, old, nil
}

func idOf(task store.Task) store.TaskID { return task.TaskID }

// update changes the tasks that the batch still holds.
func (b *Batch) update(ctx context.Context, plan func(r store.Reader, current, old []store.Task) (*store.Changes, error)) error {
	return b.worker.store.Write(ctx, func(r store.Reader) (*store.Changes, error) {
		current, old, err := b.held(ctx, r)
		if err != nil {
			return nil, err
		}
		if len(current)+len(old) == 0 {
			return nil, errLeaseLost
		}
		return plan(r, current, old)
	})
}

func (b *Batch) renew(ctx context.Context) error {
	return b.update(ctx, func(_ store.Reader, current, old []store.Task) (*store.Changes, error) {
		return &store.Changes{Tasks: b.renewed(append(current, old...))}, nil
	})
}

func (b *Batch) renewed(tasks []store.Task) []store.Task {
	policy := b.worker.policy
	for i := range tasks {
		tasks[i].LeasedUntil = policy.Now().Add(policy.Lease)
	}
	return tasks
}

// release gives the tasks back, at no cost to their attempts.
func (b *Batch) release(ctx context.Context) error {
	return b.update(ctx, func(_ store.Reader, current, old []store.Task) (*store.Changes, error) {
		return &store.Changes{Tasks: released(append(current, old...))}, nil
	})
}

func released(tasks []store.Task) []store.Task {
	for i := range tasks {
		tasks[i].Lease, tasks[i].LeasedUntil = "", time.Time{}
	}
	return tasks
}

// complete writes the results of the current tasks and removes them. The old ones run again.
func (b *Batch) complete(ctx context.Context, finish Finish) error {
	return b.update(ctx, func(r store.Reader, current, old []store.Task) (changes *store.Changes, err error) {
		defer catch(&err)
		if finish != nil && len(current) > 0 {
			changes, err = finish(r, (&Batch{tasks: current}).Subjects())
		}
		if changes == nil {
			changes = &store.Changes{}
		}
		changes.RemoveTasks, changes.Tasks = domain.Map(current, idOf), released(old)
		return changes, err
	})
}

// retry counts an attempt against each current task, and returns those.
func (b *Batch) retry(ctx context.Context) (charged []store.Task, err error) {
	policy := b.worker.policy
	err = b.update(ctx, func(_ store.Reader, current, old []store.Task) (*store.Changes, error) {
		charged = domain.Map(current, func(task store.Task) store.Task { return policy.charged(task, policy.Now()) })
		return &store.Changes{Tasks: append(released(old), charged...)}, nil
	})
	return charged, err
}
