//go:build drill

// Package drills mistreats the built binary. See docs/drills.md.
package drills

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/drills/rig"
)

// binary is what `make build` leaves.
const binary = "../interlock"

func serve(t *testing.T, store string, flags ...string) *rig.Server {
	return rig.Serve(t, binary, append([]string{"serve", "--store", store, "--audit-log", os.DevNull}, flags...)...)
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

const people = 2000

// populate imports a generated graph.
func populate(t *testing.T, store string) {
	tables := t.TempDir()
	execute(t, binary, "generate", tables, "--people", strconv.Itoa(people))
	execute(t, binary, "import", tables, "--store", store)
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
