// Package derive keeps what is computed from the graph up to date: the text
// index, the stories' mentions and the companies' vectors.
package derive

import (
	"context"
	"log/slog"
	"time"

	"interlock/internal/feed"
	"interlock/internal/queue"
	"interlock/internal/similar"
	"interlock/store"
)

// The stages that Catchup reports, in order.
const (
	StageText     = "text index"
	StageMentions = "mentions"
	StageVectors  = "vectors"
)

// Store is what derived data needs of one.
type Store interface {
	store.ReadWriter
	similar.Store
	Compact(ctx context.Context) error
}

// handlers does the work of every kind of task.
type handlers struct {
	store    Store
	vectors  *similar.Service
	progress func(stage string, done, total int)
}

// NewWorker makes a worker for every kind of task.
func NewWorker(st Store, log *slog.Logger) *queue.Worker {
	return newWorker(st, log, nil)
}

// Catchup starts any queued rebuild now, and returns when no task is pending. progress, unless nil,
// hears when each stage of a rebuild that this call runs begins, advances and ends.
func Catchup(ctx context.Context, st Store, progress func(stage string, done, total int)) error {
	err := st.Write(ctx, func(r store.Reader) (*store.Changes, error) {
		rebuilds, err := r.Tasks(ctx, []store.TaskID{store.RebuildText, store.RelinkStories, store.RebuildVectors, store.AnnounceReload})
		changes, now := &store.Changes{}, time.Now()
		for _, task := range rebuilds {
			if task != nil && (task.Failed || task.Due.After(now)) {
				changes.Enqueue = append(changes.Enqueue, store.Work{TaskID: task.TaskID, Due: now})
			}
		}
		return changes, err
	})
	if err != nil {
		return err
	}
	return newWorker(st, slog.Default(), progress).Drain(ctx)
}

func newWorker(st Store, log *slog.Logger, progress func(stage string, done, total int)) *queue.Worker {
	if progress == nil {
		progress = func(string, int, int) {}
	}
	h := &handlers{st, similar.New(st), progress}
	text := queue.Lane{
		{Kind: store.TaskRebuildText, BatchSize: 1, Exclusive: true, Handle: h.rebuildText},
		{Kind: store.TaskAnnounceReload, BatchSize: 1000, Handle: announceReload},
		{Kind: store.TaskLinkStaff, BatchSize: 100, Handle: linkStaff(st, peoplePerFanOut)},
		{Kind: store.TaskLinkTerm, BatchSize: 1000, Handle: linkTerms(st, storiesPerFanOut)},
		{Kind: store.TaskLinkStory, BatchSize: storiesAtOnce, Handle: h.linkStories},
	}
	// The stores take only one write of vectors at a time.
	vectors := queue.Lane{
		{Kind: store.TaskRebuildVectors, BatchSize: 1, Exclusive: true, Handle: h.rebuildVectors},
		{Kind: store.TaskEmbedCompany, BatchSize: 1000, Exclusive: true, Handle: h.embedCompanies},
	}
	return queue.NewWorker(st, log, queue.DefaultPolicy(), text, vectors)
}

// announceReload shares its lane with the rebuild of mentions, and so follows it.
func announceReload(context.Context, *queue.Batch) (queue.Finish, error) {
	return func(store.Reader, []string) (*store.Changes, error) { return feed.Reload(), nil }, nil
}

func (h *handlers) embedCompanies(ctx context.Context, batch *queue.Batch) (queue.Finish, error) {
	return nil, h.vectors.Update(ctx, batch.Subjects())
}

func (h *handlers) rebuildVectors(ctx context.Context, _ *queue.Batch) (queue.Finish, error) {
	counts, err := h.store.Counts(ctx)
	if err != nil {
		return nil, err
	}
	h.progress(StageVectors, 0, counts.Companies)
	if err := h.vectors.Rebuild(ctx); err != nil {
		return nil, err
	}
	h.progress(StageVectors, counts.Companies, counts.Companies)
	return nil, nil
}
