package neo4j

import (
	"context"
	"errors"
	"sync"

	"interlock/store/gather"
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
	return persist(ctx, func(doubt *doubt) error { return s.lockedOnce(ctx, known, doubt, work) })
}

// A doubt is a write's last commit while it is not known what came of that.
type doubt struct{ *unanswered }

// persist repeats a write while its failure may pass, or was another's.
func persist(ctx context.Context, attempt func(*doubt) error) error {
	var last doubt
	err := retry(ctx, func() (bool, error) {
		err := attempt(&last)
		if commit, is := errors.AsType[*unanswered](err); is {
			last.unanswered = commit
		}
		return mayPass(err) || errors.Is(err, gather.ErrShared), err
	})
	if last.unanswered != nil && (isOutage(err) || ctx.Err() == nil && errors.Is(err, gather.ErrShared)) {
		return inDoubt(err)
	}
	return err
}

// lockedOnce first settles the doubt. The error of its own commit is unanswered.
func (s *Store) lockedOnce(ctx context.Context, known int, last *doubt, work func(lock *session, format int) error) error {
	return s.holdingLock(ctx, func(lock *session, format int, found receipts) error {
		if last.unanswered != nil {
			switch done, err := last.committed(found); {
			case err != nil:
				return err
			case done:
				// Only for the bookmark that was lost with the answer. Its receipt must not push out the one that others still look for.
				if lock.commit(ctx) == nil {
					s.lastReceipt.Store(lock.tag)
				}
				return nil
			}
			last.unanswered = nil
		}
		if format > known {
			return errNewerFormat
		}
		err := work(lock, format)
		if lock.committing && err != nil {
			return &unanswered{err, lock.tag, found}
		} else if lock.committing {
			s.lastReceipt.Store(lock.tag)
		}
		return err
	})
}

// holdingLock runs work in its turn, and with the lock.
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
