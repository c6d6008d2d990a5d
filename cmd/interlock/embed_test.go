package main

import (
	"crypto/sha256"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/internal/meaning"
	"interlock/internal/meaning/meaningtest"
	"interlock/store/testdb"
)

func hashed(text string) (vector []float32) {
	for _, b := range sha256.Sum256([]byte(text)) {
		vector = append(vector, float32(int8(b)))
	}
	return vector
}

// modelled is a store that commands use without being told, and a server of embeddings.
type modelled struct {
	*testing.T
	db     testdb.DB
	server *meaningtest.Server
}

func eachModelled(t *testing.T, test func(m modelled)) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		t.Setenv("INTERLOCK_STORE", db.Address)
		test(modelled{t, db, meaningtest.New(t, hashed)})
	})
}

func (m modelled) with(model string, args ...string) []string {
	return append(args, "--embed-url", m.server.URL, "--embed-model", model)
}

func (m modelled) storesModel() string {
	return must(meaning.New(m.db.Open(m.T), meaning.Server{}).Model(m.Context()))
}

// succeeds returns what a command printed as its result, and beside it.
func (m modelled) succeeds(args ...string) (out, notes string) {
	m.Helper()
	var result, beside strings.Builder
	require.Zero(m, run(m.Context(), args, console{&result, &beside}), beside.String())
	return result.String(), beside.String()
}

// bakeries is a folder of three companies, of which the last has this description.
func (m modelled) bakeries(last string) string {
	return folderOf(m.T, "companies.csv", "key,name,description\na,Alder,Bakes rye bread\nb,Birch,Bakes white bread\nc,Cedar,"+last)
}

func TestTheEmbedFlagsAreChecked(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, command := range [][]string{{"serve"}, {"import", "."}, {"tune"}} {
		assert.Contains(t, exitsWith(t, exitUsage, append(command, "--embed-model", "m")...), "give both")
		assert.Contains(t, exitsWith(t, exitUsage, append(command, "--embed-url", "http://127.0.0.1:1")...), "give both")
		complaint := exitsWith(t, exitUsage, append(command, "--embed-model", "m", "--embed-url", "me:secret@127.0.0.1")...)
		assert.Contains(t, complaint, "an address like")
		assert.NotContains(t, complaint, "secret")
	}
}

func TestWhichCommandsChangeTheStoresModel(t *testing.T) {
	eachModelled(t, func(m modelled) {
		folder := m.bakeries("Bakes cakes")
		m.succeeds(m.with("first", "import", folder)...)
		require.Equal(m, "first", m.storesModel())

		m.succeeds("import", folder)
		m.succeeds("tune", "--preset", "default", "--apply")
		m.succeeds(m.with("other", "import", folder, "--dry-run")...)
		exitsWith(m.T, exitFailed, m.with("other", "import", folderOf(m.T, "companies.csv", "key,headcount\nx,many"), "--strict")...)
		exitsWith(m.T, exitFailed, "serve", "--listen", strings.TrimSuffix(strings.TrimPrefix(m.server.URL, "http://"), "/v1"))
		testdb.Put(m.T, m.db.Open(m.T), rivalPairs(90)...)
		m.succeeds(m.with("other", "tune", "--preset", "default")...)
		require.Equal(m, "first", m.storesModel())

		m.succeeds(m.with("second", "tune", "--preset", "default", "--apply")...)
		require.Equal(m, "second", m.storesModel())
		require.Zero(m, startServing(m.T, m.with("third")...).stop())
		require.Equal(m, "third", m.storesModel())
		require.Zero(m, startServing(m.T).stop())
		require.Empty(m, m.storesModel())
	})
}
