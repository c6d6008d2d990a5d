package neo4j

import (
	"context"
	"sync"
)

// takeLock holds the one Interlock node until the transaction ends, and leaves a receipt there if that is by a commit.
const takeLock = `
MERGE (n:Interlock {key: 'store'}) SET n.locked = true REMOVE n.locked
WITH n, coalesce(n.receipts, []) AS found
SET n.receipts = ([receipt IN found WHERE receipt <> coalesce($spent, '')] + $receipt)[-$kept..]
RETURN [n.format, found]`

// locked runs work in a transaction that holds the write lock, unless the database has moved past
// the known format. What work does not commit is rolled back, and what it has committed is not repeated.
func (s *Store) locked(ctx context.Context, known int, work func(lock *session, format int) error) error {
	var doubt *unanswered
	err := retry(ctx, func() (bool, error) {
		err := s.holdingLock(ctx, func(lock *session, format int, found receipts) error {
			if doubt != nil {
				switch done, err := doubt.committed(found); {
				case err != nil:
					return err
				case done:
					_ = lock.commit(ctx) // only for the bookmark that was lost with the answer
					return nil
				}
				doubt = nil
			}
			if format > known {
				return errNewerFormat
			}
			err := work(lock, format)
			if lock.committing && err != nil {
				doubt = &unanswered{lock.tag, found}
			} else if lock.committing {
				s.lastReceipt.Store(lock.tag)
			}
			return err
		})
		return mayPass(err), err
	})
	if doubt != nil && isOutage(err) {
		return inDoubt(err)
	}
	return err
}

// holdingLock is one attempt of locked.
func (s *Store) holdingLock(ctx context.Context, work func(lock *session, format int, found receipts) error) error {
	if !s.inUse.TryRLock() {
		return errClosed
	}
	defer s.inUse.RUnlock()
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	passTurn := sync.OnceFunc(func() { <-s.turn })
	defer passTurn()

	lock := s.newSession()
	defer lock.close(ctx)
	// A plan may sit out an outage, of which this process's other writers should hear at once.
	defer lock.keepPulse(ctx, passTurn)()
	stored, err := lock.acquire(ctx)
	if err != nil {
		return err
	}
	if err := lock.endStrayWriters(ctx); err != nil {
		return err
	}
	return work(lock, stored.whole(0), stored.texts(1))
}

// acquire begins a transaction and waits for the lock, but not for a holder who has vanished.
func (s *session) acquire(ctx context.Context) (list, error) {
	if err := s.begin(ctx); err != nil {
		return nil, err
	}
	defer s.store.watchLeases(ctx)()
	spent := s.store.lastReceipt.Load()
	return s.run(ctx, statement{name: "lock", cypher: takeLock, params: params{"receipt": s.tag, "spent": spent, "kept": keptReceipts}})
}
