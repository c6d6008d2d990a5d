package rig

import (
	"bytes"
	"database/sql"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// Example is a file that examples/copy keeps.
type Example struct {
	File string
	// Export is the command that gives it an export.
	Export []string

	script string
	fleet  *Fleet
	said   bytes.Buffer
}

// NewExample starts nothing yet. root is the top of the repository.
func NewExample(t testing.TB, root string, fleet *Fleet) *Example {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("the example needs python3")
	}
	return &Example{
		File: filepath.Join(t.TempDir(), "copy.db"), Export: fleet.Command("export").Args,
		script: filepath.Join(root, "examples/copy/keep_copy.py"), fleet: fleet,
	}
}

// Start has it follow the feed until it is killed, or as the flags say.
func (e *Example) Start(t testing.TB, flags ...string) *Process {
	t.Helper()
	command := exec.Command("python3", slices.Concat([]string{"-B", e.script, "--pause=0.02"}, flags, []string{e.fleet.Any().URL + "/graphql", e.File, "--"}, e.Export)...)
	command.Stdout, command.Stderr = &e.said, t.Output()
	require.NoError(t, command.Start())
	process := &Process{command.Process, sync.OnceValue(command.Wait)}
	t.Cleanup(process.Crash)
	return process
}

// Loads counts the exports that it has loaded. It must not be running.
func (e *Example) Loads() int { return strings.Count(e.said.String(), "loaded an export") }

// CatchUp runs it until it is current, and returns the rows of each of the graph's tables.
func (e *Example) CatchUp(t testing.TB) map[string][][]sql.NullString {
	t.Helper()
	require.NoError(t, e.Start(t, "--once").Wait())
	db, err := sql.Open("sqlite", e.File)
	require.NoError(t, err)
	defer db.Close()
	tables := map[string][][]sql.NullString{}
	for _, name := range rowsOf(t, db, `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('progress', 'person_keys')`) {
		tables[name[0].String] = rowsOf(t, db, "SELECT * FROM "+name[0].String)
	}
	return tables
}

// rowsOf sorts the rows.
func rowsOf(t testing.TB, db *sql.DB, query string) (all [][]sql.NullString) {
	rows, err := db.Query(query)
	require.NoError(t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	require.NoError(t, err)
	for rows.Next() {
		row, targets := make([]sql.NullString, len(columns)), make([]any, len(columns))
		for i := range row {
			targets[i] = &row[i]
		}
		require.NoError(t, rows.Scan(targets...))
		all = append(all, row)
	}
	require.NoError(t, rows.Err())
	slices.SortFunc(all, func(a, b []sql.NullString) int {
		return slices.CompareFunc(a, b, func(a, b sql.NullString) int { return strings.Compare(a.String, b.String) })
	})
	return all
}

// RequireWithout requires that no byte of the values is in the file, and that nothing lies beside it.
func (e *Example) RequireWithout(t testing.TB, values []string) {
	t.Helper()
	require.NotEmpty(t, values)
	content, err := os.ReadFile(e.File)
	require.NoError(t, err)
	for _, value := range values {
		require.False(t, bytes.Contains(content, []byte(value)), "%s was erased, and is in the copy's file", value)
	}
	beside, err := os.ReadDir(filepath.Dir(e.File))
	require.NoError(t, err)
	require.Len(t, beside, 1)
}
