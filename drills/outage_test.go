//go:build drill

package drills

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/drills/rig"
)

func TestNeo4jOutage(t *testing.T) {
	const period, timeLimit = 15 * time.Second, 10 * time.Second
	db := newNeo4j(t)
	server := serve(t, db.address)
	rig.Await(t, "readiness", server.Ready)
	var ledger rig.Ledger
	read := func(client *rig.Client) rig.Reply { return client.Ask(`{ stories(first: 5) { nodes { body } } }`, nil) }
	crowd := gather(t, server, 20, 2*time.Second, ledger.Write, read, read, read, read)
	time.Sleep(period)
	require.NotEmpty(t, crowd.tally(t, "before", rig.OK, domain.CodeTimeout)[rig.OK])

	db.Crash()
	t.Log("not ready after", rig.Await(t, "/readyz to fail", func() bool { return !server.Ready() }))
	// Requests from before the crash may end in any of these ways.
	time.Sleep(timeLimit + time.Second)
	crowd.tally(t, "at the crash", domain.CodeUnavailable, domain.CodeTimeout, rig.OK)
	time.Sleep(period)
	refusals := crowd.tally(t, "while down", domain.CodeUnavailable)[domain.CodeUnavailable]
	require.NotEmpty(t, refusals)
	assert.Less(t, quantile(refusals, 1), timeLimit)
	_, alive := server.Page("/healthz")
	assert.True(t, alive, "/healthz")
	assert.False(t, server.Ready(), "/readyz")

	db.start(t)
	t.Log("ready again, from Neo4j's saying that it has started, after", rig.Await(t, "/readyz to pass", server.Ready))
	t.Log("writing again after a further", rig.Await(t, "a write", func() bool { return ledger.Write(server.Client).Code == rig.OK }))
	time.Sleep(2 * period)
	// A Neo4j that has just started plans every statement anew, which can outlast the time limit.
	crowd.tally(t, "while starting", domain.CodeUnavailable, domain.CodeTimeout, rig.OK)

	time.Sleep(period)
	crowd.stop()
	require.NotEmpty(t, crowd.tally(t, "after", rig.OK))
	ledger.Verify(t, server.Client)
}

// neo4j is a server of the drill's own, which keeps its port and its data when started again.
type neo4j struct {
	*rig.Process
	address string
	env     []string
}

func newNeo4j(t *testing.T) *neo4j {
	need(t, "java", "mvn")
	t.Setenv("NEO4J_USERNAME", "neo4j")
	t.Setenv("NEO4J_PASSWORD", "only-for-a-drill")
	t.Setenv("NEO4J_DATABASE", "neo4j")
	port := freePort(t)
	db := &neo4j{
		address: fmt.Sprintf("bolt://127.0.0.1:%d", port),
		env: []string{
			"NEO4J_HOME=" + t.TempDir(), fmt.Sprint("NEO4J_PORT=", port), "NEO4J_HEAP=1g", "NEO4J_PAGE_CACHE=256m",
			"JDK_JAVA_OPTIONS=-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms512m", // for a quick start
		},
	}
	db.start(t)
	return db
}

func (db *neo4j) start(t *testing.T) {
	command := exec.Command("../scripts/neo4j.sh", "serve")
	command.Env = append(os.Environ(), db.env...)
	db.Process, _ = rig.Spawn(t, command, regexp.MustCompile(` Started\.$`))
}

func freePort(t *testing.T) int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}
