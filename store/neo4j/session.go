package neo4j

import (
	"context"
	"crypto/rand"
	"sync"
	"time"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

const (
	// stopInterval is how long abandoned work gets to end before each request to terminate it.
	stopInterval = 50 * time.Millisecond
	// stopPatience is how long it gets in all, before its socket is closed.
	stopPatience = 5 * time.Second
)

const terminateTagged = `
SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE $tag IN [metaData.interlock, metaData.` + markLease + `]
TERMINATE TRANSACTIONS id YIELD message
RETURN collect(message)`

// A session runs one statement or one transaction.
//
// The driver answers an ended context by closing the socket, and every idle
// connection with it. So it never sees the caller's context: a caller who
// leaves stops waiting, and Neo4j is asked to terminate the transaction.
type session struct {
	store *Store
	bolt  bolt.SessionWithContext
	tx    bolt.ExplicitTransaction
	// tag marks the transaction in SHOW TRANSACTIONS.
	tag string
	// marks are the transaction's metadata, with the tag.
	marks params
	// wire is the driver's context, and cut ends it.
	wire context.Context
	cut  context.CancelFunc

	// calling lets the writers under the lock share its session.
	calling sync.Mutex
	// failure is the error that has ended the session's work.
	failure error
	// committing says that a commit was asked for, whatever came of it.
	committing bool
	// abandoned, unless nil, delivers the end of a call that nobody waits for.
	abandoned <-chan error
}

// newSession routes reads to the leader too: only there does a client see what it wrote through another replica.
func (s *Store) newSession() *session {
	wire, cut := context.WithCancel(context.Background())
	config := bolt.SessionConfig{DatabaseName: s.database, AccessMode: bolt.AccessModeWrite, BookmarkManager: &s.bookmarks}
	tag := rand.Text()
	return &session{store: s, bolt: s.driver.NewSession(wire, config), tag: tag, marks: params{"interlock": tag}, wire: wire, cut: cut}
}

// await makes a call to the driver, unless an earlier one has failed, and waits for it as long as ctx lasts.
func (s *session) await(ctx context.Context, call func() error) error {
	s.calling.Lock()
	defer s.calling.Unlock()
	if s.failure == nil {
		s.failure = s.waitFor(ctx, call)
	}
	return s.failure
}

func (s *session) waitFor(ctx context.Context, call func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() { done <- call() }()
	select {
	case err := <-done:
		return s.store.classify(err)
	case <-ctx.Done():
		s.abandoned = done
		return ctx.Err()
	}
}

// settings tags a transaction, and gives it the deadline, which then holds even if this process dies.
func (s *session) settings(ctx context.Context) func(*bolt.TransactionConfig) {
	return func(config *bolt.TransactionConfig) {
		config.Metadata = s.marks
		if deadline, ok := ctx.Deadline(); ok {
			config.Timeout = max(time.Until(deadline), time.Millisecond)
		}
	}
}

func (s *session) begin(ctx context.Context) error {
	return s.await(ctx, func() (err error) {
		s.tx, err = s.bolt.BeginTransaction(s.wire, s.settings(ctx))
		return err
	})
}

func (s *session) commit(ctx context.Context) error {
	s.committing = true
	return s.await(ctx, func() error { return s.tx.Commit(s.wire) })
}

// touch runs Cypher in the transaction only to learn that it can. That is no work of the caller's, so observers do not hear of it.
func (s *session) touch(ctx context.Context, cypher string) error {
	return s.await(ctx, func() error {
		result, err := s.tx.Run(s.wire, cypher, nil)
		if err == nil {
			_, err = result.Consume(s.wire)
		}
		return err
	})
}

// close rolls back what was not committed. It waits for Neo4j only while ctx lasts.
func (s *session) close(ctx context.Context) {
	if s.abandoned == nil && s.tx != nil {
		// If this fails, the connection is gone and the transaction with it.
		_ = s.waitFor(ctx, func() error { return s.tx.Close(s.wire) })
	}
	if s.abandoned == nil && ctx.Err() == nil {
		s.release()
		return
	}
	s.store.stopping.Go(func() {
		defer time.AfterFunc(stopPatience, s.cut).Stop()
		s.stop()
		s.release()
	})
}

func (s *session) release() {
	_ = s.bolt.Close(s.wire) // it can only repeat an error that the caller has had
	s.cut()
}

// stop ends the abandoned call. It asks repeatedly, since the transaction may not have begun yet.
func (s *session) stop() {
	for pause := stopInterval; s.abandoned != nil; pause *= 2 {
		select {
		case <-s.abandoned: //nolint:errcheck // its caller has left
			s.abandoned = nil
		case <-time.After(pause):
			// If this fails, cutting the wire ends the transaction instead.
			other := s.store.newSession()
			_, _ = other.bolt.Run(s.wire, terminateTagged, params{"tag": s.tag})
			_ = other.bolt.Close(s.wire)
			other.cut()
		}
	}
}
