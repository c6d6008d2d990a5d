package jobs

import (
	"context"
	"errors"
	"time"

	"interlock/domain"
	"interlock/store"
)

var (
	errLeaseLost = errors.New("another worker has taken over the job")
	errOvertaken = errors.New("the job has been queued again")
)

// Batch is jobs of one kind that a worker has claimed.
type Batch struct {
	worker *Worker
	task   *Task
	// jobs are as they were claimed.
	jobs []store.Job
}

// Subjects returns what the jobs are about.
func (b *Batch) Subjects() []string {
	return domain.Map(b.jobs, func(job store.Job) string { return job.Subject })
}

// Load writes part of a long job's results, unless another worker has taken the job over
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
		case len(current)+len(old) < len(b.jobs):
			return nil, errLeaseLost
		case len(current) == 0:
			return nil, errOvertaken
		}
		changes, err := plan(r)
		if changes != nil {
			changes.Jobs = b.renewed(append(current, old...))
		}
		return changes, err
	}
}

// held reads the jobs that are still under the batch's lease. The old ones have been queued again since the claim.
func (b *Batch) held(ctx context.Context, r store.JobReader) (current, old []store.Job, err error) {
	stored, err := r.Jobs(ctx, domain.Map(b.jobs, idOf))
	if err != nil {
		return nil, nil, err
	}
	for i, job := range stored {
		switch claimed := b.jobs[i]; {
		case job == nil || job.Lease != claimed.Lease:
		case job.Revision == claimed.Revision:
			current = append(current, *job)
		default:
			old = append(old, *job)
		}
	}
	return current, old, nil
}

func idOf(job store.Job) store.JobID { return job.JobID }

// update changes the jobs that the batch still holds.
func (b *Batch) update(ctx context.Context, plan func(r store.Reader, current, old []store.Job) (*store.Changes, error)) error {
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
	return b.update(ctx, func(_ store.Reader, current, old []store.Job) (*store.Changes, error) {
		return &store.Changes{Jobs: b.renewed(append(current, old...))}, nil
	})
}

func (b *Batch) renewed(jobs []store.Job) []store.Job {
	policy := b.worker.policy
	for i := range jobs {
		jobs[i].LeasedUntil = policy.Now().Add(policy.Lease)
	}
	return jobs
}

// release gives the jobs back, at no cost to their attempts.
func (b *Batch) release(ctx context.Context) error {
	return b.update(ctx, func(_ store.Reader, current, old []store.Job) (*store.Changes, error) {
		return &store.Changes{Jobs: released(append(current, old...))}, nil
	})
}

func released(jobs []store.Job) []store.Job {
	for i := range jobs {
		jobs[i].Lease, jobs[i].LeasedUntil = "", time.Time{}
	}
	return jobs
}

// complete writes the results of the current jobs and removes them. The old ones run again.
func (b *Batch) complete(ctx context.Context, finish Finish) error {
	return b.update(ctx, func(r store.Reader, current, old []store.Job) (changes *store.Changes, err error) {
		defer catch(&err)
		if finish != nil && len(current) > 0 {
			changes, err = finish(r, (&Batch{jobs: current}).Subjects())
		}
		if changes == nil {
			changes = &store.Changes{}
		}
		changes.RemoveJobs, changes.Jobs = domain.Map(current, idOf), released(old)
		return changes, err
	})
}

// retry counts an attempt against each current job, and returns those.
func (b *Batch) retry(ctx context.Context) (charged []store.Job, err error) {
	policy := b.worker.policy
	err = b.update(ctx, func(_ store.Reader, current, old []store.Job) (*store.Changes, error) {
		charged = domain.Map(current, func(job store.Job) store.Job { return policy.charged(job, policy.Now()) })
		return &store.Changes{Jobs: append(released(old), charged...)}, nil
	})
	return charged, err
}
