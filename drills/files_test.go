//go:build drill

package drills

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/drills/rig"
	"interlock/store/testdb"
)

func bytesUnder(dir string) (total int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error { // files come and go meanwhile
		if err == nil && !entry.IsDir() {
			if info, err := entry.Info(); err == nil {
				total += info.Size()
			}
		}
		return nil
	})
	return total
}

func TestKilledCommandsLeaveNothingInView(t *testing.T) {
	db, tables, bad := testdb.Embedded(t), t.TempDir(), t.TempDir()
	execute(t, binary, "generate", tables, "--people", "30000")
	execute(t, binary, "import", tables, "--store", db.Address)
	rows := "key,name,founded\n" + strings.Repeat("acme,Acme,soon\n", 1_000_000)
	require.NoError(t, os.WriteFile(filepath.Join(bad, "companies.csv"), []byte(rows), 0o600))
	t.Setenv("INTERLOCK_STORE", db.Address)

	for _, args := range [][]string{{"backup"}, {"export"}, {"generate", "--people", "1000000"}, {"import", bad, "--rejects"}} {
		t.Run(args[0], func(t *testing.T) {
			dir := t.TempDir()
			command := exec.Command(binary, append(args, filepath.Join(dir, "result"))...)
			require.NoError(t, command.Start())
			rig.Await(t, "the first bytes", func() bool { return bytesUnder(dir) > 0 })
			require.NoError(t, command.Process.Kill())
			require.ErrorContains(t, command.Wait(), "killed")
			left, err := os.ReadDir(dir)
			require.NoError(t, err)
			require.Len(t, left, 1)
			require.Regexp(t, `^\.unfinished-`, left[0].Name())
		})
	}
}
