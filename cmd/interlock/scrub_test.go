package main

import (
	"bytes"
	"encoding/hex"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/drills/rig"
	"interlock/internal/mentions"
	"interlock/store"
	"interlock/store/testdb"
)

const (
	ilkasMaid = "5f0c2a9e7b1d4c3e9a64d2e8f1b07c35"
	addIlka   = `mutation {
		upsertCompanies(inputs: [{key: "acme", name: "Acme"}]) { key }
		upsertPeople(inputs: [
			{key: "erased-key", name: "Ilka Varnhagen", aliases: ["Zyxwa Quorbeck"], email: "qrbk@example.com", phone: "+1 202 555 0143", maids: ["` + ilkasMaid + `"]},
			{key: "namesake", name: "Ilka Varnhagen"}]) { key }
		upsertEmployments(inputs: [{person: "erased-key", company: "acme", title: "Lamplighter"}]) { key }
		upsertStories(inputs: [{key: "news", body: "Ilka Varnhagen spoke."}]) { key } }`
)

// ilkasTraces returns what the store's files hold of her, apart from the name that the story and her namesake have.
func ilkasTraces(db testdb.DB) []string {
	var content []byte
	for _, file := range must(filepath.Glob(db.Address + "*")) {
		more, _ := os.ReadFile(file) // the log may just have gone
		content = append(content, more...)
	}
	anchors := mentions.Anchors(&kinds.Person{Naming: kinds.Naming{Name: "Zyxwa Quorbeck"}})
	traces := append(anchors, "erased-key", "uorbeck", "qrbk", "555 0143", "Lamplighter", string(must(hex.DecodeString(ilkasMaid))))
	return slices.DeleteFunc(traces, func(trace string) bool { return !bytes.Contains(content, []byte(trace)) })
}

func serveIlka(t *testing.T) (testdb.DB, served) {
	db := testdb.Embedded(t)
	server := startServing(t, "--store", db.Address)
	require.NotContains(t, server.ask("", addIlka), "errors")
	rig.NewClient(server.url).Settle(t)
	require.Contains(t, server.ask("", `{ story(key: "news") { ambiguousMentions { candidates { id } } } }`), "Person:erased-key")
	require.Greater(t, len(ilkasTraces(db)), 6)
	return db, server
}

func TestAServerScrubsOnceALongReadHasEnded(t *testing.T) {
	db, server := serveIlka(t)
	require.NoError(t, db.Open(t).Snapshot(t.Context(), func(store.Reader) error {
		require.Contains(t, server.ask("", `mutation { erasePerson(key: "erased-key") }`), "true")
		return nil
	}))
	rig.Await(t, "the scrub", func() bool { return len(ilkasTraces(db)) == 0 })
}

func TestAServerScrubsBeforeItStops(t *testing.T) {
	db, server := serveIlka(t)
	require.NoError(t, db.Open(t).Ping(t.Context()), "another process keeps the log in being")
	server.ask("", `mutation { erasePerson(key: "erased-key") }`)
	require.Zero(t, server.stop())
	require.Empty(t, ilkasTraces(db))
}

func TestAnImportScrubsWhatItsSuppressionsErase(t *testing.T) {
	db, server := serveIlka(t)
	require.NoError(t, db.Open(t).Ping(t.Context()), "another process keeps the log in being")
	require.Zero(t, server.stop())
	hash := domain.Suppress(domain.SuppressPerson, "erased-key").Hash
	exitsWith(t, 0, "import", folderOf(t, "suppressions.csv", "kind,hash\nperson,"+hash+"\n"), "--store", db.Address)
	require.Empty(t, ilkasTraces(db))
}
