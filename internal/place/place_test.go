package place_test

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/place"
	"interlock/internal/place/placetest"
)

func noise(size int, seed byte) string {
	bytes := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(bytes) // it never fails
	return string(bytes)
}

func names(t *testing.T, folder string) []string {
	t.Helper()
	entries, err := placetest.At(t, folder).List(t.Context())
	require.NoError(t, err)
	return domain.Map(entries, func(e place.Entry) string {
		if e.IsFolder {
			return e.Name() + "/"
		}
		return e.Name()
	})
}

func nothingClashes(string) bool { return false }

func TestAddresses(t *testing.T) {
	for text, want := range map[string]string{
		"data/2024": "data/2024", "C:/data": "C:/data", "notes:2024": "notes:2024", "./az://x": "./az://x",
		"s3://lake": "s3://lake", "S3://lake/": "s3://lake", "gs://lake/a/b/": "gs://lake/a/b",
		"s3://lake/at=10%3A30/#1?region=eu-west-2": "s3://lake/at=10%3A30/#1", "s3://lake/why?.csv?": "s3://lake/why?.csv",
	} {
		require.Equal(t, want, placetest.At(t, text).String())
	}
	for text, complaint := range map[string]string{
		"az://lake/x": "begins with az:", "s3a://lake": "s3://BUCKET/PATH", "dbfs:/x": "begins with dbfs:", "https://lake.example/x?Signature=hunter2": "begins with https:",
		"s3:/lake/x": "s3://BUCKET/PATH", "s3://": "s3://BUCKET/PATH", "s3://id:hunter2@lake/x": "without credentials", "s3://id:hunter2/x@lake": "without credentials",
	} {
		_, err := place.Parse(text)
		require.ErrorContains(t, err, complaint, text)
		require.NotContains(t, err.Error(), "hunter2")
	}
	for name, want := range map[string]string{"x.csv": "s3://lake/a/b/x.csv", "./../c/x/": "s3://lake/a/c/x", "/data/x": "/data/x", "gs://pond/x": "gs://pond/x"} {
		at, err := place.Resolve(placetest.At(t, "s3://lake/a/b?region=eu-west-2"), name)
		require.NoError(t, err)
		require.Equal(t, want, at.String())
	}
}

func TestFoldersAndOddNames(t *testing.T) {
	files := map[string]string{"people/a": "1", "people-old/a": "2", "people.csv": "3", "people/deep/er/b": ""}
	for _, name := range []string{"a b+c", "100%25", "at=10%3A30", "#1", "why?", "Ærø 東京", "a__0x41__b", "etc..", "a&b<c>'"} {
		files["odd/"+name+"/"+name] = name
	}
	placetest.Each(t, func(t *testing.T, folder string) {
		placetest.Put(t, folder, files)
		require.Equal(t, files, placetest.Files(t, folder))
		require.Equal(t, []string{"odd/", "people/", "people-old/", "people.csv"}, names(t, folder))
		require.Equal(t, []string{"a", "deep/"}, names(t, folder+"/people"))
		for path, content := range files {
			read, err := place.ReadFile(t.Context(), placetest.At(t, folder).Join(path))
			require.NoError(t, err)
			require.Equal(t, content, string(read))
		}
		_, err := placetest.At(t, folder+"/peop").Stat(t.Context())
		require.ErrorIs(t, err, fs.ErrNotExist)
		_, err = place.ReadFile(t.Context(), placetest.At(t, folder+"/people"))
		require.ErrorContains(t, err, "is a folder")
	})
}

func TestMarkersOfFoldersAreNoFiles(t *testing.T) {
	placetest.EachCloud(t, func(t *testing.T, folder string) {
		markers := []string{"/people/"}
		if strings.HasPrefix(folder, "gs:") { // SeaweedFS cannot hold both an object and a folder of one name
			markers = append(markers, "/people")
		}
		for _, marker := range markers {
			draft, err := place.WithKey(placetest.At(t, folder), marker).NewFile(t.Context())
			require.NoError(t, err)
			require.NoError(t, draft.Publish())
		}
		placetest.Put(t, folder, map[string]string{"people/a": "1"})
		require.Equal(t, map[string]string{"people/a": "1"}, placetest.Files(t, folder))
		found, err := placetest.At(t, folder+"/people").Stat(t.Context())
		require.NoError(t, err)
		require.True(t, found.IsFolder)
	})
}

func TestEveryPageOfAListingIsRead(t *testing.T) {
	placetest.EachCloud(t, func(t *testing.T, folder string) {
		place.ListInPagesOf(t, 4)
		files := map[string]string{}
		for i := range 11 {
			files[fmt.Sprint("part-", i)], files[fmt.Sprint("part-", i, "=/x")] = "1", "2"
		}
		placetest.Put(t, folder, files)
		require.Equal(t, files, placetest.Files(t, folder))
		require.Len(t, names(t, folder), len(files))
	})
}

func TestSmallReadsShareLargeRanges(t *testing.T) {
	const columns, columnBytes, step = 6, 2 << 20, 4096
	content := noise(columns*columnBytes+5, 1)
	placetest.EachCloud(t, func(t *testing.T, folder string) {
		placetest.Put(t, folder, map[string]string{"big": content})
		var requests atomic.Int32
		placetest.Intercept(t, folder, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			if r.Header.Get("Range") != "" {
				requests.Add(1)
			}
			server.ServeHTTP(w, r)
		})
		file, err := place.Open(t.Context(), placetest.At(t, folder+"/big"))
		require.NoError(t, err)
		piece := make([]byte, step)
		for offset := 1; offset < columnBytes-step; offset += step {
			for column := range columns {
				at := column*columnBytes + offset
				_, err := file.ReadAt(piece, int64(at))
				require.NoError(t, err)
				require.True(t, content[at:at+step] == string(piece), at)
			}
		}
		require.EqualValues(t, 24, requests.Swap(0))

		count, err := file.ReadAt(piece, int64(len(content)-3))
		require.Equal(t, io.EOF, err)
		require.Equal(t, content[len(content)-3:], string(piece[:count]))
		var whole bytes.Buffer
		_, err = io.CopyBuffer(struct{ io.Writer }{&whole}, struct{ io.Reader }{file}, piece)
		require.NoError(t, err)
		require.True(t, content == whole.String())
		require.EqualValues(t, 1+7, requests.Load())
	})
}

func TestABatchOverwritesNothing(t *testing.T) {
	placetest.Each(t, func(t *testing.T, folder string) {
		batch, err := place.NewFolder(t.Context(), placetest.At(t, folder), func(name string) bool { return name == "a" })
		require.NoError(t, err)
		file, err := batch.Create("a")
		require.NoError(t, err)
		_, err = io.WriteString(file, "ours")
		require.NoError(t, err)
		placetest.Put(t, folder, map[string]string{"a": "theirs"})
		if err = file.Close(); err == nil {
			err = batch.Publish()
		}
		require.ErrorContains(t, err, "already exists")
		if place.IsAddress(folder) {
			require.ErrorIs(t, batch.Discard(), place.ErrLeftBehind)
		} else {
			require.NoError(t, batch.Discard())
		}
		require.Equal(t, "theirs", placetest.Files(t, folder)["a"])

		_, err = place.NewFolder(t.Context(), placetest.At(t, folder+"/a"), nothingClashes)
		require.Error(t, err, "a file is no folder")
	})
}

func TestABatchNeedsNoRightToDelete(t *testing.T) {
	placetest.EachCloud(t, func(t *testing.T, folder string) {
		placetest.Intercept(t, folder, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			if r.Method == http.MethodDelete {
				server = answer(http.StatusForbidden)
			}
			server.ServeHTTP(w, r)
		})
		done, failed := placetest.At(t, folder+"/done"), placetest.At(t, folder+"/failed")
		batch, err := place.NewFolder(t.Context(), done, nothingClashes)
		require.NoError(t, err)
		require.NoError(t, batch.Publish())
		require.NoError(t, batch.Discard())
		require.NoError(t, place.CheckFinished(t.Context(), done))

		batch, err = place.NewFolder(t.Context(), failed, nothingClashes)
		require.NoError(t, err)
		require.ErrorIs(t, batch.Discard(), place.ErrLeftBehind)
		require.ErrorContains(t, place.CheckFinished(t.Context(), failed), "is incomplete")
	})
}
