package source

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/internal/place"
	"interlock/internal/place/placetest"
)

const onePart = "key,name\nacme,Acme\n"

// keysIn reads the key of each row of a file or folder.
func keysIn(t *testing.T, folder, name string) (keys []string, err error) {
	from, err := Files(t.Context(), placetest.At(t, folder), name, Dialect{})
	if err != nil {
		return nil, err
	}
	err = from.Read(t.Context(), Visitor{
		Header: func(*Header) error { return nil },
		Row: func(row Row) error {
			keys = append(keys, row.Cell(slices.Index(row.Header.Names, "key")).Text)
			return row.Fault
		},
	})
	return keys, err
}

func TestATableWithALogIsRefusedFromAboveAndBelow(t *testing.T) {
	placetest.Each(t, func(t *testing.T, folder string) {
		for i, format := range [][2]string{
			{"a Delta", "_delta_log/00000000000000000000.json"},
			{"a Hudi", ".hoodie/hoodie.properties"},
			{"an Iceberg", "metadata/v1.metadata.json"},
			{"an Iceberg", "metadata/00001-0b1c2d3e-0000-4000-8000-0123456789ab.gz.metadata.json"},
		} {
			dir := fmt.Sprint(folder, "/", i)
			placetest.Put(t, dir, map[string]string{"lake/firms/" + format[1]: "{}", "lake/firms/data/country=GB/part-0": onePart, "lake/firms-plain/part-0": onePart})
			for _, name := range []string{"lake", "lake/firms", "lake/firms/data", "lake/firms/data/country=GB", "lake/firms/data/country=GB/part-0"} {
				_, err := keysIn(t, dir, name)
				require.ErrorContains(t, err, dir+"/lake/firms is "+format[0]+" table", name)
			}
			keys, err := keysIn(t, dir, "lake/firms-plain")
			require.NoError(t, err)
			require.Equal(t, []string{"acme"}, keys)
		}
	})
}

func TestATableWithALogIsRefusedFromWithin(t *testing.T) {
	dir := t.TempDir()
	placetest.Put(t, dir, map[string]string{"_delta_log/0.json": "{}", "ab/part-0": onePart})
	t.Chdir(filepath.Join(dir, "ab"))
	require.ErrorContains(t, CheckFolder(t.Context(), place.Local(".")), "is a Delta table")
}

func TestUnfinishedOutputIsRefused(t *testing.T) {
	placetest.Each(t, func(t *testing.T, folder string) {
		for i, sign := range []string{"firms/_temporary/0/task/part-1", "firms/.spark-staging-1a/part-1", "firms/__magic_job-1/part-1.pending"} {
			dir := fmt.Sprint(folder, "/", i)
			placetest.Put(t, dir, map[string]string{sign: onePart, "firms/country=GB/part-0": onePart})
			for _, name := range []string{"firms", "firms/country=GB"} {
				_, err := keysIn(t, dir, name)
				require.ErrorContains(t, err, "is incomplete", sign+" "+name)
			}
		}
		placetest.Put(t, folder, map[string]string{"_UNFINISHED": "", "firms/part-0": onePart})
		_, err := keysIn(t, folder, "firms")
		require.ErrorContains(t, err, folder+" is incomplete")
		_, err = keysIn(t, folder, "people.csv")
		require.ErrorContains(t, err, folder+" is incomplete")
	})
}

func TestWhatAFinishedJobLeftIsToldFromALaterJob(t *testing.T) {
	dir := t.TempDir()
	placetest.Put(t, dir, map[string]string{"firms/_temporary/0/task/part-1": onePart, "firms/part-0": onePart, "firms/_SUCCESS": "", "metadata/firms.metadata.json": "{}"})
	finishedAt := func(at time.Time) ([]string, error) {
		require.NoError(t, os.Chtimes(filepath.Join(dir, "firms/_SUCCESS"), at, at))
		return keysIn(t, dir, "firms")
	}
	keys, err := finishedAt(time.Now())
	require.NoError(t, err)
	require.Equal(t, []string{"acme"}, keys)
	_, err = finishedAt(time.Now().Add(-time.Hour))
	require.ErrorContains(t, err, "is incomplete")
}

func TestEmptyPartsArePassedOver(t *testing.T) {
	zipped := func(text string) string {
		var out bytes.Buffer
		w := gzip.NewWriter(&out)
		_, err := w.Write([]byte(text))
		require.NoError(t, errors.Join(err, w.Close()))
		return out.String()
	}
	parts := map[string]string{"firms/m.csv": onePart, "firms/header.csv": "key,name", "firms/header.csv.gz": zipped("key,name\n"), "firms/none.json": "[]", "firms/x_$folder$": ""}
	for _, extension := range []string{"", ".csv", ".tsv", ".json", ".jsonl", ".parquet", ".xlsx"} {
		parts["firms/a"+extension], parts["firms/b"+extension], parts["firms/z"+extension+".gz"], parts["firms/zero"+extension+".gz"] = "", "\ufeff\r\n", zipped(""), ""
	}
	placetest.Each(t, func(t *testing.T, folder string) {
		placetest.Put(t, folder, parts)
		keys, err := keysIn(t, folder, "firms")
		require.NoError(t, err)
		require.Equal(t, []string{"acme"}, keys)

		placetest.Put(t, folder, map[string]string{"firms/cut.csv.gz": zipped(onePart)[:12]})
		_, err = keysIn(t, folder, "firms")
		require.ErrorContains(t, err, "cut.csv.gz", "a part that was cut short is not empty")
	})
}

func TestLinksAmongParts(t *testing.T) {
	dir := t.TempDir()
	placetest.Put(t, dir, map[string]string{"circle/part-0": onePart, "broken/part-0": onePart})
	require.NoError(t, errors.Join(os.Symlink(".", dir+"/circle/again"), os.Symlink("gone", dir+"/broken/part-1")))
	_, err := keysIn(t, dir, "circle")
	require.ErrorContains(t, err, "does a link lead back")
	_, err = keysIn(t, dir, "broken")
	require.ErrorContains(t, err, "part-1")
}
