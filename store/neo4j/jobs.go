package neo4j

import (
	"context"
	"slices"
	"time"

	"interlock/domain"
	"interlock/store"
)

func jobKey(id store.JobID) string { return string(id.Kind) + ":" + id.Subject }

const jobColumns = `[owner.kind, owner.subject, owner.revision, owner.due, owner.attempts, owner.failed, owner.lease, owner.leasedUntil]`

func decodeJob(row list) *store.Job {
	return &store.Job{
		JobID:    store.JobID{Kind: store.JobKind(row.text(0)), Subject: row.text(1)},
		Revision: at[int64](row, 2), Due: row.millis(3), Attempts: row.whole(4), Failed: row.flag(5),
		Lease: row.text(6), LeasedUntil: row.millis(7),
	}
}

// Jobs implements store.JobReader.
func (s *Store) Jobs(ctx context.Context, ids []store.JobID) ([]*store.Job, error) {
	return each(ctx, s, "jobs", keyed("Job", domain.Map(ids, jobKey)), jobColumns, nil, orNil(decodeJob))
}

// DueJobs implements store.JobReader. Ordering by all of the index's properties lets it stop at the limit.
func (s *Store) DueJobs(ctx context.Context, kind store.JobKind, now time.Time, limit int) ([]store.Job, error) {
	rows, err := s.read(ctx, statement{name: "due jobs", params: params{"kind": string(kind), "now": now.UnixMilli(), "limit": limit}, cypher: `
UNWIND [false, true] AS failed
CALL (failed) {
  MATCH (owner:Job) USING INDEX SEEK owner:Job(kind, failed, due)
  WHERE owner.kind = $kind AND owner.failed = failed AND owner.due <= $now AND owner.leasedUntil <= $now
  RETURN owner ORDER BY owner.kind, owner.failed, owner.due LIMIT $limit
}
WITH owner LIMIT $limit
RETURN collect(` + jobColumns + `)`})
	return decodeAll(rows, func(row list) store.Job { return *decodeJob(row) }), err
}

// LeasedKinds implements store.JobReader.
func (s *Store) LeasedKinds(ctx context.Context, now time.Time) ([]store.JobKind, error) {
	rows, err := s.read(ctx, statement{name: "leased kinds", params: params{"now": now.UnixMilli()}, cypher: `
MATCH (n:Job) USING INDEX SEEK n:Job(leasedUntil) WHERE n.leasedUntil > $now
WITH DISTINCT n.kind AS kind ORDER BY kind
RETURN collect(kind)`})
	return mapList(rows, func(rows list, i int) store.JobKind { return store.JobKind(rows.text(i)) }), err
}

// JobCounts implements store.JobReader.
func (s *Store) JobCounts(ctx context.Context) (pending, failed int, err error) {
	row, err := s.read(ctx, statement{name: "job counts", cypher: `
MATCH (:Job) WITH count(*) AS jobs
RETURN [jobs, COUNT { MATCH (n:Job) USING INDEX SEEK n:Job(failed) WHERE n.failed = true }]`})
	if err != nil {
		return 0, 0, err
	}
	return max(0, row.whole(0)-row.whole(1)), row.whole(1), nil
}

// queueSteps divides the changes to the queue around the rest of a write: new
// work is recorded before its cause, and finished work is struck off after its result.
func queueSteps(c *store.Changes) (before, after []step) {
	enqueued := make(map[store.JobID]bool, len(c.Enqueue))
	for _, work := range c.Enqueue {
		enqueued[work.JobID] = true
	}
	updates := func(requeued bool) []step {
		jobs := slices.DeleteFunc(slices.Clone(c.Jobs), func(job store.Job) bool { return enqueued[job.JobID] != requeued })
		removed := slices.DeleteFunc(slices.Clone(c.RemoveJobs), func(id store.JobID) bool { return enqueued[id] != requeued })
		return []step{
			putNodes("Job", domain.Map(jobs, jobRow)),
			{"remove jobs", `MATCH (n:Job {key: row[0]}) DELETE n`, serially, keyRows(domain.Map(removed, jobKey))},
		}
	}
	return append(updates(true), step{"enqueue", enqueue, byNode, domain.Map(c.Enqueue, workRow)}), updates(false)
}

const enqueue = `MERGE (n:Job {key: row[0]})
ON CREATE SET n.revision = 1, n.leasedUntil = row[2]
ON MATCH SET n.revision = n.revision + 1
SET n += row[1]`

func workProperties(work store.Work) params {
	return params{"kind": string(work.Kind), "subject": work.Subject, "due": work.Due.UnixMilli(), "attempts": 0, "failed": false}
}

func workRow(work store.Work) row {
	return nodeRow(jobKey(work.JobID), workProperties(work), time.Time{}.UnixMilli())
}

func jobRow(job store.Job) row {
	return nodeRow(jobKey(job.JobID), merged(workProperties(store.Work{JobID: job.JobID, Due: job.Due}), params{
		"revision": job.Revision, "attempts": job.Attempts, "failed": job.Failed, "lease": orNull(job.Lease), "leasedUntil": job.LeasedUntil.UnixMilli(),
	}))
}
