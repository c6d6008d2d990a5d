package queue_test

import (
	"context"
	"log/slog"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/queue"
	"interlock/store"
	"interlock/store/testdb"
)

const (
	small   = store.TaskLinkStory
	rebuild = store.TaskRebuildText
	other   = store.TaskEmbedCompany
)

// rig is a queue with a clock that only the test moves.
type rig struct {
	*testing.T
	db      testdb.DB
	store   store.Store
	policy  queue.Policy
	elapsed atomic.Int64
}

func each(t *testing.T, test func(r *rig)) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		r := &rig{T: t, db: db, store: db.Open(t), policy: queue.DefaultPolicy()}
		r.policy.Now, r.policy.Poll, r.policy.Renew = r.now, 5*time.Millisecond, time.Hour
		test(r)
	})
}

func (r *rig) now() time.Time {
	return time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(r.elapsed.Load()))
}

func (r *rig) advance(by time.Duration) { r.elapsed.Add(int64(by)) }

// worker has a handle of its own, as another process would.
func (r *rig) worker(lanes ...queue.Lane) *queue.Worker {
	return queue.NewWorker(r.db.Open(r.T), slog.New(slog.DiscardHandler), r.policy, lanes...)
}

// start runs a worker until stop is called or the test ends.
func (r *rig) start(worker *queue.Worker) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		worker.Run(ctx)
	}()
	stop = func() {
		cancel()
		<-done
	}
	r.Cleanup(stop)
	return stop
}

func (r *rig) enqueue(kind store.TaskKind, subjects ...string) {
	work := domain.Map(subjects, func(subject string) store.Work {
		return store.Work{TaskID: store.TaskID{Kind: kind, Subject: subject}, Due: r.now()}
	})
	require.NoError(r, store.Apply(r.Context(), r.store, &store.Changes{Enqueue: work}))
}

func (r *rig) task(subject string) *store.Task {
	found, err := r.store.Tasks(r.Context(), []store.TaskID{{Kind: small, Subject: subject}})
	require.NoError(r, err)
	return found[0]
}

// result is what the last completed run of a task recorded.
func (r *rig) result(subject string) string {
	value, err := r.store.Setting(r.Context(), "result:"+subject)
	require.NoError(r, err)
	return value
}

func (r *rig) await(condition func() bool) {
	r.Helper()
	for deadline := time.Now().Add(30 * time.Second); !condition(); time.Sleep(2 * time.Millisecond) {
		require.True(r, time.Now().Before(deadline), "waited in vain")
	}
}

func lane(kind store.TaskKind, handle queue.Handler) queue.Lane {
	return queue.Lane{{Kind: kind, BatchSize: 8, Handle: handle}}
}

// recording finishes tasks with the given result.
func recording(result string) queue.Finish {
	return func(_ store.Reader, subjects []string) (*store.Changes, error) {
		changes := &store.Changes{Settings: map[string]string{}}
		for _, subject := range subjects {
			changes.Settings["result:"+subject] = result
		}
		return changes, nil
	}
}

func succeed(result string) queue.Handler {
	return func(context.Context, *queue.Batch) (queue.Finish, error) { return recording(result), nil }
}

// gate is a handler that waits for the test.
type gate struct {
	entered chan *queue.Batch
	results chan string
}

func newGate() gate { return gate{make(chan *queue.Batch, 10), make(chan string)} }

func (g gate) handle(ctx context.Context, batch *queue.Batch) (queue.Finish, error) {
	g.entered <- batch
	select {
	case result := <-g.results:
		return recording(result), nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
