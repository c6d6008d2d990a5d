package derive

import (
	"context"

	"interlock/domain"
	"interlock/internal/edit"
	"interlock/internal/feed"
	"interlock/internal/linker"
	"interlock/internal/queue"
	"interlock/store"
)

// With store.RunBytes, storiesAtOnce bounds what is in memory together.
const storiesAtOnce = 200

// linkStories works outside the writers' turn. That is safe because any write that
// could change its results queues the story again, directly or through a term.
func (h *handlers) linkStories(ctx context.Context, batch *queue.Batch) (queue.Finish, error) {
	if err := h.checkSize(ctx, batch.Subjects()); err != nil {
		return nil, err
	}
	results, err := linker.Stories(ctx, h.store, batch.Subjects())
	return func(r store.Reader, current []string) (*store.Changes, error) {
		plan := edit.NewPlan(r, edit.Options{Caller: feed.ByLinker})
		if err := plan.Mentions(ctx, current, results); err != nil {
			return nil, err
		}
		return plan.Changes(ctx)
	}, err
}

// checkSize refuses stories that are more than one run.
func (h *handlers) checkSize(ctx context.Context, stories []string) error {
	if len(stories) == 1 {
		return nil
	}
	sizes, err := h.store.Sizes(ctx, domain.KindStory, stories, domain.Everything)
	if len(store.FirstRun(sizes.Items, storiesAtOnce)) < len(sizes.Items) {
		return queue.ErrTooLarge
	}
	return err
}
