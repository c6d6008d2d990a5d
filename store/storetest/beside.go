package storetest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/storetest/model"
)

var noon = time.Date(2024, 6, 15, 12, 0, 0, 123_000_000, time.UTC)

func linkStory(key string) store.TaskID { return store.TaskID{Kind: store.TaskLinkStory, Subject: key} }

func testTasks(t *testing.T, f *fixture) {
	ctx, later := t.Context(), noon.Add(time.Millisecond)
	hasCounts := func(pending, failed int) {
		t.Helper()
		gotPending, gotFailed, err := f.TaskCounts(ctx)
		require.NoError(t, err)
		require.Equal(t, [2]int{pending, failed}, [2]int{gotPending, gotFailed})
	}
	hasCounts(0, 0)

	early := store.Task{TaskID: linkStory("z"), Revision: 1}
	due := store.Task{TaskID: linkStory("acme"), Revision: 1, Due: noon}
	waiting := store.Task{TaskID: linkStory("ACME"), Revision: 1, Due: later}
	rebuild := store.Task{TaskID: store.TaskID{Kind: store.TaskRebuildText}, Revision: 1, Due: noon}
	embed := store.Task{TaskID: store.TaskID{Kind: store.TaskEmbedCompany, Subject: "acme"}, Revision: 1, Due: noon}
	f.keep(t, &store.Changes{Enqueue: domain.Map([]store.Task{due, waiting, early, rebuild, embed}, func(task store.Task) store.Work {
		return store.Work{TaskID: task.TaskID, Due: task.Due}
	})})
	yields(t, []*store.Task{&rebuild, nil, &due, &early, &due})(
		f.Tasks(ctx, []store.TaskID{rebuild.TaskID, linkStory(unknown), due.TaskID, early.TaskID, due.TaskID}))
	yields(t, []store.Task{early, due})(f.DueTasks(ctx, store.TaskLinkStory, noon, 10))
	yields(t, []store.Task{early, due, waiting})(f.DueTasks(ctx, store.TaskLinkStory, later, 10))
	yields(t, []store.Task{early})(f.DueTasks(ctx, store.TaskLinkStory, later, 1))
	yields[[]store.Task](t, nil)(f.DueTasks(ctx, store.TaskLinkTerm, later, 10))
	yields[[]store.TaskKind](t, nil)(f.LeasedKinds(ctx, noon))
	hasCounts(5, 0)

	early.Failed, early.Attempts = true, 5
	for _, task := range []*store.Task{&due, &waiting, &embed} {
		task.Lease, task.LeasedUntil, task.Attempts = "worker", later, 1
	}
	f.keep(t, &store.Changes{Tasks: []store.Task{early, due, waiting, embed}})
	yields(t, []*store.Task{&early, &due})(f.Tasks(ctx, []store.TaskID{early.TaskID, due.TaskID}))
	yields(t, []store.Task{early}, "leased tasks are not due")(f.DueTasks(ctx, store.TaskLinkStory, noon, 10))
	yields(t, []store.Task{due, waiting, early}, "a lease runs out")(f.DueTasks(ctx, store.TaskLinkStory, later, 10))
	yields(t, []store.Task{due, waiting}, "failed tasks come last")(f.DueTasks(ctx, store.TaskLinkStory, later, 2))
	yields(t, []store.TaskKind{store.TaskEmbedCompany, store.TaskLinkStory})(f.LeasedKinds(ctx, noon))
	yields[[]store.TaskKind](t, nil)(f.LeasedKinds(ctx, later))
	hasCounts(4, 1)

	// Enqueue comes after Tasks and RemoveTasks.
	embed.Revision = 7
	f.keep(t, &store.Changes{
		Tasks:       []store.Task{embed},
		RemoveTasks: []store.TaskID{rebuild.TaskID, waiting.TaskID, linkStory(unknown)},
		Enqueue:     []store.Work{{TaskID: early.TaskID, Due: later}, {TaskID: due.TaskID}, {TaskID: embed.TaskID, Due: later}, {TaskID: waiting.TaskID, Due: noon}},
	})
	yields(t, []*store.Task{
		{TaskID: early.TaskID, Revision: 2, Due: later},
		{TaskID: due.TaskID, Revision: 2, Lease: "worker", LeasedUntil: later},
		{TaskID: embed.TaskID, Revision: 8, Due: later, Lease: "worker", LeasedUntil: later},
		{TaskID: waiting.TaskID, Revision: 1, Due: noon},
		nil,
	})(f.open().Tasks(ctx, []store.TaskID{early.TaskID, due.TaskID, embed.TaskID, waiting.TaskID, rebuild.TaskID}))
	hasCounts(4, 0)
}

func testSettings(t *testing.T, f *fixture) {
	ctx := t.Context()
	t.Run("APIKeys", func(t *testing.T) {
		yields[[]domain.APIKey](t, nil)(f.APIKeys(ctx))
		keys := []domain.APIKey{
			{Hash: "0a", Name: "the desk's 😀", Scopes: domain.Scopes, Created: noon},
			{Hash: "ff", Name: "reader", Dataset: "crm", Scopes: []domain.Scope{domain.ScopeRead}, Created: noon.Add(-time.Hour)},
		}
		f.keep(t, &store.Changes{APIKeys: []domain.APIKey{keys[1], keys[0]}})
		keys[1].Revoked = true
		f.keep(t, &store.Changes{APIKeys: keys[1:]})
		yields(t, keys)(f.APIKeys(ctx))
	})
	t.Run("Suppressions", func(t *testing.T) {
		maids := domain.Map(model.MaidPool, func(maid string) domain.Suppression { return domain.Suppress(domain.SuppressMaid, maid) })
		person := domain.Suppress(domain.SuppressPerson, "pat")
		f.keep(t, &store.Changes{Suppressions: maids})
		f.keep(t, &store.Changes{Suppressions: []domain.Suppression{maids[0], person}})
		yields(t, []bool{true, false, true, true})(
			f.Suppressed(ctx, []domain.Suppression{person, domain.Suppress(domain.SuppressMaid, "pat"), maids[3], person}))
		byHash := model.KeyOrder(func(s domain.Suppression) string { return s.Hash })
		checkList(t, "Suppressions", byHash, byHash.Sort(maids), func(w domain.Window) (domain.Page[domain.Suppression], error) {
			return f.Suppressions(ctx, domain.SuppressMaid, w)
		})
		ofOtherKind := domain.Suppression{Kind: domain.SuppressPerson, Hash: maids[1].Hash}
		f.keep(t, &store.Changes{RemoveSuppressions: []domain.Suppression{maids[0], person, ofOtherKind}})
		yields(t, []bool{false, false, true})(f.Suppressed(ctx, []domain.Suppression{person, maids[0], maids[1]}))
	})
	t.Run("Values", func(t *testing.T) {
		f.keep(t, &store.Changes{Settings: map[string]string{"a.b": "old", "A.B": "007", "cleared": "set"}})
		f.keep(t, &store.Changes{Settings: map[string]string{"a.b": `{"new": "😀"}`, "cleared": ""}})
		for name, want := range map[string]string{"a.b": `{"new": "😀"}`, "A.B": "007", "cleared": "", unknown: ""} {
			yields(t, want, name)(f.Setting(ctx, name))
		}
	})
	checkState(t, f, f.model)
}
