package neo4j

import (
	"context"
	"sync"

	"interlock/store"
)

// markUnder is on a transaction that writes for the lock's holder, and has the holder's tag.
const markUnder = "interlockUnder"

// confirmLock is a write, since a server that is no longer the leader would still answer a read.
const confirmLock = `MATCH (n:Interlock {key: 'store'}) SET n.locked = true REMOVE n.locked`

// A terminated transaction stays listed until its client is heard from, but has no locks. One that is committing cannot be terminated.
const terminateStrayWriters = `
SHOW TRANSACTIONS YIELD transactionId AS id, database, metaData, status, activeLockCount
WHERE database = $database AND metaData.` + markUnder + ` <> $tag AND (activeLockCount > 0 OR NOT status STARTS WITH 'Terminated')
TERMINATE TRANSACTIONS id YIELD message
RETURN collect(message)`

type fenceKey struct{}

// fence makes each statement that the store runs under the context run beside this session's lock. None may commit by itself.
func (s *session) fence(ctx context.Context) context.Context {
	return context.WithValue(ctx, fenceKey{}, s)
}

// beside commits a statement in a transaction of its own, if this session still holds the lock. The commit
// waits for turn, unless that is nil. Only a deadlock is retried: after any other failure, the lock may be gone.
func (s *session) beside(ctx context.Context, st statement, turn sync.Locker) (rows list, err error) {
	err = retry(ctx, func() (bool, error) {
		rows, err = s.onceBeside(ctx, st, turn)
		return codeOf(err) == codeDeadlock, err
	})
	return rows, err
}

// If the lock is lost after onceBeside's last check, the next holder finds its transaction open, and ends it or waits for it.
func (s *session) onceBeside(ctx context.Context, st statement, turn sync.Locker) (list, error) {
	writer := s.store.newSession()
	defer writer.close(ctx)
	writer.marks[markUnder] = s.tag
	if err := writer.begin(ctx); err != nil {
		return nil, err
	}
	if err := s.touch(ctx, confirmLock); err != nil {
		return nil, err
	}
	rows, err := writer.run(ctx, st)
	if err != nil {
		return nil, err
	}
	if turn != nil {
		turn.Lock()
		defer turn.Unlock()
	}
	if err := s.touch(ctx, confirmLock); err != nil {
		return nil, err
	}
	return rows, writer.commit(ctx)
}

// endStrayWriters returns when no writer of an earlier holder can commit, or stands in the way.
func (s *session) endStrayWriters(ctx context.Context) error {
	for {
		strays, err := s.run(ctx, statement{name: "end stray writers", cypher: terminateStrayWriters, unplanned: true,
			params: params{"database": s.store.database, "tag": s.tag}})
		if err != nil || len(strays) == 0 {
			return err
		}
		if err := store.Pause(ctx, stopInterval); err != nil {
			return err
		}
	}
}
