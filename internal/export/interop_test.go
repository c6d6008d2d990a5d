//go:build interop

package export_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
	"interlock/internal/export"
	"interlock/internal/ingest"
	"interlock/internal/layout"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// findings is what another program read: the rows of each table, and some values by key.
type findings struct {
	Rows      map[string]int
	Bodies    map[string]string
	Aliases   map[string][]string
	Employers map[string]string
	Shares    map[string]*float64
}

func python(t *testing.T, script string, args ...string) (found findings) {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), "python", append([]string{filepath.Join("testdata", script)}, args...)...)
	command.Stderr = &complaints
	printed, err := command.Output()
	require.NoError(t, err, complaints.String())
	require.NoError(t, json.Unmarshal(printed, &found), "%s", printed)
	return found
}

func (f findings) requireValues(t *testing.T, graph *model.Graph) {
	t.Helper()
	for key, story := range graph.Stories {
		require.Equal(t, story.Body, f.Bodies[key], key)
	}
	for key, company := range graph.Companies {
		require.Equal(t, company.Aliases, f.Aliases[key], key)
	}
	for _, stake := range model.Where[*kinds.Ownership](graph, kinds.Ownerships, nil) {
		require.Equal(t, stake.Share, f.Shares[stake.Key], stake.Key)
	}
	for key, job := range graph.Employments {
		require.Equal(t, job.Company, f.Employers[key], key)
	}
}

func filled(t *testing.T) store.Store {
	t.Helper()
	st := testdb.Embedded(t).Open(t)
	fill(t, st, 1)
	return st
}

var labelSuffix = regexp.MustCompile(`_(Company|Minister|Person|Story)$`)

// byTable adds up the files of each table, and leaves out empty tables.
func byTable(files map[string]int) map[string]int {
	tables := map[string]int{}
	for name, rows := range files {
		name, _, _ = strings.Cut(name, ".")
		name = labelSuffix.ReplaceAllString(name, "")
		if rows > 0 {
			tables[name] += rows
		}
	}
	return tables
}

func TestInteropLadybug(t *testing.T) {
	st := filled(t)
	dir, rows := exported(t, st, export.Kuzu)
	found := python(t, "read_ladybug.py", dir, t.TempDir())
	require.Equal(t, byTable(rows), found.Rows)
	found.requireValues(t, read(t, st))

	dir, _ = exported(t, testdb.Embedded(t).Open(t), export.Kuzu)
	require.Empty(t, python(t, "read_ladybug.py", dir, t.TempDir()).Rows)
}

func TestInteropDuckDB(t *testing.T) {
	st := filled(t)
	dir, rows := exported(t, st, export.Parquet)
	found := python(t, "read_duckdb.py", dir, "parquet")
	require.Equal(t, byTable(rows), found.Rows)
	found.requireValues(t, read(t, st))

	dir, rows = exported(t, st, export.CSV)
	require.Equal(t, byTable(rows), python(t, "read_duckdb.py", dir, "csv").Rows)
}

// unpadded is filled without the keys and names that import would trim, or take for no value, in another program's files.
func unpadded(t *testing.T) store.Store {
	t.Helper()
	st, padded := filled(t), []kinds.Record{&kinds.Company{Naming: kinds.Naming{Key: " padded key "}}}
	for i, text := range awkwardTexts {
		if naming := (kinds.Naming{Key: fmt.Sprint("awkward", i)}); (layout.Column{Type: kinds.Text}).Cell(text) != layout.Guard(text) {
			padded = append(padded, &kinds.Company{Naming: naming}, &kinds.Person{Naming: naming}, &kinds.Story{Key: naming.Key})
		}
	}
	for key := range read(t, st).People {
		if layout.MarkerOf(key) != layout.NoMarker {
			padded = append(padded, &kinds.Person{Naming: kinds.Naming{Key: key}})
		}
	}
	testdb.Remove(t, st, padded...)
	return st
}

func TestInteropSpark(t *testing.T) {
	st, out := unpadded(t), t.TempDir()
	parquetDir, rows := exported(t, st, export.Parquet)
	csvDir, csvRows := exported(t, st, export.CSV)
	maps.Copy(rows, csvRows)
	require.Equal(t, rows, python(t, "rewrite_spark.py", parquetDir, csvDir, out).Rows)

	for format, quoting := range map[string]string{"parquet": "", "json": "", "csv": "backslash"} {
		t.Run(format, func(t *testing.T) {
			var options ingest.Options
			options.Quoting = quoting
			copied := testdb.Embedded(t).Open(t)
			load(t, copied, filepath.Join(out, format), options)
			require.Equal(t, stated(t, st), stated(t, copied))
			requireSuppressed(t, copied)
		})
	}
}
