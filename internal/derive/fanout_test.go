package derive

import (
	"context"
	"log/slog"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/queue"
	"interlock/store"
	"interlock/store/testdb"
)

func TestTermQueuesItsStoriesPageByPage(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st, stories := db.Open(t), []string{"a", "b", "c", "d", "e", "f", "g"}
		changes := &store.Changes{Enqueue: []store.Work{{TaskID: store.TaskID{Kind: store.TaskLinkTerm, Subject: "t"}}}}
		for _, id := range domain.IDs(domain.KindStory, stories) {
			testdb.Put(t, st, &kinds.Story{Key: id.Key})
			changes.Terms = append(changes.Terms, store.Terms{Node: id, Terms: []string{"t"}})
		}
		require.NoError(t, store.Apply(t.Context(), st, changes))
		var queued []string
		note := func(_ context.Context, batch *queue.Batch) (queue.Finish, error) {
			queued = append(queued, batch.Subjects()...)
			return nil, nil
		}
		lane := queue.Lane{{Kind: store.TaskLinkTerm, BatchSize: 1, Handle: linkTerms(st, 3)}, {Kind: store.TaskLinkStory, BatchSize: 10, Handle: note}}
		require.NoError(t, queue.NewWorker(st, slog.New(slog.DiscardHandler), queue.DefaultPolicy(), lane).Drain(t.Context()))
		require.ElementsMatch(t, stories, queued)
	})
}
