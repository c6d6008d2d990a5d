package derive

import (
	"context"
	"time"

	"interlock/domain"
	"interlock/internal/queue"
	"interlock/store"
)

// storiesPerFanOut is the most tasks that terms queue in one write.
const storiesPerFanOut = 10_000

// linkTerms queues the stories that could hold a name with one of the terms.
// A story that gains such a term later queues itself.
func linkTerms(index store.TextIndex, perWrite int) queue.Handler {
	return func(ctx context.Context, batch *queue.Batch) (queue.Finish, error) {
		for window := (domain.Window{First: perWrite}); ; {
			page, err := index.MatchStories(ctx, batch.Subjects(), window)
			changes := &store.Changes{Enqueue: linkSoon(page.Items)}
			if err != nil || !page.More {
				return func(store.Reader, []string) (*store.Changes, error) { return changes, nil }, err
			}
			if err := batch.Write(ctx, func(store.Reader) (*store.Changes, error) { return changes, nil }); err != nil {
				return nil, err
			}
			window.After = &domain.Position{Key: page.Items[len(page.Items)-1]}
		}
	}
}

func linkSoon(stories []string) []store.Work {
	now := time.Now()
	return domain.Map(stories, func(key string) store.Work {
		return store.Work{TaskID: store.TaskID{Kind: store.TaskLinkStory, Subject: key}, Due: now}
	})
}
