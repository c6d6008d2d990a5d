//go:build drill

package drills

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/store/testdb"
)

// Each command runs whole on one store. On the other it is killed again and again, later each time, until it ends by itself.
func TestKilledDatasetCommandsAreCompleted(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	execute(t, binary, "generate", first, "--people", "2400")
	execute(t, binary, "generate", second, "--people", "2000", "--seed", "2")
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		whole := testdb.Embedded(t)
		for _, command := range []string{
			"import " + first, "datasets rename default register", "import --dataset crm " + second, "datasets rank crm 2",
			"import --dataset register --snapshot --allow-shrink " + second, "imports undo 3", "datasets remove crm",
		} {
			args := strings.Fields(command)
			_ = exec.Command(binary, append(args, "--store", whole.Address)...).Run() // The exports tell whether it failed.
			t.Logf("%s: killed %d times", command, killUntilDone(t, append(args, "--store", db.Address)))
			execute(t, binary, "import", emptyTables(t), "--store", db.Address) // for the background work of a command killed at its very end
			want, got := timelessExport(t, whole), timelessExport(t, db)
			require.Len(t, got, len(want))
			for name := range want {
				require.True(t, want[name] == got[name], "%s differs after %s", name, command)
			}
		}
	})
}

func killUntilDone(t *testing.T, args []string) (kills int) {
	for wait := 150 * time.Millisecond; ; kills, wait = kills+1, wait*2 {
		command := exec.Command(binary, args...)
		require.NoError(t, command.Start())
		timer := time.AfterFunc(wait, func() { _ = command.Process.Kill() })
		_ = command.Wait() // Having ended before, it may find nothing to do.
		if timer.Stop(); command.ProcessState.Exited() {
			return kills
		}
	}
}

func emptyTables(t *testing.T) string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "companies.csv"), []byte("key\n"), 0o600))
	return dir
}

var claimTimes = regexp.MustCompile(`""since"":""[^"]*""`)

func timelessExport(t *testing.T, db testdb.DB) map[string]string {
	dir, tables := filepath.Join(t.TempDir(), "out"), map[string]string{}
	execute(t, binary, "export", dir, "--store", db.Address)
	paths, err := filepath.Glob(filepath.Join(dir, "*.csv"))
	require.NoError(t, err)
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		tables[filepath.Base(path)] = claimTimes.ReplaceAllString(string(content), "")
	}
	return tables
}
