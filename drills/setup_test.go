//go:build drill

// Package drills mistreats the built binary. See docs/drills.md.
package drills

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/drills/rig"
)

// binary is what `make build` leaves.
const binary = "../interlock"

func serve(t *testing.T, store string) *rig.Server {
	return rig.Serve(t, binary, "serve", "--store", store, "--audit-log", os.DevNull)
}

func execute(t *testing.T, program string, args ...string) {
	t.Helper()
	said, err := exec.Command(program, args...).CombinedOutput()
	require.NoError(t, err, "%s", said)
}

func need(t *testing.T, programs ...string) {
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("this drill needs %s", program)
		}
	}
}

// eachStore runs a drill on an empty store of each kind, given as its --store value.
func eachStore(t *testing.T, drill func(t *testing.T, store string)) {
	t.Run("embedded", func(t *testing.T) { drill(t, filepath.Join(t.TempDir(), "interlock.db")) })
	t.Run("neo4j", func(t *testing.T) { drill(t, newNeo4j(t).address) })
}

const people = 2000

// populate imports a generated graph.
func populate(t *testing.T, store string) {
	tables := t.TempDir()
	execute(t, binary, "generate", tables, "--people", strconv.Itoa(people))
	execute(t, binary, "import", tables, "--store", store)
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
		env:     []string{"NEO4J_HOME=" + t.TempDir(), fmt.Sprint("NEO4J_PORT=", port), "NEO4J_HEAP=1g", "NEO4J_PAGE_CACHE=256m"},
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

// metric reads a figure without labels from /metrics.
func metric(t *testing.T, server *rig.Server, name string) float64 {
	page, _ := server.Page("/metrics")
	match := regexp.MustCompile(`(?m)^` + name + ` (\S+)$`).FindStringSubmatch(page)
	require.NotNil(t, match, "/metrics lacks %s", name)
	value, err := strconv.ParseFloat(match[1], 64)
	require.NoError(t, err)
	return value
}
