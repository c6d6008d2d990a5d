//go:build drill

package drills

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/drills/rig"
	"interlock/store/testdb"
)

const graphCounts = `{ status { companies people employments stories pendingJobs failedJobs } }`

// startImport imports a generated graph through a relay, which gives a fate to the answer to the first jobs that are written.
// It returns when that has happened. finish requires the import to end as one into an embedded store does.
func startImport(t *testing.T, relay *testdb.Relay, fate testdb.Fate) (_ *os.Process, finish func(*rig.Server)) {
	tables := filepath.Join(t.TempDir(), "tables")
	execute(t, binary, "generate", tables, "--people", strconv.Itoa(people))
	undisturbed := testdb.Embedded(t).Address
	execute(t, binary, "import", tables, "--store", undisturbed)
	want := serve(t, undisturbed).Ask(graphCounts, nil)
	require.Equal(t, rig.OK, want.Code, want.Message)

	writingJobs := false
	happened := relay.Once(fate, func(p testdb.Packet) bool {
		writingJobs = writingJobs || bytes.Contains(p.Data, []byte("CREATE (a)-[r:WORKED_AT]"))
		return writingJobs && !p.ToServer
	})
	importer := exec.CommandContext(t.Context(), binary, "import", tables, "--store", relay.Address)
	importer.Stderr = t.Output()
	require.NoError(t, importer.Start())
	ended := make(chan error, 1)
	go func() { ended <- importer.Wait() }()
	select {
	case <-happened:
	case err := <-ended:
		require.FailNow(t, "the import ended before it wrote a job", "%v", err)
	}
	return importer.Process, func(server *rig.Server) {
		require.NoError(t, <-ended)
		server.Settle(t)
		assert.JSONEq(t, string(want.Data), string(server.Ask(graphCounts, nil).Data))
	}
}

func TestVanishedImporter(t *testing.T) {
	db := testdb.Neo4j(t)
	server, relay := serve(t, db.Address), db.Relay(t)
	_, finish := startImport(t, relay, testdb.Freeze)
	took := rig.Await(t, "a write", func() bool { return server.Ask(`mutation { refreshEmbeddings { pendingJobs } }`, nil).Code == rig.OK })
	t.Log("another process writes again after", took)
	assert.Less(t, took, 20*time.Second)
	relay.Thaw()
	finish(server)
}

func TestImportOutlivesNeo4j(t *testing.T) {
	db := newNeo4j(t)
	importer, finish := startImport(t, testdb.DB{Address: db.address}.Relay(t), testdb.Deliver)
	db.Crash()
	time.Sleep(20 * time.Second)
	// On a busy machine Neo4j takes longer to start than the importer would wait.
	require.NoError(t, importer.Signal(syscall.SIGSTOP))
	db.start(t)
	require.NoError(t, importer.Signal(syscall.SIGCONT))
	finish(serve(t, db.address))
}

func TestRestoredNeo4j(t *testing.T) {
	db := newNeo4j(t)
	data, backup := filepath.Join(strings.TrimPrefix(db.env[0], "NEO4J_HOME="), "data"), filepath.Join(t.TempDir(), "data")
	server := serve(t, db.address)
	add := func(key string) {
		rig.Await(t, "a write", func() bool {
			return server.Ask(`mutation { upsertMinisters(inputs: [{key: "`+key+`", name: "Ada Quill"}]) { key } }`, nil).Code == rig.OK
		})
	}
	whileStopped := func(change func()) {
		require.NoError(t, db.Signal(syscall.SIGTERM))
		_ = db.Wait() // Java ends with the signal's status.
		change()
		db.start(t)
	}
	add("kept")
	whileStopped(func() { require.NoError(t, os.CopyFS(backup, os.DirFS(data))) })
	for i := range 50 {
		add("lost" + strconv.Itoa(i))
	}
	whileStopped(func() {
		require.NoError(t, os.RemoveAll(data))
		require.NoError(t, os.Rename(backup, data))
	})

	var reply rig.Reply
	took := rig.Await(t, "a read", func() bool {
		reply = server.Ask(`{ status { ministers } }`, nil)
		require.Contains(t, []domain.Code{rig.OK, domain.CodeUnavailable, domain.CodeTimeout}, reply.Code, reply.Message)
		return reply.Code == rig.OK
	})
	t.Log("the restored database is served, from Neo4j's saying that it has started, after", took)
	assert.Less(t, took, time.Minute)
	assert.JSONEq(t, `{"status": {"ministers": 1}}`, string(reply.Data))
	add("new")
}
