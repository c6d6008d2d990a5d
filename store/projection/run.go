package projection

import (
	"context"
	"errors"
	"time"

	"interlock/store"
)

const (
	// idlePause keeps a copy that nobody reads close to the store.
	idlePause = time.Second
	// An import outdates each load, so the pause between two grows from the first of these to the second.
	shortestPause, longestPause = 250 * time.Millisecond, 15 * time.Second
)

// Run loads the copy and keeps it current, until the context ends or the graph outgrows the budget.
func (s *Store) Run(ctx context.Context) {
	defer s.markTried()
	for pause := shortestPause; ctx.Err() == nil; pause = min(2*pause, longestPause) {
		started, f := time.Now(), newFollower(s.Store, s.budget)
		err := f.load(ctx)
		if err == nil {
			s.log.DebugContext(ctx, "loaded the projection", "seconds", time.Since(started).Seconds(), "bytes", f.draft.bytes())
			pause, err = shortestPause, s.follow(ctx, f)
		}
		switch s.markTried(); {
		case errors.Is(err, errOverBudget):
			s.log.WarnContext(ctx, "the graph has outgrown --max-projection-bytes: the store answers every read", "bytes", s.budget)
			return
		case errors.Is(err, store.ErrClosed):
			return
		case !errors.Is(err, errLost) && ctx.Err() == nil:
			s.log.WarnContext(ctx, "cannot load the projection yet", "error", err)
		}
		_ = store.Pause(ctx, pause)
	}
}

// follow runs rounds, until the copy is of no more use.
func (s *Store) follow(ctx context.Context, f *follower) error {
	defer func() {
		s.current.Store(nil)
		close(s.next.Swap(newRound()).done)
	}()
	idle := time.NewTimer(0)
	defer idle.Stop()
	for failing := false; ; {
		select {
		case <-s.wake:
		case <-idle.C:
		case <-ctx.Done():
			return ctx.Err()
		}
		err := s.runRound(ctx, f)
		if errors.Is(err, errLost) || errors.Is(err, errOverBudget) || errors.Is(err, store.ErrClosed) {
			return err
		} else if err != nil && !failing && ctx.Err() == nil {
			s.log.WarnContext(ctx, "the projection cannot catch up: reads go to the store", "error", err)
		}
		failing = err != nil
		s.markTried()
		idle.Reset(idlePause)
	}
}

func (s *Store) runRound(ctx context.Context, f *follower) (err error) {
	r := s.next.Swap(newRound())
	defer close(r.done)
	s.roundBegan.Store(new(time.Now()))
	defer s.roundBegan.Store(nil)
	if r.current, err = f.catchUp(ctx); r.current != nil {
		s.current.Store(r.current)
	}
	return err
}
