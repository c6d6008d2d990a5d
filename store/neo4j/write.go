package neo4j

import (
	"context"

	"interlock/store"
)

// takeLock holds the one Interlock node until the transaction ends, and changes nothing.
var takeLock = statement{name: "lock", cypher: `MERGE (n:Interlock {key: 'store'}) SET n.locked = true REMOVE n.locked RETURN [n.format]`}

// locked runs work in a transaction that holds the write lock, unless the
// database has moved past the known format. What work does not commit is rolled back.
func (s *Store) locked(ctx context.Context, known int, work func(lock *session, format int) error) error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	return retry(ctx, func() (bool, error) {
		lock := s.newSession()
		defer lock.close(ctx)
		var stored list
		err := lock.begin(ctx)
		if err == nil {
			stored, err = lock.run(ctx, takeLock)
		}
		if err != nil {
			return isTransient(err) || isStale(err), err
		}
		if stored.whole(0) > known {
			return false, errNewerFormat
		}
		err = work(lock, stored.whole(0))
		return isTransient(err), err
	})
}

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
		return applyAtomically(ctx, lock, stepsOf(changes, nil))
	})
}

func applyAtomically(ctx context.Context, lock *session, steps []step) error {
	for _, step := range steps {
		if _, err := lock.run(ctx, step.statement(step.rows)); err != nil {
			return err
		}
	}
	return lock.commit(ctx)
}
