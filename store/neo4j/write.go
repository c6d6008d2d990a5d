package neo4j

import (
	"context"

	"interlock/domain"
	"interlock/store"
)

// planned plans under the write lock, and has the steps applied if there are any. The
// plan reads outside the lock's transaction, to the same effect, since nobody else can write.
func (s *Store) planned(ctx context.Context, plan store.Plan, reader store.Reader, apply func(lock *session, changes *store.Changes) error) error {
	return s.locked(ctx, len(migrations), func(lock *session, _ int) error {
		changes, err := plan(reader)
		if err != nil || changes == nil {
			return err
		}
		return apply(lock, changes)
	})
}

// Write implements store.Store.
func (s *Store) Write(ctx context.Context, plan store.Plan) error {
	return s.planned(ctx, plan, s, func(lock *session, changes *store.Changes) error {
		statements := domain.Map(stepsOf(changes), step.whole)
		if note, owed := changes.Note(); owed {
			statements = withNote(statements, note)
		}
		return lock.commitAfter(ctx, withLog(statements, changes.Log))
	})
}

// commitAfter runs the statements in the session's transaction, and commits it.
func (s *session) commitAfter(ctx context.Context, statements []statement) error {
	for _, st := range statements {
		if _, err := s.run(ctx, st); err != nil {
			return err
		}
	}
	return s.commit(ctx)
}
