package sqlite

import (
	"context"
	"time"

	"interlock/store"
)

const taskColumns = "kind, subject, revision, due, attempts, failed, lease, leased_until"

func scanTask(r *row) store.Task {
	return store.Task{
		TaskID:   store.TaskID{Kind: store.TaskKind(r.text()), Subject: r.text()},
		Revision: r.int64(), Due: r.millis(), Attempts: r.int(), Failed: r.bool(), Lease: r.text(), LeasedUntil: r.millis(),
	}
}

func (r *row) millis() time.Time {
	if millis, ok := column[int64](r); ok {
		return time.UnixMilli(millis).UTC()
	}
	return time.Time{}
}

func (r reader) Tasks(ctx context.Context, ids []store.TaskID) ([]*store.Task, error) {
	const text = "SELECT k.key, " + taskColumns + " FROM json_each(?1) k CROSS JOIN task ON kind = k.value ->> 'Kind' AND subject = k.value ->> 'Subject'"
	return onePerKey(ctx, r, len(ids), statement{"tasks", text, args(list(ids))}, func(row *row) *store.Task { return new(scanTask(row)) })
}

func (r reader) DueTasks(ctx context.Context, kind store.TaskKind, now time.Time, limit int) ([]store.Task, error) {
	const text = "SELECT " + taskColumns + ` FROM task INDEXED BY task_by_due
		WHERE failed IN (0, 1) AND kind = ?1 AND due <= ?2 AND coalesce(leased_until, ?2) <= ?2 ORDER BY failed, due, subject LIMIT ?3 + 0`
	return all(ctx, r, statement{"due-tasks", text, args(string(kind), now.UnixMilli(), limit)}, scanTask)
}

func (r reader) LeasedKinds(ctx context.Context, now time.Time) ([]store.TaskKind, error) {
	const text = "SELECT DISTINCT kind FROM task INDEXED BY task_by_lease WHERE leased_until > ?1 ORDER BY kind"
	return all(ctx, r, statement{"leased-kinds", text, args(now.UnixMilli())}, func(row *row) store.TaskKind { return store.TaskKind(row.text()) })
}

func (r reader) TaskCounts(ctx context.Context) (pending, failed int, err error) {
	const text = "SELECT (SELECT count(*) FROM task WHERE failed = 0), (SELECT count(*) FROM task WHERE failed = 1)"
	err = r.query(ctx, statement{name: "task-counts", text: text}, func(row *row) { pending, failed = row.int(), row.int() })
	return pending, failed, err
}

func (w *writer) changeTasks(changes *store.Changes) {
	insert(w, replacing("task", taskColumns), changes.Tasks, func(add adder, task store.Task) {
		var leasedUntil any
		if !task.LeasedUntil.IsZero() {
			leasedUntil = task.LeasedUntil.UnixMilli()
		}
		add(string(task.Kind), task.Subject, task.Revision, task.Due.UnixMilli(), task.Attempts, task.Failed, task.Lease, leasedUntil)
	})
	deleteRows(w, "task", "kind, subject", changes.RemoveTasks, func(id store.TaskID) []any { return []any{id.Kind, id.Subject} })
	const again = "ON CONFLICT DO UPDATE SET revision = revision + 1, due = excluded.due, attempts = 0, failed = 0"
	insert(w, into("task", taskColumns, again), changes.Enqueue, func(add adder, work store.Work) {
		add(string(work.Kind), work.Subject, 1, work.Due.UnixMilli(), 0, false, nil, nil)
	})
}
