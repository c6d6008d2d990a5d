package edit_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/edit"
	"interlock/store"
)

func TestImportedSuppressionsRemoveWhatIsAlreadyStored(t *testing.T) {
	const kept, optedOut, ofErased = "aaaaaaaa-0000-4000-8000-000000000001", "aaaaaaaa-0000-4000-8000-000000000002", "aaaaaaaa-0000-4000-8000-000000000003"
	onEachStore(t, func(t *testing.T, st store.Store, editor *edit.Editor) {
		_, err := editor.UpsertPeople(t.Context(), []domain.PersonInput{
			{NamingInput: domain.NamingInput{Key: "stays", Name: domain.Set("A")}, Maids: domain.Set([]string{kept, optedOut, ofErased})},
			{NamingInput: domain.NamingInput{Key: "goes", Name: domain.Set("B")}, Maids: domain.Set([]string{ofErased})},
		})
		require.NoError(t, err)
		require.NoError(t, edit.Suppress(t.Context(), st, []domain.Suppression{
			domain.Suppress(domain.SuppressMaid, optedOut), domain.Suppress(domain.SuppressPerson, "goes"),
		}))

		exist, err := st.Exist(t.Context(), domain.KindPerson, []string{"stays", "goes"})
		require.NoError(t, err)
		require.Equal(t, []bool{true, false}, exist)
		maids, err := st.Maids(t.Context(), []string{"stays"})
		require.NoError(t, err)
		require.Equal(t, []string{kept}, maids[0])
	})
}
