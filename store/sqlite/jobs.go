package sqlite

import (
	"context"
	"time"

	"interlock/store"
)

const jobColumns = "kind, subject, revision, due, attempts, failed, lease, leased_until"

func scanJob(r *row) store.Job {
	return store.Job{
		JobID:    store.JobID{Kind: store.JobKind(r.text()), Subject: r.text()},
		Revision: r.int64(), Due: r.millis(), Attempts: r.int(), Failed: r.bool(), Lease: r.text(), LeasedUntil: r.millis(),
	}
}

func (r *row) millis() time.Time {
	if millis, ok := column[int64](r); ok {
		return time.UnixMilli(millis).UTC()
	}
	return time.Time{}
}

func (r reader) Jobs(ctx context.Context, ids []store.JobID) ([]*store.Job, error) {
	const text = "SELECT k.key, " + jobColumns + " FROM json_each(?1) k CROSS JOIN job ON kind = k.value ->> 'Kind' AND subject = k.value ->> 'Subject'"
	return onePerKey(ctx, r, len(ids), statement{"jobs", text, args(list(ids))}, func(row *row) *store.Job { return new(scanJob(row)) })
}

func (r reader) DueJobs(ctx context.Context, kind store.JobKind, now time.Time, limit int) ([]store.Job, error) {
	const text = "SELECT " + jobColumns + ` FROM job INDEXED BY job_by_due
		WHERE failed IN (0, 1) AND kind = ?1 AND due <= ?2 AND coalesce(leased_until, ?2) <= ?2 ORDER BY failed, due, subject LIMIT ?3 + 0`
	return all(ctx, r, statement{"due-jobs", text, args(string(kind), now.UnixMilli(), limit)}, scanJob)
}

func (r reader) LeasedKinds(ctx context.Context, now time.Time) ([]store.JobKind, error) {
	const text = "SELECT DISTINCT kind FROM job INDEXED BY job_by_lease WHERE leased_until > ?1 ORDER BY kind"
	return all(ctx, r, statement{"leased-kinds", text, args(now.UnixMilli())}, func(row *row) store.JobKind { return store.JobKind(row.text()) })
}

func (r reader) JobCounts(ctx context.Context) (pending, failed int, err error) {
	const text = "SELECT (SELECT count(*) FROM job WHERE failed = 0), (SELECT count(*) FROM job WHERE failed = 1)"
	err = r.query(ctx, statement{name: "job-counts", text: text}, func(row *row) { pending, failed = row.int(), row.int() })
	return pending, failed, err
}

func (w *writer) changeJobs(changes *store.Changes) {
	insert(w, replacing("job", jobColumns), changes.Jobs, func(add adder, job store.Job) {
		var leasedUntil any
		if !job.LeasedUntil.IsZero() {
			leasedUntil = job.LeasedUntil.UnixMilli()
		}
		add(string(job.Kind), job.Subject, job.Revision, job.Due.UnixMilli(), job.Attempts, job.Failed, textOrNull(job.Lease), leasedUntil)
	})
	deletePairs(w, "job", "kind, subject", changes.RemoveJobs, func(id store.JobID) (any, any) { return id.Kind, id.Subject })
	const again = "ON CONFLICT DO UPDATE SET revision = revision + 1, due = excluded.due, attempts = 0, failed = 0"
	insert(w, into("job", jobColumns, again), changes.Enqueue, func(add adder, work store.Work) {
		add(string(work.Kind), work.Subject, 1, work.Due.UnixMilli(), 0, false, nil, nil)
	})
}
