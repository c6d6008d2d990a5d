package edit_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

func onEachStore(t *testing.T, test func(*testing.T, store.Store, *edit.Editor)) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		test(t, st, edit.New(st, domain.DefaultLimits(), func() {}))
	})
}

func sync(t *testing.T, editor *edit.Editor, kind domain.Kind, key string, relatedKind domain.Kind, related ...string) edit.SyncResult {
	t.Helper()
	result, err := editor.Sync(t.Context(), edit.Relation{Node: domain.ID{Kind: kind, Key: key}, RelatedKind: relatedKind, Related: related})
	require.NoError(t, err)
	return result
}

func career(t *testing.T, st store.Store, person string) []*kinds.Employment {
	t.Helper()
	jobs, err := store.Follow[*kinds.Employment](t.Context(), st, store.Hop{Link: kinds.Employments}, domain.IDs(domain.KindPerson, []string{person}))
	require.NoError(t, err)
	return jobs[0]
}

func TestSyncedJobsAreExactlyTheListAndKeepTheirDetails(t *testing.T) {
	onEachStore(t, func(t *testing.T, st store.Store, editor *edit.Editor) {
		require.Equal(t, edit.SyncResult{Added: 2, Placeholders: 3}, sync(t, editor, domain.KindPerson, "p", domain.KindCompany, "a", "b", "a"))
		detailed := upsert(t.Context(), t, editor, kinds.Employments, kinds.Values{"person": "p", "company": "a", "title": "Chief"})

		require.Equal(t, edit.SyncResult{}, sync(t, editor, domain.KindCompany, "a", domain.KindPerson, "p"))
		require.Equal(t, edit.SyncResult{Removed: 1}, sync(t, editor, domain.KindCompany, "b", domain.KindPerson))
		require.Equal(t, []kinds.Record{detailed}, kinds.Records(career(t, st, "p")))
	})
}

func TestAnEditedBareJobIsNotOverwrittenByTheNext(t *testing.T) {
	onEachStore(t, func(t *testing.T, st store.Store, editor *edit.Editor) {
		sync(t, editor, domain.KindPerson, "p", domain.KindCompany, "a")
		upsert(t.Context(), t, editor, kinds.Employments, kinds.Values{"key": career(t, st, "p")[0].Key, "person": "p", "company": "a", "end": "2020"})
		upsert(t.Context(), t, editor, kinds.People, kinds.Values{"key": "p", "addEmployer": "a"})
		require.ElementsMatch(t, []domain.JobStatus{domain.StatusFormer, domain.StatusCurrent}, domain.Map(career(t, st, "p"), (*kinds.Employment).Status))
	})
}

func TestSyncLeavesVerdictsAndOtherClasses(t *testing.T) {
	onEachStore(t, func(t *testing.T, st store.Store, editor *edit.Editor) {
		blocked := domain.ID{Kind: domain.KindPerson, Key: "1"}
		sync(t, editor, domain.KindStory, "s", domain.KindPerson, "1", "2", "3")
		sync(t, editor, domain.KindCompany, "1", domain.KindStory, "s")
		require.NoError(t, editor.SetMention(t.Context(), "s", blocked, domain.VerdictBlocked))
		sync(t, editor, domain.KindStory, "s", domain.KindPerson, "2")
		sync(t, editor, domain.KindPerson, "2", domain.KindStory)

		links, err := store.Follow[*kinds.StoryLink](t.Context(), st, store.Hop{Link: kinds.StoryLinks}, domain.IDs(domain.KindStory, []string{"s"}))
		require.NoError(t, err)
		require.Equal(t, []*kinds.StoryLink{
			{Story: "s", Entity: domain.ID{Kind: domain.KindCompany, Key: "1"}, Synced: true},
			{Story: "s", Entity: blocked, Verdict: domain.VerdictBlocked},
		}, domain.Map(links[0], model.Unstamped))
	})
}

func TestSyncDoesNotBringBackTheErased(t *testing.T) {
	onEachStore(t, func(t *testing.T, _ store.Store, editor *edit.Editor) {
		_, err := editor.ErasePerson(t.Context(), "gone")
		require.NoError(t, err)
		require.Equal(t, edit.SyncResult{Added: 1, Placeholders: 2}, sync(t, editor, domain.KindStory, "s", domain.KindPerson, "gone", "here"))
		_, err = editor.Sync(t.Context(), edit.Relation{Node: domain.ID{Kind: domain.KindPerson, Key: "gone"}, RelatedKind: domain.KindStory})
		require.ErrorIs(t, err, edit.ErrErased)
	})
}
