// Package derive keeps what is computed from the graph up to date: the text
// index, the stories' mentions and the companies' vectors.
package derive

import (
	"context"
	"log/slog"
	"time"

	"interlock/internal/jobs"
	"interlock/internal/similar"
	"interlock/store"
)

// The stages that Catchup reports, in order.
const (
	StageText     = "text index"
	StageMentions = "mentions"
	StageVectors  = "vectors"
)

// handlers does the work of every kind of job.
type handlers struct {
	store    store.Store
	vectors  *similar.Service
	progress func(stage string, done, total int)
}

// NewWorker makes a worker for every kind of job.
func NewWorker(st store.Store, log *slog.Logger) *jobs.Worker {
	return newWorker(st, log, nil)
}

// Catchup starts any queued rebuild now, and returns when no job is pending. progress, unless nil,
// hears when each stage of a rebuild that this call runs begins, advances and ends.
func Catchup(ctx context.Context, st store.Store, progress func(stage string, done, total int)) error {
	err := st.Write(ctx, func(r store.Reader) (*store.Changes, error) {
		rebuilds, err := r.Jobs(ctx, []store.JobID{store.RebuildText, store.RelinkStories, store.RebuildVectors})
		changes, now := &store.Changes{}, time.Now()
		for _, job := range rebuilds {
			if job != nil && (job.Failed || job.Due.After(now)) {
				changes.Enqueue = append(changes.Enqueue, store.Work{JobID: job.JobID, Due: now})
			}
		}
		return changes, err
	})
	if err != nil {
		return err
	}
	return newWorker(st, slog.Default(), progress).Drain(ctx)
}

func newWorker(st store.Store, log *slog.Logger, progress func(stage string, done, total int)) *jobs.Worker {
	if progress == nil {
		progress = func(string, int, int) {}
	}
	h := &handlers{st, similar.New(st), progress}
	text := jobs.Lane{
		{Kind: store.JobRebuildText, BatchSize: 1, Exclusive: true, Handle: h.rebuildText},
		{Kind: store.JobLinkTerm, BatchSize: 1000, Handle: linkTerms(st, storiesPerFanOut)},
		{Kind: store.JobLinkStory, BatchSize: storiesAtOnce, Handle: h.linkStories},
	}
	// The stores take only one write of vectors at a time.
	vectors := jobs.Lane{
		{Kind: store.JobRebuildVectors, BatchSize: 1, Exclusive: true, Handle: h.rebuildVectors},
		{Kind: store.JobEmbedCompany, BatchSize: 1000, Exclusive: true, Handle: h.embedCompanies},
	}
	return jobs.NewWorker(st, log, jobs.DefaultPolicy(), text, vectors)
}

func (h *handlers) embedCompanies(ctx context.Context, batch *jobs.Batch) (jobs.Finish, error) {
	return nil, h.vectors.Update(ctx, batch.Subjects())
}

func (h *handlers) rebuildVectors(ctx context.Context, _ *jobs.Batch) (jobs.Finish, error) {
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
