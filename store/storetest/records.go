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

func linkStory(key string) store.JobID { return store.JobID{Kind: store.JobLinkStory, Subject: key} }

func testJobs(t *testing.T, f *fixture) {
	ctx, later := t.Context(), noon.Add(time.Millisecond)
	hasCounts := func(pending, failed int) {
		t.Helper()
		gotPending, gotFailed, err := f.JobCounts(ctx)
		require.NoError(t, err)
		require.Equal(t, [2]int{pending, failed}, [2]int{gotPending, gotFailed})
	}
	hasCounts(0, 0)

	early := store.Job{JobID: linkStory("z"), Revision: 1}
	due := store.Job{JobID: linkStory("acme"), Revision: 1, Due: noon}
	waiting := store.Job{JobID: linkStory("ACME"), Revision: 1, Due: later}
	rebuild := store.Job{JobID: store.JobID{Kind: store.JobRebuildText}, Revision: 1, Due: noon}
	embed := store.Job{JobID: store.JobID{Kind: store.JobEmbedCompany, Subject: "acme"}, Revision: 1, Due: noon}
	f.apply(t, &store.Changes{Enqueue: domain.Map([]store.Job{due, waiting, early, rebuild, embed}, func(job store.Job) store.Work {
		return store.Work{JobID: job.JobID, Due: job.Due}
	})})
	yields(t, []*store.Job{&rebuild, nil, &due, &early, &due})(
		f.Jobs(ctx, []store.JobID{rebuild.JobID, linkStory(unknown), due.JobID, early.JobID, due.JobID}))
	yields(t, []store.Job{early, due})(f.DueJobs(ctx, store.JobLinkStory, noon, 10))
	yields(t, []store.Job{early, due, waiting})(f.DueJobs(ctx, store.JobLinkStory, later, 10))
	yields(t, []store.Job{early})(f.DueJobs(ctx, store.JobLinkStory, later, 1))
	yields[[]store.Job](t, nil)(f.DueJobs(ctx, store.JobLinkTerm, later, 10))
	yields[[]store.JobKind](t, nil)(f.LeasedKinds(ctx, noon))
	hasCounts(5, 0)

	early.Failed, early.Attempts = true, 5
	for _, job := range []*store.Job{&due, &waiting, &embed} {
		job.Lease, job.LeasedUntil, job.Attempts = "worker", later, 1
	}
	f.apply(t, &store.Changes{Jobs: []store.Job{early, due, waiting, embed}})
	yields(t, []*store.Job{&early, &due})(f.Jobs(ctx, []store.JobID{early.JobID, due.JobID}))
	yields(t, []store.Job{early}, "leased jobs are not due")(f.DueJobs(ctx, store.JobLinkStory, noon, 10))
	yields(t, []store.Job{due, waiting, early}, "a lease runs out")(f.DueJobs(ctx, store.JobLinkStory, later, 10))
	yields(t, []store.Job{due, waiting}, "failed jobs come last")(f.DueJobs(ctx, store.JobLinkStory, later, 2))
	yields(t, []store.JobKind{store.JobEmbedCompany, store.JobLinkStory})(f.LeasedKinds(ctx, noon))
	yields[[]store.JobKind](t, nil)(f.LeasedKinds(ctx, later))
	hasCounts(4, 1)

	// Enqueue comes after Jobs and RemoveJobs.
	embed.Revision = 7
	f.apply(t, &store.Changes{
		Jobs:       []store.Job{embed},
		RemoveJobs: []store.JobID{rebuild.JobID, waiting.JobID, linkStory(unknown)},
		Enqueue:    []store.Work{{JobID: early.JobID, Due: later}, {JobID: due.JobID}, {JobID: embed.JobID, Due: later}, {JobID: waiting.JobID, Due: noon}},
	})
	yields(t, []*store.Job{
		{JobID: early.JobID, Revision: 2, Due: later},
		{JobID: due.JobID, Revision: 2, Lease: "worker", LeasedUntil: later},
		{JobID: embed.JobID, Revision: 8, Due: later, Lease: "worker", LeasedUntil: later},
		{JobID: waiting.JobID, Revision: 1, Due: noon},
		nil,
	})(f.open().Jobs(ctx, []store.JobID{early.JobID, due.JobID, embed.JobID, waiting.JobID, rebuild.JobID}))
	hasCounts(4, 0)
}

func testRecords(t *testing.T, f *fixture) {
	ctx := t.Context()
	t.Run("APIKeys", func(t *testing.T) {
		yields[[]domain.APIKey](t, nil)(f.APIKeys(ctx))
		keys := []domain.APIKey{
			{Hash: "0a", Name: "the desk's 😀", Scopes: domain.Scopes, Created: noon},
			{Hash: "ff", Name: "reader", Scopes: []domain.Scope{domain.ScopeRead}, Created: noon.Add(-time.Hour)},
		}
		f.apply(t, &store.Changes{APIKeys: []domain.APIKey{keys[1], keys[0]}})
		keys[1].Revoked = true
		f.apply(t, &store.Changes{APIKeys: keys[1:]})
		yields(t, keys)(f.APIKeys(ctx))
	})
	t.Run("Suppressions", func(t *testing.T) {
		maids := domain.Map(model.MaidPool, func(maid string) domain.Suppression { return domain.Suppress(domain.SuppressMaid, maid) })
		person := domain.Suppress(domain.SuppressPerson, "pat")
		f.apply(t, &store.Changes{Suppressions: maids})
		f.apply(t, &store.Changes{Suppressions: []domain.Suppression{maids[0], person}})
		yields(t, []bool{true, false, true, true})(
			f.Suppressed(ctx, []domain.Suppression{person, domain.Suppress(domain.SuppressMaid, "pat"), maids[3], person}))
		byHash := model.KeyOrder(func(s domain.Suppression) string { return s.Hash })
		checkList(t, "Suppressions", byHash, byHash.Sort(maids), func(w domain.Window) (domain.Page[domain.Suppression], error) {
			return f.Suppressions(ctx, domain.SuppressMaid, w)
		})
		ofOtherKind := domain.Suppression{Kind: domain.SuppressPerson, Hash: maids[1].Hash}
		f.apply(t, &store.Changes{RemoveSuppressions: []domain.Suppression{maids[0], person, ofOtherKind}})
		yields(t, []bool{false, false, true})(f.Suppressed(ctx, []domain.Suppression{person, maids[0], maids[1]}))
	})
	t.Run("Settings", func(t *testing.T) {
		f.apply(t, &store.Changes{Settings: map[string]string{"a.b": "old", "A.B": "007", "cleared": "set"}})
		f.apply(t, &store.Changes{Settings: map[string]string{"a.b": `{"new": "😀"}`, "cleared": ""}})
		for name, want := range map[string]string{"a.b": `{"new": "😀"}`, "A.B": "007", "cleared": "", unknown: ""} {
			yields(t, want, name)(f.Setting(ctx, name))
		}
	})
	checkState(t, f, f.model)
}
