package queue_test

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/queue"
	"interlock/store"
)

// severable is a store that a process can lose, and so write nothing more.
type severable struct {
	store.Store
	severed atomic.Bool
}

var errSevered = domain.Errorf(domain.CodeUnavailable, "the database cannot be reached")

func (s *severable) Write(ctx context.Context, plan store.Plan) error {
	if s.severed.Load() {
		return errSevered
	}
	return s.Store.Write(ctx, plan)
}

// poisoned makes a worker that loses the store on meeting the task "poison".
func (r *rig) poisoned() (*queue.Worker, *severable) {
	st := &severable{Store: r.store}
	return queue.NewWorker(st, slog.New(slog.DiscardHandler), r.policy, queue.Lane{{Kind: small, BatchSize: 48,
		Handle: func(_ context.Context, batch *queue.Batch) (queue.Finish, error) {
			st.severed.Store(slices.Contains(batch.Subjects(), "poison"))
			return recording("done"), nil
		}}}), st
}

func (r *rig) put(queued ...store.Task) {
	require.NoError(r, store.Apply(r.Context(), r.store, &store.Changes{Tasks: queued}))
}

func TestTaskThatCrashesItsWorkerFailsAlone(t *testing.T) {
	each(t, func(r *rig) {
		subjects := []string{"a", "b", "c", "d", "poison", "x", "y"}
		r.enqueue(small, subjects...)
		for crashes := range r.policy.Attempts {
			worker, _ := r.poisoned()
			require.ErrorIs(r, worker.Drain(r.Context()), errSevered)
			assert.Equal(r, crashes, r.task("poison").Attempts)
			r.advance(time.Minute)
		}
		worker, _ := r.poisoned()
		require.ErrorContains(r, worker.Drain(r.Context()), "1 background tasks failed")
		assert.True(r, r.task("poison").Failed)
		assert.Equal(r, []string{"done", "done", "done", "done", "", "done", "done"}, domain.Map(subjects, r.result))
	})
}

func TestLeaseThatAnOutageEndedCostsNoAttempt(t *testing.T) {
	each(t, func(r *rig) {
		r.enqueue(small, "poison")
		worker, st := r.poisoned()
		for range 2 {
			st.severed.Store(false)
			require.ErrorIs(r, worker.Drain(r.Context()), errSevered)
			r.advance(time.Minute)
		}
		assert.Zero(r, r.task("poison").Attempts)
	})
}

func TestSuspectsOfTwoLanesTakeTurns(t *testing.T) {
	each(t, func(r *rig) {
		g := newGate()
		r.put(store.Task{TaskID: store.TaskID{Kind: small, Subject: "a"}, Attempts: 2}, store.Task{TaskID: store.TaskID{Kind: other, Subject: "b"}, Attempts: 2})
		r.start(r.worker(lane(small, g.handle), lane(other, g.handle)))
		<-g.entered
		time.Sleep(20 * r.policy.Poll)
		assert.Empty(r, g.entered)
		g.results <- "done"
		g.results <- "done"
		r.await(func() bool { return r.result("a") == "done" && r.result("b") == "done" })
	})
}

func TestFailedTaskIsTriedAgainEverMoreSeldom(t *testing.T) {
	each(t, func(r *rig) {
		r.put(store.Task{TaskID: store.TaskID{Kind: small, Subject: "a"}, Revision: 1, Due: r.now(), Attempts: r.policy.Attempts, Failed: true})
		var mended atomic.Bool
		worker := r.worker(lane(small, func(context.Context, *queue.Batch) (queue.Finish, error) {
			if mended.Load() {
				return recording("done"), nil
			}
			return nil, errors.New("broken")
		}))
		require.NoError(r, worker.Drain(r.Context()), "an import does not answer for it")
		r.start(worker)
		for i, minutes := range []time.Duration{15, 45, 135, 405, 1215, 24 * 60} {
			r.await(func() bool { return r.task("a").Attempts == r.policy.Attempts+i+1 })
			assert.True(r, r.task("a").Failed)
			assert.Equal(r, minutes*time.Minute, r.task("a").Due.Sub(r.now()))
			mended.Store(minutes == 24*60)
			r.advance(minutes * time.Minute)
		}
		r.await(func() bool { return r.task("a") == nil })
		assert.Equal(r, "done", r.result("a"))
	})
}

func TestBatchThatIsTooLargeIsHalved(t *testing.T) {
	each(t, func(r *rig) {
		for i := range 8 {
			r.enqueue(small, strconv.Itoa(i))
		}
		var sizes []int
		require.NoError(r, r.worker(lane(small, func(_ context.Context, batch *queue.Batch) (queue.Finish, error) {
			if sizes = append(sizes, len(batch.Subjects())); len(batch.Subjects()) > 3 {
				return nil, queue.ErrTooLarge
			}
			return nil, nil
		})).Drain(r.Context()))
		assert.Equal(r, []int{8, 4, 2, 2, 4, 2, 2}, sizes)
	})
}

func TestLongTaskThatIsQueuedAgainStartsAfresh(t *testing.T) {
	each(t, func(r *rig) {
		r.enqueue(small, "a")
		var pages []string
		require.NoError(r, r.worker(lane(small, func(ctx context.Context, batch *queue.Batch) (queue.Finish, error) {
			for _, page := range []string{"first", "second"} {
				if err := batch.Load(ctx, func(store.Reader) (*store.Changes, error) { return nil, nil }); err != nil {
					return nil, err
				}
				if pages = append(pages, page); len(pages) == 1 {
					r.enqueue(small, "a")
				}
			}
			return nil, nil
		})).Drain(r.Context()))
		assert.Equal(r, []string{"first", "first", "second"}, pages)
	})
}
