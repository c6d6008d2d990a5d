package neo4j

import (
	"context"
	"math/rand/v2"
	"time"
)

// read runs a statement in a transaction of its own, in one round trip. It must be safe to repeat.
func (s *Store) read(ctx context.Context, st statement) (rows list, err error) {
	err = retry(ctx, func() (bool, error) {
		rows, err = s.runAlone(ctx, st)
		return isTransient(err) || isStale(err), err
	})
	return rows, err
}

// runAlone runs a statement once, in a transaction of its own.
func (s *Store) runAlone(ctx context.Context, st statement) (list, error) {
	session := s.newSession()
	defer session.close(ctx)
	return session.run(ctx, st)
}

// retry repeats an attempt while it asks for that. All the pauses come to a third of a second at most.
func retry(ctx context.Context, attempt func() (again bool, err error)) error {
	const attempts = 6
	for tried := 1; ; tried++ {
		again, err := attempt()
		if !again || tried == attempts {
			return err
		}
		select {
		case <-time.After(rand.N(5 * time.Millisecond << tried)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
