package neo4j

import (
	"context"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"interlock/store"
)

const (
	// rowsPerWriter is the least that is worth a transaction of its own.
	rowsPerWriter = 200
	// linksPerCommit is few enough for one writer to work while another commits.
	linksPerCommit = 1000
)

// Load implements store.Store. If it loses a connection or the lock, it plans again from what is stored by then.
func (s *Store) Load(ctx context.Context, plan store.Plan) error {
	return s.planned(ctx, plan, spreadReader{s}, func(lock *session, changes *store.Changes) error {
		changes.AwaitTerms()
		steps, last := loadSteps(changes), []statement(nil)
		if len(changes.Log.Append) > 0 {
			// Planning again would not find the changes that were stored without their entries. So a reload
			// is owed until those are committed. No worker can take the task before, as that needs the lock.
			owed := store.Work{TaskID: store.TaskID{Kind: store.TaskAnnounceReload, Subject: lock.tag}, Due: time.Now()}
			steps = slices.Insert(steps, 0, enqueueStep(owed))
			last = append(last, removeNodes("Job", keyRows([]string{taskKey(owed.TaskID)})).whole())
		}
		if note, owed := changes.Note(); owed {
			if note.Stage == store.Whole {
				note.Stage = store.Ended
			}
			steps, last = slices.Insert(steps, 0, beginningStep()), withNote(last, note)
		}
		for _, step := range steps {
			if err := (&loading{step: step, lock: lock}).apply(ctx, s.writers); err != nil {
				return err
			}
		}
		return lock.commitAfter(ctx, withLog(last, changes.Log))
	})
}

// loading is a step that concurrent writers apply under the lock.
type loading struct {
	step
	lock *session
	// linking makes the writers of links commit in turn. They share no node, but a commit
	// locks its nodes' older relationships, and those may lead to another writer's nodes.
	linking sync.Mutex
}

func (l *loading) apply(ctx context.Context, writers int) error {
	if writers = min(writers, len(l.rows)/rowsPerWriter); writers < 2 {
		l.schedule = serially
	}
	for _, round := range l.schedule(l.rows, writers) {
		// A failure stops the others, which may be waiting for the locks of a writer that was cut off.
		batches, ctx := errgroup.WithContext(ctx)
		for _, batch := range round {
			if len(batch) == 0 {
				continue
			}
			atOnce := len(batch)
			if batch[0].isLink() {
				atOnce = linksPerCommit
			}
			batches.Go(func() error { return l.write(ctx, batch, atOnce) })
		}
		if err := batches.Wait(); err != nil {
			return err
		}
	}
	return nil
}

// write commits so many rows at a time, and halves a part for which Neo4j lacks the memory.
func (l *loading) write(ctx context.Context, rows []row, atOnce int) error {
	var turn sync.Locker
	if rows[0].isLink() {
		turn = &l.linking
	}
	for part := range slices.Chunk(rows, atOnce) {
		_, err := l.lock.beside(ctx, l.statement(part), turn)
		if isOutOfMemory(err) && len(part) > 1 {
			err = l.write(ctx, part, (len(part)+1)/2)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
