package main

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/store"
	"interlock/store/testdb"
)

func TestImportCommand(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		dir, rejects := t.TempDir(), filepath.Join(t.TempDir(), "rejects.csv")
		table := filepath.Join(dir, "companies.csv")
		require.NoError(t, os.WriteFile(table, []byte("key,name,revenue\nacme,Acme,5\nnordvik,Nordvik,1.234\n"), 0o600))
		expect := func(status int, printed string, args ...string) {
			t.Helper()
			var out strings.Builder
			require.Equal(t, status, run(t.Context(), append([]string{"import", "--store", db.Address}, args...), console{&out, &out}), out.String())
			require.Contains(t, out.String(), printed)
		}

		expect(exitUsage, "name a folder")
		expect(exitUsage, "the decimal mark is", dir, "--decimal", "x")
		expect(exitFailed, "is not a file of rejected rows", dir, "--rejects", table)
		expect(exitRejected, "Nothing was written.", dir, "--dry-run", "--rejects", rejects)
		require.NoFileExists(t, db.Address)
		expect(exitFailed, "--strict allows no bad row", dir, "--strict")
		expect(exitRejected, "rejected: companies.csv:3: revenue:", dir, "--rejects", rejects, "--writers", "2")
		saved, err := os.ReadFile(rejects)
		require.NoError(t, err)
		require.Contains(t, string(saved), "\ncompanies.csv,3,companies,revenue,")

		expect(0, "Time: rows", dir, "--decimal", ",")
		expect(0, "Nothing changed.", dir, "--decimal", ",")

		require.NoError(t, os.WriteFile(table, []byte("key,name\n"+strings.Repeat("k", 300)+",Long Key\n"), 0o600))
		expect(exitRejected, "max-key-bytes", dir)
		expect(exitUsage, "greater than 0", dir, "--max-key-bytes", "0")
		expect(0, "Time: rows", dir, "--max-key-bytes", "300")
	})
}

func TestRejectsGetTheirNameOnlyWhenComplete(t *testing.T) {
	t.Setenv("INTERLOCK_STORE", testdb.Embedded(t).Address)
	dir, rejects := folderOf(t, "companies.csv", "key,name,founded\nacme,Acme,1990\nbolt,Bolt,soon\n"), filepath.Join(t.TempDir(), "rejects.csv")
	exitsWith(t, exitFailed, "import", dir, "--strict", "--rejects", rejects)
	saved := must(os.ReadFile(rejects))
	require.Contains(t, string(saved), "\ncompanies.csv,3,companies,founded,")

	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	ctx = store.Observe(ctx, store.Observer{Ran: func(_ context.Context, ran store.Statement) {
		if ran.Name == "put-company" {
			interrupt()
		}
	}})
	require.Equal(t, exitFailed, run(ctx, []string{"import", dir, "--rejects", rejects}, console{t.Output(), t.Output()}))
	require.Equal(t, saved, must(os.ReadFile(rejects)))
	require.Len(t, must(os.ReadDir(filepath.Dir(rejects))), 1)

	exitsWith(t, exitRejected, "import", dir, "--rejects", os.DevNull)
}

func TestAFolderThatLacksSomeOfItsFilesIsRefused(t *testing.T) {
	dir := folderOf(t, "companies.csv", "key,name\nacme,Acme\n")
	rest := filepath.Join(dir, ".unfinished-1", "moving")
	require.NoError(t, os.CopyFS(rest, os.DirFS(folderOf(t, "people.csv", "key,name\nann,Ann\n"))))
	require.Contains(t, exitsWith(t, exitFailed, "import", dir, "--store", testdb.Embedded(t).Address), "move the rest in from "+rest)
}

func TestASuggestedMappingLoads(t *testing.T) {
	t.Chdir(folderOf(t, "firms, 2026.csv", "Company Name;Employees\nAcme;5\n"))
	exitsWith(t, exitUsage, "import", "--suggest")
	exitsWith(t, exitUsage, "import", ".", "..")
	require.Contains(t, exitsWith(t, exitFailed, "import", "--suggest", "absent.csv"), "absent.csv")

	draft := exitsWith(t, 0, "import", "--suggest", "firms, 2026.csv")
	require.Len(t, must(os.ReadDir(".")), 1, "no store is made")
	require.NoError(t, os.WriteFile("m.yaml", []byte(draft), 0o600))
	require.Regexp(t, `companies +firms, 2026.csv +1 +0`, exitsWith(t, 0, "import", "--mapping", "m.yaml", "--store", testdb.Embedded(t).Address))
}
