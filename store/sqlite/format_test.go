package sqlite

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

// refusal opens what must be refused, and checks that its folder stays as it was.
func refusal(t *testing.T, path string) string {
	t.Helper()
	before, _ := os.ReadFile(path)
	neighbours, _ := filepath.Glob(path + "*")
	_, err := Open(t.Context(), path)
	require.ErrorContains(t, err, path)
	require.NotContains(t, err.Error(), "\n")
	after, _ := os.ReadFile(path)
	require.Equal(t, before, after)
	left, _ := filepath.Glob(path + "*")
	require.Equal(t, neighbours, left)
	return err.Error()
}

func TestOpenRefusesWhatIsNoStore(t *testing.T) {
	require.Contains(t, refusal(t, t.TempDir()), "is a folder")
	require.Contains(t, refusal(t, filepath.Join(t.TempDir(), "none", "graph.db")), "create the folder")
	for _, text := range []string{"x", "key,name\n", strings.Repeat("acme,Acme\n", 1000)} {
		path := newPath(t)
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		require.Contains(t, refusal(t, path), "not an Interlock store")
	}
	for _, script := range []string{"CREATE TABLE company (key)", "PRAGMA journal_mode = WAL; CREATE TABLE t (a)", "PRAGMA application_id = 7"} {
		path := newPath(t)
		require.NoError(t, createFile(path))
		c, err := connect(t.Context(), path)
		require.NoError(t, err)
		require.NoError(t, c.command(t.Context(), "test", script))
		require.NoError(t, c.close())
		require.Contains(t, refusal(t, path), "another program's SQLite database")
	}
}

func TestOpenTakesThePathLiterally(t *testing.T) {
	for _, name := range []string{"a?mode=ro.db", "a#b.db", "100%41 é.db", ":memory:", "file:a.db"} {
		t.Chdir(t.TempDir())
		s := openAt(t, name)
		apply(t, s, staff("acme", "ann", "bob"))
		require.NoError(t, s.Close())
		files, err := filepath.Glob("*")
		require.NoError(t, err)
		require.Equal(t, []string{name}, files)
		require.Equal(t, []string{"bob"}, annsColleagues(t, openAt(t, name)))
	}
}

func TestManyOpenANewFileAtOnce(t *testing.T) {
	path := newPath(t)
	var openers errgroup.Group
	for range 6 {
		openers.Go(func() error {
			s, err := Open(t.Context(), path)
			if err != nil {
				return err
			}
			return s.Close()
		})
	}
	require.NoError(t, openers.Wait())
}

func TestMigratesForwardOnly(t *testing.T) {
	path := newPath(t)
	old := openAt(t, path)
	apply(t, old, staff("acme", "ann", "bob"))
	require.NoError(t, old.Close())
	steps, err := migrations()
	require.NoError(t, err)
	const next = "ALTER TABLE person ADD COLUMN initial TEXT; UPDATE person SET initial = substr(key, 1, 1);"

	_, err = open(t.Context(), path, append(steps, next, "UPDATE missing SET a = 1;"))
	require.ErrorContains(t, err, "missing")
	require.NoError(t, openAt(t, path).Close(), "a failed migration leaves the old format")

	migrated, err := open(t.Context(), path, append(steps, next))
	require.NoError(t, err)
	initials, err := all(t.Context(), migrated.reader, statement{text: "SELECT initial FROM person ORDER BY key"}, (*row).text)
	require.NoError(t, err)
	require.Equal(t, []string{"a", "b"}, initials)
	require.Equal(t, []string{"bob"}, annsColleagues(t, migrated))
	require.NoError(t, migrated.Close())

	require.Contains(t, refusal(t, path), "upgrade Interlock")
}
