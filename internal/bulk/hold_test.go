package bulk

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
		l, start := &Run{Store: db.Open(t)}, time.Now().Truncate(time.Millisecond)
		l.hold = hold{rebuilds: []store.TaskID{store.RelinkStories}, renewed: start.Add(-HoldRenewal)}
		require.NoError(t, l.KeepHold(t.Context()))
		tasks, err := l.Store.Tasks(t.Context(), l.hold.rebuilds)
		require.NoError(t, err)
		assert.WithinRange(t, tasks[0].Due, start.Add(edit.RebuildHold), time.Now().Add(edit.RebuildHold))
	})
}
