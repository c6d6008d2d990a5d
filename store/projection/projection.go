// Package projection holds a copy of the graph in memory, above either store, and answers the commonest reads from it.
// The store stays the only record. It answers whatever the copy cannot, and whenever the copy is not known to be current.
package projection

import (
	"context"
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
	Nodes(context.Context, []domain.ID) ([]kinds.Record, error)
	Colleagues(context.Context, []string, store.ColleagueQuery, domain.Window) ([]domain.Page[store.Colleague], error)
	CoMentions(context.Context, []domain.ID, store.CoMentionQuery, domain.Window) ([]domain.Page[store.CoMention], error)
	Paths(context.Context, domain.ID, domain.ID, store.PathQuery) ([][]store.Step, error)
}

// from picks who answers. If the read is of no keys, or not one that the copy can answer, that is the store.
func (s *Store) from(ctx context.Context, fits bool) answerer {
	if fits && ctx.Err() == nil {
		if current := s.caughtUp(ctx); current != nil {
			return current.view(s.Store)
		}
	}
	return s.Store
}

// Nodes implements store.Store.
func (s *Store) Nodes(ctx context.Context, ids []domain.ID) ([]kinds.Record, error) {
	return s.from(ctx, len(ids) > 0).Nodes(ctx, ids)
}

// Records implements store.Store.
func (s *Store) Records(ctx context.Context, kind *kinds.Kind, keys []string) ([]kinds.Record, error) {
	if copied, is := s.from(ctx, len(keys) > 0 && isHeldWhole(kind)).(view); is {
		return copied.Nodes(ctx, domain.IDs(kind.Name, keys))
	}
	return s.Store.Records(ctx, kind, keys)
}

// Links implements store.Store.
func (s *Store) Links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
	return s.from(ctx, len(of) > 0 && (isAlongJobs(hop) || isToTraits(hop))).Links(ctx, hop, of, window)
}

// Colleagues implements store.Store.
func (s *Store) Colleagues(ctx context.Context, people []string, query store.ColleagueQuery, window domain.Window) ([]domain.Page[store.Colleague], error) {
	return s.from(ctx, len(people) > 0).Colleagues(ctx, people, query, window)
}

// CoMentions implements store.Store.
func (s *Store) CoMentions(ctx context.Context, entities []domain.ID, query store.CoMentionQuery, window domain.Window) ([]domain.Page[store.CoMention], error) {
	return s.from(ctx, len(entities) > 0).CoMentions(ctx, entities, query, window)
}

// Paths implements store.Store.
func (s *Store) Paths(ctx context.Context, from, to domain.ID, query store.PathQuery) ([][]store.Step, error) {
	return s.from(ctx, true).Paths(ctx, from, to, query)
}

// Careers implements store.Store.
func (s *Store) Careers(ctx context.Context, query store.CareerQuery) (*store.Careers, error) {
	return s.from(ctx, query.At == nil || len(query.At) > 0).Careers(ctx, query)
}

// Staff implements store.Store.
func (s *Store) Staff(ctx context.Context, companies []string, test store.JobTest) ([]int, error) {
	return s.from(ctx, len(companies) > 0).Staff(ctx, companies, test)
}

// Histories implements store.Store.
func (s *Store) Histories(ctx context.Context, of []domain.ID, now store.Present) ([][]store.History, error) {
	return s.from(ctx, len(of) > 0).Histories(ctx, of, now)
}
