package neo4j

import (
	"context"
	"time"

	"interlock/domain"
	"interlock/store"
)

func taskKey(id store.TaskID) string { return string(id.Kind) + ":" + id.Subject }

const taskColumns = `[owner.kind, owner.subject, owner.revision, owner.due, owner.attempts, owner.failed, owner.lease, owner.leasedUntil]`

func decodeTask(row list) *store.Task {
	return &store.Task{
		TaskID:   store.TaskID{Kind: store.TaskKind(row.text(0)), Subject: row.text(1)},
		Revision: at[int64](row, 2), Due: row.millis(3), Attempts: row.whole(4), Failed: row.flag(5),
		Lease: row.text(6), LeasedUntil: row.millis(7),
	}
}

// Tasks implements store.TaskReader.
func (s *Store) Tasks(ctx context.Context, ids []store.TaskID) ([]*store.Task, error) {
	return each(ctx, s, "tasks", keyed("Job", domain.Map(ids, taskKey)), taskColumns, nil, orNil(decodeTask))
}

// DueTasks implements store.TaskReader. Ordering by all of the index's properties lets it stop at the limit.
func (s *Store) DueTasks(ctx context.Context, kind store.TaskKind, now time.Time, limit int) ([]store.Task, error) {
	rows, err := s.read(ctx, statement{name: "due tasks", params: params{"kind": string(kind), "now": now.UnixMilli(), "limit": limit}, cypher: `
UNWIND [false, true] AS failed
CALL (failed) {
  MATCH (owner:Job) USING INDEX SEEK owner:Job(kind, failed, due)
  WHERE owner.kind = $kind AND owner.failed = failed AND owner.due <= $now AND owner.leasedUntil <= $now
  RETURN owner ORDER BY owner.kind, owner.failed, owner.due LIMIT $limit
}
WITH owner LIMIT $limit
RETURN collect(` + taskColumns + `)`})
	return decodeAll(rows, func(row list) store.Task { return *decodeTask(row) }), err
}

// LeasedKinds implements store.TaskReader.
func (s *Store) LeasedKinds(ctx context.Context, now time.Time) ([]store.TaskKind, error) {
	rows, err := s.read(ctx, statement{name: "leased kinds", params: params{"now": now.UnixMilli()}, cypher: `
MATCH (n:Job) USING INDEX SEEK n:Job(leasedUntil) WHERE n.leasedUntil > $now
WITH DISTINCT n.kind AS kind ORDER BY kind
RETURN collect(kind)`})
	return mapList(rows, func(rows list, i int) store.TaskKind { return store.TaskKind(rows.text(i)) }), err
}

// TaskCounts implements store.TaskReader.
func (s *Store) TaskCounts(ctx context.Context) (pending, failed int, err error) {
	row, err := s.read(ctx, statement{name: "task counts", cypher: `
MATCH (:Job) WITH count(*) AS tasks
RETURN [tasks, COUNT { MATCH (n:Job) USING INDEX SEEK n:Job(failed) WHERE n.failed = true }]`})
	if err != nil {
		return 0, 0, err
	}
	return max(0, row.whole(0)-row.whole(1)), row.whole(1), nil
}

// queueSteps divides the changes to the queue around the rest of a write: new
// work is recorded before its cause, and finished work is struck off after its result.
func queueSteps(c *store.Changes) (before, after []step) {
	enqueued := make(map[store.TaskID]bool, len(c.Enqueue))
	for _, work := range c.Enqueue {
		enqueued[work.TaskID] = true
	}
	updates := func(requeued bool) []step {
		tasks := those(c.Tasks, func(task store.Task) bool { return enqueued[task.TaskID] == requeued })
		removed := those(c.RemoveTasks, func(id store.TaskID) bool { return enqueued[id] == requeued })
		return []step{
			putNodes("Job", domain.Map(tasks, taskRow)),
			removeNodes("Job", keyRows(domain.Map(removed, taskKey))),
		}
	}
	return append(updates(true), enqueueStep(c.Enqueue...)), updates(false)
}

func enqueueStep(work ...store.Work) step {
	return step{"enqueue", enqueue, byNode, domain.Map(work, workRow)}
}

const enqueue = `MERGE (n:Job {key: row[0]})
ON CREATE SET n.revision = 1, n.leasedUntil = row[2]
ON MATCH SET n.revision = n.revision + 1
SET n += row[1]`

func workProperties(work store.Work) params {
	return params{"kind": string(work.Kind), "subject": work.Subject, "due": work.Due.UnixMilli(), "attempts": 0, "failed": false}
}

func workRow(work store.Work) row {
	return nodeRow(taskKey(work.TaskID), workProperties(work), time.Time{}.UnixMilli())
}

func taskRow(task store.Task) row {
	return nodeRow(taskKey(task.TaskID), merged(workProperties(store.Work{TaskID: task.TaskID, Due: task.Due}), params{
		"revision": task.Revision, "attempts": task.Attempts, "failed": task.Failed, "lease": orNull(task.Lease), "leasedUntil": task.LeasedUntil.UnixMilli(),
	}))
}
