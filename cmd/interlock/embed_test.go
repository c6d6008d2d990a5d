package main

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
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

func TestAnImportSendsOnlyNewTexts(t *testing.T) {
	eachModelled(t, func(m modelled) {
		m.succeeds("import", m.bakeries("Bakes cakes"))
		require.Zero(m, m.server.Requests())

		m.Setenv("INTERLOCK_EMBED_KEY", "secret\n")
		m.server.Intercept(func(_ http.ResponseWriter, r *http.Request, _ []string) bool {
			assert.Equal(m, "Bearer secret", r.Header.Get("Authorization"))
			return false
		})
		_, notes := m.succeeds(m.with("first", "import", m.bakeries("Bakes cakes"))...)
		assert.NotContains(m, notes, "wait")
		require.Len(m, m.server.Asked(), 3)

		m.succeeds(m.with("first", "import", m.bakeries("Bakes pies"))...)
		assert.Regexp(m, `^\[Cedar[^[]*pies[^[]*\]$`, fmt.Sprint(m.server.Asked()))
		out, _ := m.succeeds("tune", "--preset", "default", "--apply")
		assert.Contains(m, out, "now use", "what is kept is enough for a rebuild")
		assert.Empty(m, m.server.Asked())

		m.succeeds(m.with("second", "import", m.bakeries("Bakes pies"))...)
		assert.Len(m, m.server.Asked(), 3)

		wider := meaningtest.New(m.T, func(text string) []float32 { return append(hashed(text), 1) })
		m.server = wider
		_, notes = m.succeeds(m.with("second", "import", m.bakeries("Bakes buns"))...)
		assert.NotContains(m, notes, "wait")
		assert.Len(m, domain.Distinct(wider.Asked()), 3, "no vector of the old dimension is used")
	})
}

func TestCommandsSayWhenVectorsWait(t *testing.T) {
	eachModelled(t, func(m modelled) {
		m.server.Refuse(http.StatusUnauthorized, "")
		_, notes := m.succeeds(m.with("m", "import", m.bakeries("Bakes cakes"), "--dataset", "shops")...)
		assert.Regexp(m, `wait for the model "m".*401.*INTERLOCK_EMBED_KEY`, notes)
		out, notes := m.succeeds(m.with("m", "tune", "--preset", "default", "--apply")...)
		assert.NotContains(m, out, "now use")
		assert.Contains(m, notes, "401")

		m.server.Back()
		requests := m.server.Requests()
		for _, command := range [][]string{{"import", m.bakeries("Bakes pies")}, {"dedupe"}, {"datasets", "rename", "shops", "stores"}} {
			_, notes = m.succeeds(command...)
			assert.Contains(m, notes, "no server for it", command)
		}
		assert.Equal(m, requests, m.server.Requests())

		_, notes = m.succeeds(m.with("m", "import", m.bakeries("Bakes pies"))...)
		assert.NotContains(m, notes, "wait")
		assert.Len(m, m.server.Asked(), 3)
	})
}

func TestAServerAnswersWhileItsModelIsAway(t *testing.T) {
	eachModelled(t, func(m modelled) {
		const similarToA = `{ company(key: "a") { similarCompanies { company { key } score } } }`
		m.succeeds("import", m.bakeries("Bakes cakes"))
		m.server.Away()
		server := startServing(m.T, m.with("m", "--timeout", "5m")...)
		eventually := func(query, want string) {
			require.Eventually(m, func() bool { return strings.Contains(server.ask("", query), want) }, 2*time.Minute, 20*time.Millisecond, query)
		}
		require.Eventually(m, func() bool { return m.server.Requests() > 0 }, time.Minute, 20*time.Millisecond)
		assert.Contains(m, server.ask("", similarToA), `"key":"b"`)
		require.NotContains(m, server.ask("", `mutation {
			upsertCompanies(inputs: [{key: "d", name: "Damson Ovens", description: "Bakes rye bread"}]) { key }
			upsertStories(inputs: [{key: "s", title: "Damson Ovens opens"}]) { key }
		}`), "errors")
		eventually(`{ company(key: "d") { stories { nodes { key } } } }`, `"key":"s"`)
		eventually(`{ status { pendingJobs failedJobs } }`, `{"pendingJobs":2,"failedJobs":0}`)

		m.server.Back()
		server.awaitTasks("")
		assert.Contains(m, server.ask("", similarToA), `"key":"d"`)
		assert.Len(m, m.server.Asked(), 4)
	})
}

func TestTheDemoTakesAModel(t *testing.T) {
	m := modelled{T: t, server: meaningtest.New(t, hashed)}
	startServing(t, m.with("m", "--demo")...).awaitTasks("")
	assert.NotEmpty(t, m.server.Asked())
}
