package queue_test

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/queue"
	"interlock/store"
)

func TestTwoWorkersRunEachTaskOnce(t *testing.T) {
	each(t, func(r *rig) {
		var subjects []string
		for i := range 50 {
			subjects = append(subjects, strconv.Itoa(i))
		}
		r.enqueue(small, subjects...)
		var runs atomic.Int64
		counting := lane(small, func(_ context.Context, batch *queue.Batch) (queue.Finish, error) {
			runs.Add(int64(len(batch.Subjects())))
			return recording("done"), nil
		})
		var draining sync.WaitGroup
		for _, worker := range []*queue.Worker{r.worker(counting), r.worker(counting)} {
			draining.Go(func() { assert.NoError(r, worker.Drain(r.Context())) })
		}
		draining.Wait()
		assert.EqualValues(r, len(subjects), runs.Load())
		assert.Equal(r, "done", r.result("49"))
	})
}

func TestTaskQueuedAgainDropsItsOldResult(t *testing.T) {
	each(t, func(r *rig) {
		g := newGate()
		r.enqueue(small, "edited", "untouched")
		r.start(r.worker(lane(small, g.handle)))
		<-g.entered
		r.enqueue(small, "edited")
		g.results <- "first"
		assert.Equal(r, []string{"edited"}, (<-g.entered).Subjects())
		assert.Equal(r, "first", r.result("untouched"))
		assert.Empty(r, r.result("edited"))
		g.results <- "second"
		r.await(func() bool { return r.result("edited") == "second" })
	})
}

func TestStalledWorkerIsReplacedAndFencedOut(t *testing.T) {
	each(t, func(r *rig) {
		stalled, successor := newGate(), newGate()
		r.enqueue(small, "a")
		r.start(r.worker(lane(small, stalled.handle)))
		batch := <-stalled.entered
		r.start(r.worker(lane(small, successor.handle)))
		r.advance(r.policy.Lease + r.policy.Backoff)
		<-successor.entered

		assert.Error(r, batch.Load(r.Context(), func(r store.Reader) (*store.Changes, error) { return recording("late")(r, []string{"a"}) }))
		stalled.results <- "late"
		r.enqueue(small, "b")
		<-stalled.entered // so it is done with "a"
		assert.Empty(r, r.result("a"))
		successor.results <- "in time"
		r.await(func() bool { return r.result("a") == "in time" })
	})
}

func TestLeaseIsRenewedAndReleasedAtShutdown(t *testing.T) {
	each(t, func(r *rig) {
		g := newGate()
		r.policy.Renew = 5 * time.Millisecond
		r.enqueue(small, "a")
		stop := r.start(r.worker(lane(small, g.handle)))
		<-g.entered
		r.advance(time.Minute)
		r.await(func() bool { return r.task("a").LeasedUntil.After(r.now()) })
		stop()
		task := r.task("a")
		assert.Empty(r, task.Lease)
		assert.Zero(r, task.Attempts)
	})
}

func TestBadTaskIsRetriedWithBackoffAndSparesItsBatch(t *testing.T) {
	each(t, func(r *rig) {
		r.policy.Attempts = 3
		r.enqueue(small, "a", "bad", "c", "d")
		worker := r.worker(lane(small, func(_ context.Context, batch *queue.Batch) (queue.Finish, error) {
			if slices.Contains(batch.Subjects(), "bad") {
				panic("broken")
			}
			return recording("done"), nil
		}))
		drained := make(chan error, 1)
		go func() { drained <- worker.Drain(r.Context()) }()
		for attempt, wait := range []time.Duration{time.Second, 3 * time.Second} {
			r.await(func() bool { return r.task("bad").Attempts == attempt+1 })
			assert.Equal(r, wait, r.task("bad").Due.Sub(r.now()))
			r.advance(wait)
		}
		require.ErrorContains(r, <-drained, "broken")
		assert.True(r, r.task("bad").Failed)
		assert.Equal(r, []string{"done", "done", "done"}, domain.Map([]string{"a", "c", "d"}, r.result))
	})
}

func TestUnreachableStoreCostsNoAttempt(t *testing.T) {
	each(t, func(r *rig) {
		away := domain.Errorf(domain.CodeUnavailable, "the database cannot be reached")
		r.enqueue(small, "a")
		err := r.worker(lane(small, func(context.Context, *queue.Batch) (queue.Finish, error) { return nil, away })).Drain(r.Context())
		assert.ErrorIs(r, err, away)
		assert.Zero(r, r.task("a").Attempts)
		require.NoError(r, r.worker(lane(small, succeed("done"))).Drain(r.Context()))
	})
}

func TestWakeStartsWorkAtOnce(t *testing.T) {
	each(t, func(r *rig) {
		r.policy.Poll = time.Hour
		worker := r.worker(lane(small, succeed("done")))
		r.start(worker)
		for _, subject := range []string{"a", "b", "c"} {
			r.enqueue(small, subject)
			worker.Wake()
			r.await(func() bool { return r.result(subject) == "done" })
		}
	})
}

func TestAStreamOfWritesIsGatheredUnlessBatchesAreFull(t *testing.T) {
	each(t, func(r *rig) {
		r.policy.Poll, r.policy.Gather = time.Hour, 1e7
		gate := newGate()
		worker := r.worker(lane(small, gate.handle))
		r.enqueue(small, "a", "b", "c", "d", "e", "f", "g", "h")
		r.start(worker)
		for _, meanwhile := range []string{"next", "gathered"} {
			<-gate.entered
			r.enqueue(small, meanwhile)
			worker.Wake()
			gate.results <- "done"
		}
		r.await(func() bool { return r.result("next") == "done" })
		assert.Never(r, func() bool { return len(gate.entered) > 0 }, 100*time.Millisecond, 10*time.Millisecond)
	})
}

func TestDrainLeavesAnEndlessStreamOnlyToAnotherWorker(t *testing.T) {
	each(t, func(r *rig) {
		const stream = 12
		runs := 0
		drainer := r.worker(lane(small, func(context.Context, *queue.Batch) (queue.Finish, error) {
			if runs++; runs < stream {
				r.advance(time.Millisecond)
				r.enqueue(small, fmt.Sprint("later ", runs))
			}
			return nil, nil
		}))
		drainer.Partial = true
		r.enqueue(small, "first")
		require.NoError(r, drainer.Drain(r.Context()))
		require.Equal(r, stream, runs)

		gate := newGate()
		r.enqueue(other, "a server's")
		r.start(r.worker(lane(other, gate.handle)))
		<-gate.entered
		runs = 0
		r.enqueue(small, "first")
		require.NoError(r, drainer.Drain(r.Context()))
		require.Greater(r, runs, 3, "a task's own consequences are waited for")
		require.Less(r, runs, stream)
	})
}

func TestRebuildHasItsLaneToItself(t *testing.T) {
	each(t, func(r *rig) {
		smalls, rebuilds := newGate(), newGate()
		text := queue.Lane{{Kind: rebuild, BatchSize: 1, Exclusive: true, Handle: rebuilds.handle}, lane(small, smalls.handle)[0]}
		for range 2 {
			r.start(r.worker(text, lane(other, succeed("done"))))
		}
		// Each such task gives both workers time to start what they must not.
		otherLaneGoesOn := func(subject string) {
			r.enqueue(other, subject)
			r.await(func() bool { return r.result(subject) == "done" })
			time.Sleep(10 * r.policy.Poll)
			assert.Empty(r, smalls.entered)
			assert.Empty(r, rebuilds.entered)
		}
		r.enqueue(small, "before")
		<-smalls.entered
		r.enqueue(rebuild, "")
		r.enqueue(small, "after")
		otherLaneGoesOn("x")
		smalls.results <- "done"
		<-rebuilds.entered
		otherLaneGoesOn("y")
		rebuilds.results <- "done"
		assert.Equal(r, []string{"after"}, (<-smalls.entered).Subjects())
	})
}
