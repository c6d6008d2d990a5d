package neo4j

import (
	"context"

	"interlock/domain"
	"interlock/store"
)

// planning is work under the write lock, which has the plan's changes applied if there are any. The
// plan reads outside the lock's transaction, to the same effect, since nobody else can write.
func planning(plan store.Plan, reader store.Reader, apply func(lock *session, changes *store.Changes) error) func(*session, int) error {
	return func(lock *session, _ int) error {
		changes, err := plan(reader)
		if err != nil || changes == nil {
			return err
		}
		return apply(lock, changes)
	}
}

func (s *Store) planned(ctx context.Context, plan store.Plan, reader store.Reader, apply func(lock *session, changes *store.Changes) error) error {
	return s.locked(ctx, len(migrations), planning(plan, reader, apply))
}

// Write implements store.Store. Each write of a shared commit that got no answer looks up the receipt for itself.
func (s *Store) Write(ctx context.Context, plan store.Plan) error {
	return persist(ctx, func(last *doubt) error {
		commit := func(ctx context.Context, plan store.Plan) error {
			return s.lockedOnce(ctx, len(migrations), last, planning(plan, s, func(lock *session, changes *store.Changes) error {
				statements := domain.Map(stepsOf(changes), step.whole)
				if note, owed := changes.Note(); owed {
					statements = withNote(statements, note)
				}
				return lock.commitAfter(ctx, withLog(statements, changes.Log))
			}))
		}
		if last.unanswered != nil {
			return commit(ctx, plan)
		}
		return s.stop.Write(ctx, plan, commit)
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
