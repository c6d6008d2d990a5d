package storetest

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/storetest/model"
)

type writeFunc func(context.Context, store.Plan) error

func testPlans(t *testing.T, f *fixture) {
	ctx, random := t.Context(), model.NewRandom(4, 12)
	f.apply(t, random.Graph())
	refusal := errors.New("refused")
	for name, write := range map[string]writeFunc{"Write": f.Write, "Load": f.Load} {
		t.Run(name, func(t *testing.T) {
			require.Same(t, refusal, write(ctx, func(store.Reader) (*store.Changes, error) {
				return &store.Changes{Companies: companies("refused")}, refusal
			}))
			require.NoError(t, write(ctx, planned(&store.Changes{})))
			require.NoError(t, write(ctx, func(r store.Reader) (*store.Changes, error) {
				checkState(t, r, f.model)
				checkTerms(t, r, f.model, random.TermQueries(3))
				return nil, nil
			}))
		})
	}
	t.Run("Snapshot", func(t *testing.T) {
		require.ErrorIs(t, f.Snapshot(ctx, func(store.Reader) error { return refusal }), refusal)
		require.NoError(t, f.Snapshot(ctx, func(r store.Reader) error {
			checkState(t, r, f.model)
			if f.Name() == "embedded" { // Neo4j only reads committed data
				require.NoError(t, store.Apply(ctx, f, random.Changes(f.model)))
				checkState(t, r, f.model)
			}
			return nil
		}))
	})
}

// interrupt ends the write's context once it has run this many statements.
func interrupt(t *testing.T, write writeFunc, changes *store.Changes, statements int32) error {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var ran atomic.Int32
	err := write(store.Observe(ctx, store.Observer{Ran: func(context.Context, store.Statement) {
		if ran.Add(1) == statements {
			cancel()
		}
	}}), planned(changes))
	if err != nil {
		require.ErrorIs(t, err, context.Canceled)
	}
	return err
}

func testInterruptedWrites(t *testing.T, f *fixture) {
	for _, statements := range []int32{1, 3, 6, 12} {
		keys := numbered("write"+strconv.Itoa(int(statements)), 3)
		changes := ring(keys)
		err := interrupt(t, f.Write, changes, statements)
		if exists(t, f, keys[0]) {
			f.model.Apply(changes)
		} else {
			require.Error(t, err)
		}
		checkState(t, f, f.model)
		require.Equal(t, exists(t, f, keys[0]), queued(t, f, keys[0]), "work is queued in the write's own transaction")

		keys = numbered("load"+strconv.Itoa(int(statements)), 3)
		changes = ring(keys)
		_ = interrupt(t, f.Load, changes, statements)
		require.True(t, !exists(t, f, keys[0]) || queued(t, f, keys[0]), "a load queues its work first")
		require.NoError(t, f.Load(t.Context(), planned(changes)))
		f.model.Apply(changes)
		checkState(t, f, f.model)
		checkPath(t, f, personID(keys[0]), companyID(keys[2]), domain.LinkKinds, 4)
	}
}

func exists(t *testing.T, r store.Reader, company string) bool {
	found, err := r.Exist(t.Context(), domain.KindCompany, []string{company})
	require.NoError(t, err)
	return found[0]
}

func queued(t *testing.T, r store.Reader, story string) bool {
	jobs, err := r.Tasks(t.Context(), []store.TaskID{linkStory(story)})
	require.NoError(t, err)
	return jobs[0] != nil
}

// Twenty clients on two handles each raise the headcount of one new company.
func testConcurrentWriters(t *testing.T, f *fixture) {
	const clients = 20
	ctx := t.Context()
	staffed := func(headcount int) *store.Changes {
		return &store.Changes{
			Companies: []*domain.Company{{Naming: named("acme"), Headcount: &headcount}}, People: people("pat"),
			Employments: []*domain.Employment{job("pat", "acme")}, TraitLinks: []domain.TraitLink{product("acme", "Anvils")},
		}
	}
	hire := func(r store.Reader) (*store.Changes, error) {
		stored, err := store.NodesOf[*domain.Company](ctx, r, domain.KindCompany, []string{"acme"})
		if err != nil || stored[0] == nil {
			return staffed(1), err
		}
		return staffed(*stored[0].Headcount + 1), nil
	}
	other := f.open()
	writers := []writeFunc{f.Write, other.Write, f.Write, other.Write, other.Load}
	var wg sync.WaitGroup
	for i := range clients {
		wg.Go(func() { assert.NoError(t, writers[i%len(writers)](ctx, hire)) })
	}
	wg.Wait()
	checkState(t, f, model.New(staffed(clients)))
}

func testCancellation(t *testing.T, f *fixture) {
	keys := numbered("k", 5)
	f.apply(t, ring(keys))
	refused := &store.Changes{Companies: companies("refused")}
	ended, cancel := context.WithCancel(t.Context())
	cancel()

	t.Run("Before", func(t *testing.T) {
		for name, read := range batchedReads(f) {
			assert.ErrorIs(t, read(ended, keys), context.Canceled, name)
		}
		assert.ErrorIs(t, errorOf(model.Read(ended, f)), context.Canceled)
		assert.ErrorIs(t, errorOf(f.Path(ended, personID(keys[0]), personID(keys[2]), domain.LinkKinds, 8)), context.Canceled)
		assert.ErrorIs(t, f.Ping(ended), context.Canceled)
		assert.ErrorIs(t, f.Write(ended, planned(refused)), context.Canceled)
		assert.ErrorIs(t, f.Load(ended, planned(refused)), context.Canceled)
	})
	t.Run("WhilePlanning", func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		require.ErrorIs(t, f.Write(ctx, func(store.Reader) (*store.Changes, error) {
			cancel()
			return refused, nil
		}), context.Canceled)
	})
	t.Run("WhileWaitingForAnotherWriter", func(t *testing.T) {
		other := f.open()
		require.NoError(t, f.Write(t.Context(), func(store.Reader) (*store.Changes, error) {
			for _, waiter := range []store.Store{f, other} {
				ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
				assert.ErrorIs(t, store.Apply(ctx, waiter, refused), context.DeadlineExceeded)
				cancel()
				assert.True(t, exists(t, waiter, keys[0]), "readers do not wait for a writer")
			}
			return nil, nil
		}))
	})
	f.apply(t, &store.Changes{Companies: companies("accepted")})
	checkState(t, f, f.model)
}
