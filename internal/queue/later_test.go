package queue_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/internal/queue"
)

// awayFor puts off its first batches, each for a minute.
func awayFor(batches int32, calls *atomic.Int32) queue.Handler {
	return func(context.Context, *queue.Batch) (queue.Finish, error) {
		if calls.Add(1) <= batches {
			return nil, fmt.Errorf("embedding: %w", &queue.Later{Cause: errors.New("it is away"), Wait: time.Minute})
		}
		return recording("done"), nil
	}
}

func TestTasksThatArePutOffCostNoAttemptAndHoldOnlyTheirLane(t *testing.T) {
	each(t, func(r *rig) {
		var calls atomic.Int32
		worker := r.worker(lane(small, awayFor(100, &calls)), lane(other, succeed("done")))
		for i := range 20 {
			r.enqueue(small, fmt.Sprint(i))
		}
		for round := range 2 * r.policy.Attempts {
			for _, subject := range []string{fmt.Sprint("first", round), fmt.Sprint("second", round)} {
				r.enqueue(small, "again")
				r.enqueue(other, subject)
				require.NoError(r, worker.Drain(r.Context()))
				require.Equal(r, "done", r.result(subject))
				require.EqualValues(r, round+1, calls.Load())
			}
			r.advance(time.Minute)
		}
		pending, failed, err := r.store.TaskCounts(r.Context())
		require.NoError(r, err)
		require.Equal(r, []int{21, 0, 0}, []int{pending, failed, r.task("0").Attempts})

		require.NoError(r, worker.Drain(r.Context()))
		require.NoError(r, r.worker(lane(small, succeed("by another"))).Drain(r.Context()))
		require.Equal(r, "by another", r.result("0"))
	})
}

func TestAnOutageIsLoggedOnce(t *testing.T) {
	each(t, func(r *rig) {
		var calls atomic.Int32
		var log bytes.Buffer
		r.enqueue(small, "a")
		stop := r.start(queue.NewWorker(r.store, slog.New(slog.NewTextHandler(&log, nil)), r.policy, lane(small, awayFor(3, &calls))))
		r.await(func() bool {
			if task := r.task("a"); task != nil && task.Lease == "" {
				r.advance(time.Minute)
			}
			return r.result("a") == "done"
		})
		// This one shows that the worker is past the step before.
		r.enqueue(small, "b")
		r.await(func() bool { return r.result("b") == "done" })
		stop()
		require.Equal(r, []int{1, 1}, []int{strings.Count(log.String(), "it is away"), strings.Count(log.String(), "running again")}, log.String())
	})
}
