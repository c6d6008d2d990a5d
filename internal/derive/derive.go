// Package derive keeps what is computed from the graph up to date: the text
// index, the stories' mentions, the companies' vectors and the likely duplicates.
package derive

import (
	"context"
	"log/slog"
	"time"

	"interlock/internal/feed"
	"interlock/internal/meaning"
	"interlock/internal/queue"
	"interlock/internal/similar"
	"interlock/store"
)

// The stages that Catchup reports, in order.
const (
	StageText       = "text index"
	StageMentions   = "mentions"
	StageVectors    = "vectors"
	StageDuplicates = "duplicates"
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
	progress Progress
}

// Progress hears when each stage of a rebuild begins, advances and ends. It may be nil.
type Progress = func(stage string, done, total int)

// Option changes how tasks are done.
type Option func(*handlers)

// Using gets the vectors of texts from a source. Without one, or with nil, tasks that need more than is kept have to wait.
func Using(source *meaning.Source) Option {
	return func(h *handlers) {
		if source != nil {
			h.vectors = h.vectors.Using(source)
		}
	}
}

// NewWorker makes a worker for every kind of task.
func NewWorker(st Store, log *slog.Logger, options ...Option) *queue.Worker {
	return newWorker(st, log, nil, options)
}

// Catchup starts any queued rebuild now, and returns when no task is pending but those that wait for a language model.
// progress hears of the rebuilds that this call runs.
func Catchup(ctx context.Context, st Store, progress Progress, options ...Option) error {
	if err := startNow(ctx, st, store.RebuildText, store.RelinkStories, store.RebuildVectors, store.RebuildDuplicates, store.AnnounceReload); err != nil {
		return err
	}
	return newWorker(st, slog.Default(), progress, options).Drain(ctx)
}

// OwesVectors reports whether any task for the companies' vectors is pending.
func OwesVectors(ctx context.Context, from store.TaskReader) (bool, error) {
	for _, kind := range store.VectorTasks {
		if tasks, err := from.DueTasks(ctx, kind, time.Now().AddDate(1, 0, 0), 1); err != nil || len(tasks) > 0 && !tasks[0].Failed {
			return err == nil, err
		}
	}
	return false, nil
}

// startNow makes those of the tasks due that are queued.
func startNow(ctx context.Context, st store.Writer, ids ...store.TaskID) error {
	return st.Write(ctx, func(r store.Reader) (*store.Changes, error) {
		tasks, err := r.Tasks(ctx, ids)
		changes, now := &store.Changes{}, time.Now()
		for _, task := range tasks {
			if task != nil && (task.Failed || task.Due.After(now)) {
				changes.Enqueue = append(changes.Enqueue, store.Work{TaskID: task.TaskID, Due: now})
			}
		}
		return changes, err
	})
}

func newHandlers(st Store, progress Progress) *handlers {
	if progress == nil {
		progress = func(string, int, int) {}
	}
	return &handlers{st, similar.New(st), progress}
}

func newWorker(st Store, log *slog.Logger, progress Progress, options []Option) *queue.Worker {
	h := newHandlers(st, progress)
	for _, option := range options {
		option(h)
	}
	text := queue.Lane{
		{Kind: store.TaskRebuildText, BatchSize: 1, Exclusive: true, Handle: h.rebuildText},
		{Kind: store.TaskAnnounceReload, BatchSize: 1000, Handle: announceReload},
		{Kind: store.TaskLinkStaff, BatchSize: 100, Handle: forStaff(st, peoplePerFanOut, linkNamesOf)},
		{Kind: store.TaskLinkTerm, BatchSize: 1000, Handle: linkTerms(st, storiesPerFanOut)},
		{Kind: store.TaskLinkStory, BatchSize: storiesAtOnce, Handle: h.linkStories},
	}
	// The stores take only one write of vectors at a time.
	vectors := queue.Lane{
		{Kind: store.TaskRebuildVectors, BatchSize: 1, Exclusive: true, Handle: h.rebuildVectors},
		{Kind: store.TaskEmbedCompany, BatchSize: 1000, Exclusive: true, Handle: h.embedCompanies},
		{Kind: store.TaskWeighCompany, BatchSize: 1000, Exclusive: true, Handle: h.weighCompanies},
	}
	return queue.NewWorker(st, log, queue.DefaultPolicy(), text, vectors, h.duplicatesLane())
}

// announceReload shares its lane with the rebuild of mentions, and so follows it.
func announceReload(context.Context, *queue.Batch) (queue.Finish, error) {
	return func(store.Reader, []string) (*store.Changes, error) { return feed.Reload(), nil }, nil
}

func (h *handlers) embedCompanies(ctx context.Context, batch *queue.Batch) (queue.Finish, error) {
	return nil, h.vectors.Update(ctx, batch.Subjects())
}

func (h *handlers) weighCompanies(ctx context.Context, batch *queue.Batch) (queue.Finish, error) {
	return nil, h.vectors.Reweigh(ctx, batch.Subjects())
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
