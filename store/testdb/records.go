package testdb

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
	"interlock/store"
)

// Put stores records as they are: without validation, terms or tasks. A trait and a link to it must come together.
func Put(t testing.TB, st store.Writer, records ...kinds.Record) {
	t.Helper()
	edit(t, st, (*store.Overlay).Put, records)
}

// Remove removes the records that have the same keys as these, with all that depends on them.
func Remove(t testing.TB, st store.Writer, records ...kinds.Record) {
	t.Helper()
	edit(t, st, (*store.Overlay).Remove, records)
}

func edit(t testing.TB, st store.Writer, do func(*store.Overlay, ...kinds.Record), records []kinds.Record) {
	t.Helper()
	require.NoError(t, st.Write(t.Context(), func(stored store.Reader) (*store.Changes, error) {
		overlay := store.NewOverlay(stored)
		do(overlay, records...)
		changes, err := overlay.Changes(t.Context())
		return &store.Changes{Records: changes}, err
	}))
}
