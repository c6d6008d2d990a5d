package export_test

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/export"
	"interlock/internal/feed"
	"interlock/internal/place/placetest"
	"interlock/store"
	"interlock/store/neo4j"
	"interlock/store/testdb"
)

// logOne lengthens the log, and returns what an export's file would then hold.
func logOne(t *testing.T, st store.Store) string {
	require.NoError(t, store.Apply(t.Context(), st, feed.Reload()))
	head, err := feed.Head(t.Context(), st)
	require.NoError(t, err)
	return head.String() + "\n"
}

// meanwhile is a source on which something happens after each page of a kind is read.
type meanwhile struct {
	store.Store
	kind   *kinds.Kind
	happen func()
}

func (m meanwhile) Snapshot(ctx context.Context, read func(store.Reader) error) error {
	return m.Store.Snapshot(ctx, func(from store.Reader) error { return read(interrupted{from, m}) })
}

type interrupted struct {
	store.Reader
	by meanwhile
}

func (r interrupted) Find(ctx context.Context, kind *kinds.Kind, where store.Predicate, order kinds.Order, window domain.Window) (domain.Page[kinds.Record], error) {
	if kind == r.by.kind {
		defer r.by.happen()
	}
	return r.Reader.Find(ctx, kind, where, order, window)
}

func TestTheCursorIsFromBeforeTheFirstRead(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		for _, format := range []export.Format{export.CSV, export.Parquet, export.Kuzu, export.Neo4j} {
			dir, want := t.TempDir(), logOne(t, st)
			result, err := export.Write(t.Context(), meanwhile{st, kinds.Companies, func() { logOne(t, st) }}, dir, format, neo4j.Model{})
			require.NoError(t, err)
			require.Equal(t, want, result.Cursor.String()+"\n")
			require.Equal(t, want, placetest.Files(t, dir)["_CURSOR"])
		}
	})
}

func TestTheCursorOfRemovedTablesIsReplaced(t *testing.T) {
	st := testdb.Embedded(t).Open(t)
	dir, rows := exported(t, st, export.CSV)
	for table := range rows {
		require.NoError(t, os.Remove(filepath.Join(dir, table)))
	}
	want := logOne(t, st)
	_, err := export.Write(t.Context(), st, dir, export.CSV, nil)
	require.NoError(t, err)
	require.Equal(t, want, placetest.Files(t, dir)["_CURSOR"])
}

// The feed would tell a copy only the story's new date.
func TestAStoryThatIsRedatedMeanwhileIsExported(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st, dir := db.Open(t), t.TempDir()
		var stories []kinds.Record
		for i := range 150 {
			stories = append(stories, &kinds.Story{Key: fmt.Sprint(i), Published: new(time.Unix(int64(i), 0).UTC())})
		}
		testdb.Put(t, st, stories...)
		redate := func() { testdb.Put(t, st, &kinds.Story{Key: "0", Published: new(time.Unix(1000, 0).UTC())}) }
		result, err := export.Write(t.Context(), meanwhile{st, kinds.Stories, redate}, dir, export.CSV, nil)
		require.NoError(t, err)
		require.Contains(t, result.Files, export.File{Name: "stories.csv", Rows: len(stories)})
	})
}

func TestNoFormatHasStamps(t *testing.T) {
	st := testdb.Embedded(t).Open(t)
	testdb.Put(t, st, &kinds.Story{Key: "s", Stamped: kinds.Stamped{Stamp: 7}})
	for _, format := range []export.Format{export.CSV, export.Parquet, export.Kuzu, export.Neo4j} {
		dir, _ := exported(t, st, format)
		for name, content := range placetest.Files(t, dir) {
			text := []byte(content)
			if zipped, err := gzip.NewReader(strings.NewReader(content)); err == nil {
				text, err = io.ReadAll(zipped)
				require.NoError(t, err)
			}
			require.NotRegexp(t, `(?i)(^|[^e])stamp`, string(text), name) // but timestamps
		}
	}
}
