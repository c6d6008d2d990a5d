package ingest

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/internal/claims"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

func TestDroppedConnectionsChangeNeitherTheGraphNorTheReport(t *testing.T) {
	dir, undisturbed := generated(t, 150), testdb.Embedded(t).Open(t)
	want := must(Folder(t.Context(), undisturbed, dir, Options{}))

	relay := testdb.Neo4j(t).Relay(t)
	st, commits := relay.Open(t), 0
	// Ever fewer are lost, so that even the batch with the most commits gets through.
	next, drops := 1, 0
	relay.Inject(func(p testdb.Packet) testdb.Fate {
		if p.IsCommit() {
			if commits++; commits == next {
				drops++
				next += drops + 2
				return testdb.Drop
			}
		}
		return testdb.Deliver
	})
	report, err := Folder(t.Context(), st, dir, Options{})
	require.NoError(t, err)
	relay.Inject(nil)
	require.Greater(t, drops, 5)

	report.Stages, want.Stages = nil, nil
	assert.Equal(t, want, report)
	assert.Equal(t, must(claims.AllImports(t.Context(), undisturbed))[0].Counts, must(claims.AllImports(t.Context(), st))[0].Counts)
	assert.Equal(t, must(model.Read(t.Context(), undisturbed)), must(model.Read(t.Context(), st)))
}

func TestABatchThatIsStoredUnbeknownCountsAsAChange(t *testing.T) {
	relay := testdb.Neo4j(t).Relay(t)
	st := relay.Open(t)
	files{"companies.csv": "key,name\nacme,Acme\n"}.loadClean(t, st, Options{})

	sent := false
	lost := relay.Once(testdb.Drop, func(p testdb.Packet) bool {
		sent = sent || p.ToServer && bytes.Contains(p.Data, []byte("Copenhagen"))
		return sent && p.IsCommit() && !p.ToServer
	})
	report := files{"companies.csv": "key,name,city\nacme,Acme,Copenhagen\n"}.loadClean(t, st, Options{})
	<-lost
	assert.True(t, report.Changed)
	assert.Equal(t, 1, report.Tables[0].Loaded)
}
