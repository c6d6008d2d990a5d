package storetest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

// refused is a write that must never be applied.
var refused = &store.Changes{Records: []store.Change{{Kind: kinds.Companies, Key: "refused", After: companies("refused")[0]}}}

func planned(changes *store.Changes) store.Plan {
	return func(store.Reader) (*store.Changes, error) { return changes, nil }
}

func testPlans(t *testing.T, f *fixture) {
	ctx, random := t.Context(), model.NewRandom(4, 12)
	f.apply(t, random.Fill())
	refusal := errors.New("refused")
	for name, write := range map[string]writeFunc{"Write": f.Write, "Load": f.Load} {
		t.Run(name, func(t *testing.T) {
			require.Same(t, refusal, write(ctx, func(store.Reader) (*store.Changes, error) { return refused, refusal }))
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
			return nil
		}))
	})
}

// CheckIsolation checks that a snapshot of an empty store misses a later write. Neo4j only reads committed data, and does not pass.
func CheckIsolation(t *testing.T, st store.Store) {
	random, f := model.NewRandom(4, 12), &fixture{Store: st, model: model.New()}
	f.apply(t, random.Fill())
	require.NoError(t, st.Snapshot(t.Context(), func(r store.Reader) error {
		checkState(t, r, f.model)
		require.NoError(t, st.Write(t.Context(), random.Edits(f.model).Plan(t.Context())))
		checkState(t, r, f.model)
		return nil
	}))
}

// interrupt ends the write's context once it has run this many statements, not counting those of its plan.
func interrupt(t *testing.T, write writeFunc, plan store.Plan, statements int32) error {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var ran atomic.Int32
	err := write(store.Observe(ctx, store.Observer{Ran: func(context.Context, store.Statement) {
		if ran.Add(1) == statements {
			cancel()
		}
	}}), plan)
	if err != nil {
		require.ErrorIs(t, err, context.Canceled)
	}
	return err
}

// queuedRing plans a ring, and the linking of its stories.
func queuedRing(t *testing.T, keys []string) store.Plan {
	return func(stored store.Reader) (*store.Changes, error) {
		changes, err := ring(keys).Plan(t.Context())(stored)
		changes.Enqueue = linking(keys)
		return changes, err
	}
}

func testInterruptedWrites(t *testing.T, f *fixture) {
	for _, statements := range []int32{1, 3, 6, 12, 18} {
		keys := numbered("write"+strconv.Itoa(int(statements)), 3)
		err := interrupt(t, f.Write, queuedRing(t, keys), statements)
		if exists(t, f, keys[0]) {
			f.model.Apply(ring(keys))
		} else {
			require.Error(t, err)
		}
		checkState(t, f, f.model)
		require.Equal(t, exists(t, f, keys[0]), queued(t, f, keys[0]), "work is queued in the write's own transaction")

		keys = numbered("load"+strconv.Itoa(int(statements)), 3)
		_ = interrupt(t, f.Load, queuedRing(t, keys), statements)
		require.True(t, !exists(t, f, keys[0]) || queued(t, f, keys[0]), "a load queues its work first")
		require.NoError(t, f.Load(t.Context(), queuedRing(t, keys)))
		f.model.Apply(ring(keys))
		checkState(t, f, f.model)
		checkPath(t, f, personID(keys[0]), companyID(keys[2]), model.PathKinds, 4)
	}
}

func exists(t *testing.T, r store.Reader, company string) bool {
	return must(r.Exist(t.Context(), kinds.Companies, []string{company}))[0]
}

func queued(t *testing.T, r store.Reader, story string) bool {
	return must(r.Tasks(t.Context(), []store.TaskID{linkStory(story)}))[0] != nil
}

// Twenty clients on two handles each raise the headcount of one new company.
func testConcurrentWriters(t *testing.T, f *fixture) {
	const clients = 20
	ctx := t.Context()
	staffed := func(headcount int) records {
		return slices.Concat(records{&kinds.Company{Naming: named("acme"), Headcount: &headcount}}, people("pat"), jobs("acme", "pat"), product("acme", "Anvils"))
	}
	hire := func(r store.Reader) (*store.Changes, error) {
		stored, err := store.Read[*kinds.Company](ctx, r, kinds.Companies, []string{"acme"})
		if err != nil {
			return nil, err
		}
		return model.Edits{Put: staffed(*cmp.Or(stored[0], &kinds.Company{Headcount: new(0)}).Headcount + 1)}.Plan(ctx)(r)
	}
	other := f.open()
	writers := []writeFunc{f.Write, other.Write, f.Write, other.Write, other.Load}
	var wg sync.WaitGroup
	for i := range clients {
		wg.Go(func() { assert.NoError(t, writers[i%len(writers)](ctx, hire)) })
	}
	wg.Wait()
	checkState(t, f, model.New(staffed(clients)...))
}

func testCancellation(t *testing.T, f *fixture) {
	keys := numbered("k", 5)
	f.apply(t, ring(keys))
	ended, cancel := context.WithCancel(t.Context())
	cancel()

	t.Run("Before", func(t *testing.T) {
		for name, read := range batchedReads(f) {
			assert.ErrorIs(t, read(ended, keys), context.Canceled, name)
		}
		assert.ErrorIs(t, errorOf(model.Read(ended, f)), context.Canceled)
		assert.ErrorIs(t, errorOf(f.Paths(ended, personID(keys[0]), personID(keys[2]), store.PathQuery{Through: model.PathKinds, MaxHops: 8, First: 1})), context.Canceled)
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
	f.put(t, companies("accepted"))
	checkState(t, f, f.model)
}
