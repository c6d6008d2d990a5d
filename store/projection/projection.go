// Package projection holds a copy of the graph in memory, above either store, and answers the commonest reads from it.
// The store stays the only record. It answers whatever the copy cannot, and whenever the copy is not known to be current.
package projection

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Store is a store.Store. Until Run has loaded the copy, it passes every call on.
type Store struct {
	store.Store
	budget int
	log    *slog.Logger
	// patience is how long a read waits for a round, before it asks the store.
	patience time.Duration

	// current is nil while there is no copy.
	current atomic.Pointer[held]
	// next is the round that has not begun, and wake asks for it.
	next atomic.Pointer[round]
	wake chan struct{}
	// roundBegan is nil between two rounds.
	roundBegan atomic.Pointer[time.Time]
	// tried ends with the first attempt to load.
	tried     chan struct{}
	markTried func()
}

// New takes the bytes of memory that the copy may hold.
func New(from store.Store, budget int, log *slog.Logger) *Store {
	s := &Store{Store: from, budget: budget, log: log, patience: time.Second, wake: make(chan struct{}, 1), tried: make(chan struct{})}
	s.markTried = sync.OnceFunc(func() { close(s.tried) })
	s.next.Store(newRound())
	return s
}

// Bytes is the memory that the copy holds; 0 while there is none.
func (s *Store) Bytes() int {
	if current := s.current.Load(); current != nil {
		return current.bytes()
	}
	return 0
}

// warmWait is enough for a small graph. A server with a large one is ready sooner than its copy.
const warmWait = 2 * time.Second

// Warm implements store.Store.
func (s *Store) Warm(ctx context.Context) error {
	enough := time.After(warmWait)
	err := s.Store.Warm(ctx)
	select {
	case <-s.tried:
	case <-enough:
	case <-ctx.Done():
	}
	return err
}

// Write implements store.Store. Plans read from the store.
func (s *Store) Write(ctx context.Context, plan store.Plan) error {
	defer operationOf(ctx).outdate()
	return s.Store.Write(ctx, plan)
}

// answerer is the reads that both the copy and the store can answer.
type answerer interface {
	store.CareerReader
	store.HistoryReader
	store.LinkReader
	Records(context.Context, *kinds.Kind, []string) ([]kinds.Record, error)
	Nodes(context.Context, []domain.ID) ([]kinds.Record, error)
	Colleagues(context.Context, []string, store.ColleagueQuery, domain.Window) ([]domain.Page[store.Colleague], error)
	CoMentions(context.Context, []domain.ID, store.CoMentionQuery, domain.Window) ([]domain.Page[store.CoMention], error)
	Paths(context.Context, domain.ID, domain.ID, store.PathQuery) ([][]store.Step, error)
}

// read asks the copy if the read fits it, and else the store. Whoever wants to see plans gets the store's.
func read[T any](ctx context.Context, s *Store, fits bool, ask func(answerer) (T, error)) (T, error) {
	if fits && ctx.Err() == nil && !store.WantsPlans(ctx) {
		if current := s.caughtUp(ctx); current != nil {
			if answer, err := ask(current.view(s.Store)); !errors.Is(err, errNotHeld) {
				return answer, err
			}
		}
	}
	return ask(s.Store)
}

// Nodes implements store.Store.
func (s *Store) Nodes(ctx context.Context, ids []domain.ID) ([]kinds.Record, error) {
	return read(ctx, s, len(ids) > 0, func(from answerer) ([]kinds.Record, error) {
		return from.Nodes(ctx, ids)
	})
}

// Records implements store.Store.
func (s *Store) Records(ctx context.Context, kind *kinds.Kind, keys []string) ([]kinds.Record, error) {
	return read(ctx, s, len(keys) > 0 && isHeldWhole(kind), func(from answerer) ([]kinds.Record, error) { return from.Records(ctx, kind, keys) })
}

// Links implements store.Store.
func (s *Store) Links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
	return read(ctx, s, len(of) > 0 && (isAlongJobs(hop) || isToTraits(hop)), func(from answerer) ([]domain.Page[kinds.Record], error) {
		return from.Links(ctx, hop, of, window)
	})
}

// Colleagues implements store.Store.
func (s *Store) Colleagues(ctx context.Context, people []string, query store.ColleagueQuery, window domain.Window) ([]domain.Page[store.Colleague], error) {
	return read(ctx, s, len(people) > 0, func(from answerer) ([]domain.Page[store.Colleague], error) {
		return from.Colleagues(ctx, people, query, window)
	})
}

// CoMentions implements store.Store.
func (s *Store) CoMentions(ctx context.Context, entities []domain.ID, query store.CoMentionQuery, window domain.Window) ([]domain.Page[store.CoMention], error) {
	return read(ctx, s, len(entities) > 0, func(from answerer) ([]domain.Page[store.CoMention], error) {
		return from.CoMentions(ctx, entities, query, window)
	})
}

// Paths implements store.Store.
func (s *Store) Paths(ctx context.Context, start, end domain.ID, query store.PathQuery) ([][]store.Step, error) {
	return read(ctx, s, true, func(from answerer) ([][]store.Step, error) {
		return from.Paths(ctx, start, end, query)
	})
}

// Careers implements store.Store.
func (s *Store) Careers(ctx context.Context, query store.CareerQuery) (*store.Careers, error) {
	return read(ctx, s, query.At == nil || len(query.At) > 0, func(from answerer) (*store.Careers, error) {
		return from.Careers(ctx, query)
	})
}

// Staff implements store.Store.
func (s *Store) Staff(ctx context.Context, companies []string, test store.JobTest) ([]int, error) {
	return read(ctx, s, len(companies) > 0, func(from answerer) ([]int, error) {
		return from.Staff(ctx, companies, test)
	})
}

// Histories implements store.Store.
func (s *Store) Histories(ctx context.Context, of []domain.ID, now store.Present) ([][]store.History, error) {
	return read(ctx, s, len(of) > 0, func(from answerer) ([][]store.History, error) {
		return from.Histories(ctx, of, now)
	})
}
