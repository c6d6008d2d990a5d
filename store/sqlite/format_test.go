package sqlite

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"interlock/store"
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
		require.NoError(t, os.WriteFile(path, nil, 0o600))
		c, err := connect(t.Context(), path)
		require.NoError(t, err)
		require.NoError(t, c.command(t.Context(), "test", script))
		require.NoError(t, c.close())
		require.Contains(t, refusal(t, path), "another program's SQLite database")
	}
}

// The first release wrote a backup under its final name.
func TestOpenRefusesWhatAKilledBackupLeft(t *testing.T) {
	empty := newPath(t)
	require.NoError(t, os.WriteFile(empty, nil, 0o600))
	require.Contains(t, refusal(t, empty), "the file is empty")

	// A transaction that has spilled into the file, with the journal that undoes it.
	c, err := connect(t.Context(), empty)
	require.NoError(t, err)
	defer c.close()
	require.NoError(t, c.command(t.Context(), "test", "PRAGMA cache_size = 1; BEGIN; CREATE TABLE t AS SELECT randomblob(500000)"))
	for _, suffixes := range [][]string{{"", "-journal"}, {""}} {
		partial := newPath(t)
		for _, suffix := range suffixes {
			require.NotEmpty(t, must(os.ReadFile(empty+suffix)))
			require.NoError(t, os.WriteFile(partial+suffix, must(os.ReadFile(empty+suffix)), 0o600))
		}
		for range 2 {
			_, err = Open(t.Context(), partial)
			require.Regexp(t, "the file is (empty|not an Interlock store)", err)
		}
	}
}

func TestAStoreAndABackupGetTheirNamesOnlyWhenComplete(t *testing.T) {
	unnamedAt := func(statement, path string) context.Context {
		seen := false
		t.Cleanup(func() { require.True(t, seen, statement) })
		return store.Observe(t.Context(), store.Observer{Ran: func(_ context.Context, ran store.Statement) {
			if ran.Name == statement {
				seen = true
				require.NoFileExists(t, path)
			}
		}})
	}
	path, copied := newPath(t), newPath(t)
	_, err := open(t.Context(), path, []string{"UPDATE missing SET a = 1;"})
	require.ErrorContains(t, err, "missing")
	require.Empty(t, must(os.ReadDir(filepath.Dir(path))))

	s, err := Open(unnamedAt("migrate", path), path)
	require.NoError(t, err)
	require.NoError(t, Backup(unnamedAt("backup", copied), s.path, copied))
	require.NoError(t, s.Close())
	for _, file := range []string{path, copied} {
		require.Len(t, must(os.ReadDir(filepath.Dir(file))), 1)
		require.EqualValues(t, 0o600, must(os.Stat(file)).Mode())
	}
}

func TestANewStoreTakesNothingFromADeletedOnesLog(t *testing.T) {
	deleted, path := openAt(t, newPath(t)), newPath(t)
	apply(t, deleted, staff("acme", "ann"))
	require.NoError(t, os.WriteFile(path+"-wal", must(os.ReadFile(deleted.path+"-wal")), 0o600))
	require.Zero(t, must(openAt(t, path).Counts(t.Context())))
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
	steps := migrations()
	const next = "ALTER TABLE person ADD COLUMN initial TEXT; UPDATE person SET initial = substr(key, 1, 1);"

	_, err := open(t.Context(), path, append(steps, next, "UPDATE missing SET a = 1;"))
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

func TestAProcessStopsWritingOnceAnotherHasMigratedPastIt(t *testing.T) {
	path := newPath(t)
	older := openAt(t, path)
	newer, err := open(t.Context(), path, append(migrations(), "CREATE TABLE later (id INTEGER);"))
	require.NoError(t, err)
	require.NoError(t, newer.Close())
	require.ErrorContains(t, staff("acme", "ann").write(t.Context(), older), "upgrade Interlock")
}
