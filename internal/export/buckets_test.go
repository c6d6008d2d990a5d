package export_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
	"interlock/internal/export"
	"interlock/internal/ingest"
	"interlock/internal/place/placetest"
	"interlock/store"
	"interlock/store/neo4j"
	"interlock/store/testdb"
)

func TestRoundTripThroughEveryPlace(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		fill(t, st, 4)
		want := stated(t, st)
		placetest.Each(t, func(t *testing.T, folder string) {
			for name, write := range map[string]func(dir string) (export.Result, error){
				"csv": func(dir string) (export.Result, error) { return export.Write(t.Context(), st, dir, export.CSV, nil) },
				"parquet": func(dir string) (export.Result, error) {
					return export.Write(t.Context(), st, dir, export.Parquet, nil)
				},
				// Its name begins with another's.
				"parquet parts": func(dir string) (export.Result, error) { return export.WriteParts(t.Context(), st, dir, 2000) },
			} {
				dir := folder + "/" + name
				_, err := write(dir)
				require.NoError(t, err)
				copied := testdb.Embedded(t).Open(t)
				load(t, copied, dir, ingest.Options{})
				require.Equal(t, want, stated(t, copied), name)
				requireSuppressed(t, copied)

				_, err = write(dir)
				require.ErrorContains(t, err, "already exists")
			}
		})
	})
}

func TestEachStoreLoadsFromS3(t *testing.T) {
	origin, folder := testdb.Embedded(t).Open(t), placetest.S3(t)
	fill(t, origin, 5)
	for _, format := range []export.Format{export.CSV, export.Parquet} {
		_, err := export.Write(t.Context(), origin, folder+"/"+string(format), format, nil)
		require.NoError(t, err)
	}
	_, err := export.WriteParts(t.Context(), origin, folder+"/parts", 2000)
	require.NoError(t, err)
	for _, name := range []string{"csv", "parquet", "parts"} {
		t.Run(name, func(t *testing.T) {
			testdb.Each(t, func(t *testing.T, db testdb.DB) {
				st := db.Open(t)
				load(t, st, folder+"/"+name, ingest.Options{})
				require.Equal(t, stated(t, origin), stated(t, st))
				requireSuppressed(t, st)
			})
		})
	}
}

func TestEveryFormatIsTheSameInABucket(t *testing.T) {
	st := testdb.Embedded(t).Open(t)
	fill(t, st, 6)
	placetest.EachCloud(t, func(t *testing.T, folder string) {
		for _, format := range []export.Format{export.CSV, export.Parquet, export.Kuzu, export.Neo4j} {
			local, _ := exported(t, st, format)
			_, err := export.Write(t.Context(), st, folder+"/"+string(format), format, neo4j.Model{})
			require.NoError(t, err)
			files := placetest.Files(t, folder+"/"+string(format))
			require.Equal(t, placetest.Files(t, local), files)
			require.Contains(t, files, "_SUCCESS")
			require.Contains(t, files, "_CURSOR")
		}
	})
}

func TestPartsHaveAboutTheSizeAskedFor(t *testing.T) {
	const size = 40_000
	st, dir := testdb.Embedded(t).Open(t), t.TempDir()
	var stories []kinds.Record
	for i := range 600 {
		stories = append(stories, &kinds.Story{Key: fmt.Sprint(i), Body: fmt.Sprint(rand.New(rand.NewPCG(1, uint64(i))).Perm(200))})
	}
	testdb.Put(t, st, stories...)
	tables, err := export.WriteParts(t.Context(), st, dir, size)
	require.NoError(t, err)
	require.Contains(t, tables.Files, export.File{Name: "stories/", Rows: 600})

	files := placetest.Files(t, dir)
	require.Contains(t, files, "people/part-00000.parquet", "an empty table still shows its columns")
	parts := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return !strings.HasPrefix(name, "stories/") })
	require.Greater(t, len(parts), 5)
	for i, name := range parts[:len(parts)-1] {
		require.Equal(t, fmt.Sprintf("stories/part-%05d.parquet", i), name)
		require.InDelta(t, size, len(files[name]), 0.4*size)
	}
}

func TestAnExportUnderWayIsRefusedAndAnInterruptedOneLeavesNothing(t *testing.T) {
	st := testdb.Embedded(t).Open(t)
	fill(t, st, 7)
	placetest.EachCloud(t, func(t *testing.T, folder string) {
		ctx, interrupt := context.WithCancel(t.Context())
		defer interrupt()
		ctx = store.Observe(ctx, store.Observer{Ran: func(context.Context, store.Statement) {
			if _, begun := placetest.Files(t, folder)["companies/part-00000.parquet"]; !begun {
				return
			}
			_, err := ingest.Folder(t.Context(), testdb.Embedded(t).Open(t), folder, ingest.Options{})
			require.ErrorContains(t, err, folder+" is incomplete")
			_, err = export.Write(t.Context(), st, folder, export.CSV, nil)
			require.ErrorContains(t, err, "already exists")
			interrupt()
		}})
		_, err := export.WriteParts(ctx, st, folder, 1000)
		require.ErrorIs(t, err, context.Canceled)
		require.Empty(t, placetest.Files(t, folder))
	})
}
