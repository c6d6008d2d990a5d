package main

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/trace/noop"

	"interlock/internal/feed"
	"interlock/store/testdb"
)

// served is a running `interlock serve`. stop ends it as a signal would, and returns its exit status.
type served struct {
	t    *testing.T
	url  string
	stop func() int
}

func startServing(t *testing.T, args ...string) served {
	ctx, cancel := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	status := make(chan int, 1)
	go func() {
		defer out.Close()
		status <- run(ctx, append([]string{"serve", "--listen", "127.0.0.1:0"}, args...), console{out, t.Output()})
	}()
	stop := sync.OnceValue(func() int { cancel(); return <-status })
	t.Cleanup(func() { stop() })
	line, err := bufio.NewReader(printed).ReadString('\n')
	require.NoError(t, err)
	return served{t, strings.TrimSpace(line[strings.Index(line, "http://"):]), stop}
}

func (s served) ask(key, query string) string {
	body, err := json.Marshal(map[string]string{"query": query})
	require.NoError(s.t, err)
	request, err := http.NewRequest(http.MethodPost, s.url+"/graphql", strings.NewReader(string(body)))
	require.NoError(s.t, err)
	request.Header.Set("Content-Type", "application/json")
	if key != "" {
		request.Header.Set("Authorization", "Bearer "+key)
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	body, err = io.ReadAll(response.Body)
	require.NoError(s.t, err)
	return string(body)
}

// exitsWith runs a command to its end, and returns what it printed: its result, or its complaint.
func exitsWith(t *testing.T, status int, args ...string) string {
	t.Helper()
	var out, complaint strings.Builder
	require.Equal(t, status, run(t.Context(), args, console{&out, &complaint}), complaint.String())
	if status != 0 {
		return complaint.String()
	}
	return out.String()
}

func TestTheDemoLeavesNothingBehind(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	t.Setenv("TMPDIR", dir)
	demo := startServing(t, "--demo")
	assert.Contains(t, demo.ask("", `{ status { people pendingJobs } }`), `{"people":2003,"pendingJobs":0}`)
	require.Zero(t, demo.stop())
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestJobsAreTraced(t *testing.T) {
	exports := make(chan []byte, 100)
	collector := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		exports <- body
	}))
	defer collector.Close()
	defer otel.SetTracerProvider(noop.NewTracerProvider())
	t.Setenv("OTEL_EXPORTER_OTLP_ENDPOINT", collector.URL)

	server := startServing(t, "--store", testdb.Embedded(t).Address)
	server.ask("", `mutation { upsertStories(inputs: [{key: "s", title: "News"}]) { key } }`)
	require.Zero(t, server.stop())
	var spans []byte
	for len(exports) > 0 {
		spans = append(spans, <-exports...)
	}
	assert.Contains(t, string(spans), "job link-story")
}

func TestKeysGuardARunningServer(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		t.Setenv("INTERLOCK_STORE", db.Address)
		audit := filepath.Join(t.TempDir(), "audit.jsonl")
		server := startServing(t, "--audit-log", audit)

		printed := exitsWith(t, 0, "keys", "create", "crm", "--scopes", "read,identity")
		require.Regexp(t, `^ilk_\w+\n$`, printed)
		key := strings.TrimSpace(printed)
		assert.Contains(t, server.ask(key, `{ resolveMaid(maid: "38400000-8cf0-11bd-b23e-10b96e40000d") { key } }`), `{"data":{"resolveMaid":null},"extensions"`)
		records, err := os.ReadFile(audit)
		require.NoError(t, err)
		assert.Contains(t, string(records), `"caller":"key:crm"`)

		exitsWith(t, 0, "keys", "revoke", "crm")
		assert.Regexp(t, `crm +read,identity +\S+ +revoked`, exitsWith(t, 0, "keys", "list"))
		assert.Eventually(t, func() bool { return strings.Contains(server.ask(key, `{ __typename }`), "UNAUTHENTICATED") }, 5*time.Second, 50*time.Millisecond)
		exitsWith(t, exitUsage, "keys", "create", "root", "--scopes", "admin")

		assert.Regexp(t, "^[^\n]* is already in use: [^\n]*--listen\n$", exitsWith(t, exitFailed, "serve", "--listen", strings.TrimPrefix(server.url, "http://")))
		assert.Contains(t, exitsWith(t, exitUsage, "serve", "--max-depth", "0"), "--max-depth must be greater than 0")
	})
}

func TestABackupOfALiveStoreCanBeServed(t *testing.T) {
	live, copied := testdb.Embedded(t).Address, filepath.Join(t.TempDir(), "copy.db")
	assert.Contains(t, exitsWith(t, exitFailed, "backup", copied, "--store", live), "there is no store")

	server := startServing(t, "--store", live)
	server.ask("", `mutation { upsertCompanies(inputs: [{key: "acme", name: "Acme"}]) { key } }`)
	exitsWith(t, 0, "backup", copied, "--store", live)
	server.ask("", `mutation { deleteNodes(ids: ["Company:acme"]) }`)
	assert.Contains(t, exitsWith(t, exitFailed, "backup", copied, "--store", live), "exists already")

	assert.Contains(t, startServing(t, "--store", copied).ask("", `{ search(text: "acme") { node { name } } }`), `"name":"Acme"`)
}

func TestKeepChangesDropsOldOnes(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		server := startServing(t, "--store", db.Address, "--keep-changes", "100ms")
		require.NotContains(t, server.ask("", `mutation { upsertStories(inputs: [{key: "s"}]) { key } }`), "errors")
		require.Eventually(t, func() bool {
			return strings.Contains(server.ask("", `{ changes(after: "`+feed.Cursor{}.String()+`") { nodes { key } } }`), "CURSOR_EXPIRED")
		}, time.Minute, 20*time.Millisecond)
	})
	for _, age := range []string{"0", "0d", "90", "soon"} {
		exitsWith(t, 2, "serve", "--keep-changes", age)
	}
}
