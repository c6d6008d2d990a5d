package ingest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/internal/edit"
	"interlock/store"
	"interlock/store/testdb"
)

func TestIdleImportRenewsItsHold(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		l, start := &loader{store: db.Open(t)}, time.Now().Truncate(time.Millisecond)
		l.hold = hold{rebuilds: []store.TaskID{store.RelinkStories}, renewed: start.Add(-holdRenewal)}
		require.NoError(t, l.keepHold(t.Context()))
		due := must(l.store.Tasks(t.Context(), l.hold.rebuilds))[0].Due
		assert.WithinRange(t, due, start.Add(edit.RebuildHold), time.Now().Add(edit.RebuildHold))
	})
}
