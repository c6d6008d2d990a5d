package edit_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/derive"
	"interlock/internal/edit"
	"interlock/store"
)

func maid(digit string) string { return "aaaaaaaa-0000-4000-8000-00000000000" + digit }

func addNamesakes(t *testing.T, editor *edit.Editor, name string, maids map[string][]string) {
	t.Helper()
	for key, list := range maids {
		upsert(t.Context(), t, editor, kinds.People, kinds.Values{"key": key, "name": name, "maids": list})
	}
}

func erase(t *testing.T, editor *edit.Editor, key string) {
	t.Helper()
	_, err := editor.ErasePerson(t.Context(), key)
	require.NoError(t, err)
}

func optedOut(t *testing.T, st store.Store, maids ...string) []bool {
	t.Helper()
	stored, err := st.Suppressed(t.Context(), domain.Map(maids, func(maid string) domain.Suppression { return domain.Suppress(domain.SuppressMaid, maid) }))
	require.NoError(t, err)
	return stored
}

func TestASharedAdIDIsOptedOutWithItsLastHolder(t *testing.T) {
	own, shared := maid("1"), maid("2")
	onEachStore(t, func(t *testing.T, st store.Store, editor *edit.Editor) {
		addNamesakes(t, editor, "A", map[string][]string{"first": {own, shared}, "last": {shared}})
		erase(t, editor, "first")
		require.Equal(t, []bool{true, false}, optedOut(t, st, own, shared))
		erase(t, editor, "last")
		require.Equal(t, []bool{true}, optedOut(t, st, shared))
	})
}

func TestImportedSuppressionsRemoveWhatIsAlreadyStored(t *testing.T) {
	kept, named, withSurvivor, amongErased := maid("1"), maid("2"), maid("3"), maid("4")
	onEachStore(t, func(t *testing.T, st store.Store, editor *edit.Editor) {
		addNamesakes(t, editor, "A", map[string][]string{
			"stays": {kept, named, withSurvivor}, "goes": {named, withSurvivor, amongErased}, "goes too": {amongErased},
		})
		require.NoError(t, edit.Suppress(t.Context(), st, []domain.Suppression{
			domain.Suppress(domain.SuppressMaid, named), domain.Suppress(domain.SuppressPerson, "goes"), domain.Suppress(domain.SuppressPerson, "goes too"),
		}, false))

		exist, err := st.Exist(t.Context(), kinds.People, []string{"stays", "goes", "goes too"})
		require.NoError(t, err)
		require.Equal(t, []bool{true, false, false}, exist)
		maids, err := store.Read[*kinds.PersonMaids](t.Context(), st, kinds.Maids, []string{"stays"})
		require.NoError(t, err)
		require.Equal(t, []string{kept, withSurvivor}, maids[0].Maids)
		require.Equal(t, []bool{false, true, false, true}, optedOut(t, st, kept, named, withSurvivor, amongErased))
	})
}

func TestAnErasedKeyLeavesAmbiguitiesInTheSameWrite(t *testing.T) {
	onEachStore(t, func(t *testing.T, st store.Store, editor *edit.Editor) {
		candidates := func() [][]string {
			lists, err := store.Read[*kinds.StoryDoubts](t.Context(), st, kinds.Doubts, []string{"news"})
			require.NoError(t, err)
			return domain.Map(lists[0].Ambiguities, func(a domain.Ambiguity) []string { return domain.KeysOf(domain.KindPerson, a.Candidates) })
		}
		addNamesakes(t, editor, "Ilka Varnhagen", map[string][]string{"ilka-1": nil, "ilka-2": nil, "ilka-3": nil})
		addNamesakes(t, editor, "Osric Tellwright", map[string][]string{"osric-1": nil, "osric-2": nil})
		upsert(t.Context(), t, editor, kinds.Stories, kinds.Values{"key": "news", "body": "Ilka Varnhagen met Osric Tellwright."})
		require.NoError(t, derive.Catchup(t.Context(), st, nil))
		require.Len(t, candidates(), 2)

		erase(t, editor, "ilka-2")
		require.Equal(t, [][]string{{"osric-1", "osric-2"}}, candidates())
		require.NoError(t, derive.Catchup(t.Context(), st, nil))
		require.Equal(t, [][]string{{"ilka-1", "ilka-3"}, {"osric-1", "osric-2"}}, candidates())
	})
}
