//go:build interop

package export_test

import (
	"net"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/internal/derive"
	"interlock/internal/export"
	"interlock/internal/ingest"
	"interlock/store"
	"interlock/store/testdb"
)

const neo4jScript = "../../scripts/neo4j.sh"

// serveImported runs an export's own command on a new Neo4j, and then starts that.
func serveImported(t *testing.T, dir string) testdb.DB {
	t.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, free.Close())
	home := t.TempDir()
	for name, value := range map[string]string{
		"NEO4J_HOME": home, "NEO4J_PORT": strconv.Itoa(free.Addr().(*net.TCPAddr).Port), "NEO4J_PAGE_CACHE": "256m",
		"NEO4J_USERNAME": "neo4j", "NEO4J_PASSWORD": "interlock", "NEO4J_DATABASE": "neo4j", "NEO4J_ADMIN": neo4jScript + " admin",
	} {
		t.Setenv(name, value)
	}
	said, err := exec.CommandContext(t.Context(), "sh", filepath.Join(dir, "import.sh"), "neo4j", "--report-file="+filepath.Join(home, "report")).CombinedOutput()
	require.NoError(t, err, "%s", said)

	server := exec.Command(neo4jScript, "serve")
	require.NoError(t, server.Start())
	t.Cleanup(func() {
		require.NoError(t, server.Process.Kill())
		_ = server.Wait() // it reports the kill
	})
	require.Eventually(t, func() bool {
		connection, err := net.Dial("tcp", free.Addr().String())
		return err == nil && connection.Close() == nil
	}, 5*time.Minute, time.Second)
	return testdb.DB{Name: "neo4j", Address: "bolt://" + free.Addr().String()}
}

// everything lists the nodes and links, with all properties but vectors, stamps and provenance.
const everything = `
MATCH (n) WHERE NOT n:Interlock|Setting|Job|VectorGeneration|VectorFeature|Meaning|Change|Card
RETURN [labels(n), n{.*, embeddingA: null, embeddingB: null, stamp: null, provenance: null, maidsProvenance: null}] AS item
UNION ALL
MATCH (a)-[r]->(b) RETURN [a.key, type(r), labels(b), b.key, r{.*, provenance: null}] AS item`

func TestInteropNeo4jImporter(t *testing.T) {
	// An import gives the graph the mentions that its texts really hold.
	tables, _ := exported(t, filled(t), export.Parquet)
	origin := testdb.Embedded(t).Open(t)
	load(t, origin, tables, ingest.Options{})
	dir, rows := exported(t, origin, export.Neo4j)
	db := serveImported(t, dir)

	counted := map[string]int{}
	for _, name := range db.Cypher(t, `MATCH (n) RETURN labels(n)[0] AS name UNION ALL MATCH ()-[r]->() RETURN type(r) AS name`) {
		counted[name.(string)]++
	}
	require.Equal(t, byTable(rows), counted)
	imported := db.Cypher(t, everything)

	st := db.Open(t)
	require.Equal(t, read(t, origin), read(t, st))
	requireSuppressed(t, st)
	require.NoError(t, derive.Catchup(t.Context(), st, nil))
	require.Equal(t, read(t, origin), read(t, st))
	require.Equal(t, generationOf(t, origin).Size, generationOf(t, st).Size)

	db.Cypher(t, `MATCH (n) WHERE NOT n:Interlock DETACH DELETE n`)
	load(t, st, tables, ingest.Options{})
	require.ElementsMatch(t, db.Cypher(t, everything), imported, "the importer's graph is the one that Interlock writes")
}

func generationOf(t *testing.T, st store.Store) store.Generation {
	t.Helper()
	generation, err := st.Generation(t.Context())
	require.NoError(t, err)
	require.Positive(t, generation.Size)
	return generation
}
