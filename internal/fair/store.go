package fair

import "context"

// maxReadsPerRequest keeps a request with many fields from making its caller's other requests wait.
const maxReadsPerRequest = 4

// maxWriters may wait for the store's lock at once, and so share a commit.
const maxWriters = 64

// Store shares a store's connections, and its places for writers.
//
// Turns are taken above the store, for a whole call: whoever waited
// inside it might hold one of its locks, and so make other callers wait too.
type Store struct {
	readers, writers, loneWriter *Turns
	readsPerRequest              int
}

// NewStore shares a store that has so many connections for reading.
func NewStore(connections int) *Store {
	return &Store{NewTurns(connections), NewTurns(maxWriters), NewTurns(1), min(max(connections/3, 1), maxReadsPerRequest)}
}

type request struct {
	*Store
	account string
	reading chan struct{}
}

type requestKey struct{}

// Admit makes the work under a context one request of the account. Work that was not admitted takes no turns.
func (s *Store) Admit(ctx context.Context, account string) context.Context {
	return context.WithValue(ctx, requestKey{}, &request{s, account, make(chan struct{}, s.readsPerRequest)})
}

// AccountOf names the account that the context's work was admitted for.
func AccountOf(ctx context.Context) string {
	if r, admitted := ctx.Value(requestKey{}).(*request); admitted {
		return r.account
	}
	return ""
}

// Read runs work in a reader's turn. It must not ask for another.
func Read[T any](ctx context.Context, work func() (T, error)) (none T, err error) {
	r, admitted := ctx.Value(requestKey{}).(*request)
	if !admitted {
		return work()
	}
	select {
	case r.reading <- struct{}{}:
		defer func() { <-r.reading }()
		return inTurn(ctx, r.readers, r.account, work)
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

// Write runs work in a writer's turn.
func Write[T any](ctx context.Context, work func() (T, error)) (T, error) {
	r, admitted := ctx.Value(requestKey{}).(*request)
	if !admitted {
		return work()
	}
	return inTurn(ctx, r.writers, r.account, work)
}

// WriteAlone is for a writer that cannot share another's commit. Only one such waits for the store's lock.
func WriteAlone(ctx context.Context, write func() error) error {
	r, admitted := ctx.Value(requestKey{}).(*request)
	if !admitted {
		return write()
	}
	_, err := inTurn(ctx, r.loneWriter, r.account, func() (any, error) { return nil, write() })
	return err
}

func inTurn[T any](ctx context.Context, turns *Turns, account string, work func() (T, error)) (none T, err error) {
	if err := turns.Take(ctx, account); err != nil {
		return none, err
	}
	defer turns.End(account)
	return work()
}
