package neo4j

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"

	"interlock/store"
)

const (
	// patience is how long a failure that may pass is retried.
	patience = 30 * time.Second
	// memoryPatience is for a caller who waits, since the statement itself may be what fills the memory.
	memoryPatience = 2 * time.Second
	// fewTries have a third of a second of pauses between them, at most.
	fewTries = 6

	firstPause, longestPause = 10 * time.Millisecond, 2 * time.Second
	// answerMargin is left before a deadline, so that the caller hears of the failure, not of a timeout.
	answerMargin = 250 * time.Millisecond
	// probeTimeout allows for a Neo4j that has just started.
	probeTimeout = time.Minute
)

// read runs a statement in a transaction of its own, in one round trip. It must be safe to repeat.
func (s *Store) read(ctx context.Context, st statement) (rows list, err error) {
	if lock, fenced := ctx.Value(fenceKey{}).(*session); fenced {
		return lock.beside(ctx, st, nil)
	}
	err = retry(ctx, func() (bool, error) {
		rows, err = s.runAlone(ctx, st)
		return mayPass(err) || codeOf(err) == codeDeletedEntity, err
	})
	return rows, err
}

// probe is a read that asks whether Neo4j is there, and so does not wait for it to return.
func (s *Store) probe(ctx context.Context, st statement) (list, error) {
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	return s.read(ctx, st)
}

// runAlone runs a statement once, in a transaction of its own.
func (s *Store) runAlone(ctx context.Context, st statement) (list, error) {
	if !s.inUse.TryRLock() {
		return nil, errClosed
	}
	defer s.inUse.RUnlock()
	session := s.newSession()
	defer session.close(ctx)
	return session.run(ctx, st)
}

// givenUp marks a failure that has had its retries, so that the work around it does not multiply them.
type givenUp struct{ error }

func (g givenUp) Unwrap() error { return g.error }

// retry repeats an attempt while it asks for that, and its failure is worth another try.
func retry(ctx context.Context, attempt func() (again bool, err error)) error {
	deadline, awaited := ctx.Deadline()
	var spent time.Duration
	for tries, longest := 1, firstPause; ; tries, longest = tries+1, min(2*longest, longestPause) {
		began := time.Now()
		again, err := attempt()
		if _, final := errors.AsType[givenUp](err); final || !again {
			return err
		}
		if tries > 1 {
			// A long batch that is cut off twice has not been failing all that time.
			spent += min(time.Since(began), longestPause)
		}
		wait := rand.N(longest)
		if !worthRetrying(err, awaited, tries, spent) || awaited && time.Until(deadline) < wait+answerMargin {
			return givenUp{err}
		}
		if err := store.Pause(ctx, wait); err != nil {
			return err
		}
		spent += wait
	}
}

// worthRetrying tells callers apart by their deadline. Someone waits for the answer of one that has a
// deadline, and is better served by hearing of an outage at once. An import or a worker sits it out.
func worthRetrying(err error, awaited bool, tries int, spent time.Duration) bool {
	switch {
	case isContention(err), mayPass(err) && !awaited:
		return spent < patience
	case isCrowdedOut(err):
		return spent < memoryPatience
	case isUnanswered(err), meansTerminated(codeOf(err)):
		return false
	}
	return tries < fewTries
}
