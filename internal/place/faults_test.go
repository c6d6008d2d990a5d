package place_test

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/internal/place"
	"interlock/internal/place/placetest"
)

func answer(status int) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
}

// begin sends only the start of the server's answer.
func begin(w http.ResponseWriter, r *http.Request, server http.Handler, bytes int) {
	whole := httptest.NewRecorder()
	server.ServeHTTP(whole, r)
	maps.Copy(w.Header(), whole.Header())
	w.WriteHeader(whole.Code)
	_, _ = w.Write(whole.Body.Next(bytes))
	w.(http.Flusher).Flush()
}

func TestAnAnswerThatBreaksOffOrStallsIsResumed(t *testing.T) {
	content := noise(5<<20, 2)
	placetest.EachCloud(t, func(t *testing.T, folder string) {
		placetest.Put(t, folder, map[string]string{"big": content})
		var requests atomic.Int32
		placetest.Intercept(t, folder, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			if r.Header.Get("Range") == "" {
				server.ServeHTTP(w, r)
				return
			}
			if begin(w, r, server, 700_001); requests.Add(1) == 2 {
				<-r.Context().Done()
			}
		})
		file, err := place.Open(t.Context(), placetest.At(t, folder+"/big"))
		require.NoError(t, err)
		place.Hurry(t)
		read, err := io.ReadAll(file)
		require.NoError(t, err)
		require.True(t, content == string(read))
	})
}

func TestAFileThatCannotBeReadToItsEndFails(t *testing.T) {
	placetest.EachCloud(t, func(t *testing.T, folder string) {
		placetest.Put(t, folder, map[string]string{"a": "key,name"})
		placetest.Intercept(t, folder, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			if r.Header.Get("Range") == "" {
				server.ServeHTTP(w, r)
			} else {
				begin(w, r, server, 0)
			}
		})
		found, err := placetest.At(t, folder+"/a").Stat(t.Context())
		require.NoError(t, err)
		place.Hurry(t)
		_, err = found.Open(t.Context())
		require.Regexp(t, "/a: the (connection broke off|server does not answer)", err)
		require.NotErrorIs(t, err, io.ErrUnexpectedEOF)
	})
}

func TestAConnectionClosedWithoutAnAnswerIsNotTheEndOfTheFile(t *testing.T) {
	placetest.EachCloud(t, func(t *testing.T, folder string) {
		placetest.Put(t, folder, map[string]string{"big": noise(3<<20, 4)})
		placetest.Intercept(t, folder, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			if asked := r.Header.Get("Range"); asked != "" && !strings.HasPrefix(asked, "bytes=0-") {
				panic(http.ErrAbortHandler)
			}
			server.ServeHTTP(w, r)
		})
		file, err := place.Open(t.Context(), placetest.At(t, folder+"/big"))
		require.NoError(t, err)
		_, err = io.ReadAll(file)
		require.ErrorContains(t, err, "/big: the connection broke off")
		require.NotErrorIs(t, err, io.EOF)
	})
}

func TestAReplacedFileIsNeverMixedWithTheOld(t *testing.T) {
	placetest.EachCloud(t, func(t *testing.T, folder string) {
		for seed, heedless := range []bool{false, true} {
			placetest.Put(t, folder, map[string]string{"big": noise(3<<20, byte(seed))})
			if heedless {
				placetest.Intercept(t, folder, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
					r.Header.Del("X-Goog-If-Generation-Match")
					server.ServeHTTP(w, r)
				})
			}
			file, err := place.Open(t.Context(), placetest.At(t, folder+"/big"))
			require.NoError(t, err)
			_, err = file.Read(make([]byte, 10))
			require.NoError(t, err)
			placetest.Put(t, folder, map[string]string{"big": noise(3<<20, 9)})
			_, err = io.ReadAll(file)
			require.ErrorContains(t, err, "/big: the file was replaced")
			_, err = file.ReadAt(make([]byte, 10), 0)
			require.ErrorContains(t, err, "/big: the file was replaced")
		}
	})
}

func TestAnIgnoredRangeIsNotTakenForTheNextOne(t *testing.T) {
	placetest.EachCloud(t, func(t *testing.T, folder string) {
		placetest.Put(t, folder, map[string]string{"big": noise(3<<20, 5)})
		var first atomic.Pointer[http.Header]
		placetest.Intercept(t, folder, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			if r.Header.Get("Range") != "" && !first.CompareAndSwap(nil, new(r.Header.Clone())) {
				r.Header = *first.Load() // with its signature
			}
			server.ServeHTTP(w, r)
		})
		_, err := place.ReadFile(t.Context(), placetest.At(t, folder+"/big"))
		require.ErrorContains(t, err, "ignores requests for a part of a file")
	})
}

func TestAnExportThatLosesTheRaceLeavesTheWinnersMarker(t *testing.T) {
	folder := placetest.S3(t)
	var deleted atomic.Bool
	placetest.Intercept(t, folder, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		switch r.Method {
		case http.MethodPut:
			w.WriteHeader(http.StatusConflict)
			fmt.Fprint(w, "<Error><Code>ConditionalRequestConflict</Code></Error>")
		case http.MethodDelete:
			deleted.Store(true)
		default:
			server.ServeHTTP(w, r)
		}
	})
	_, err := place.NewFolder(t.Context(), placetest.At(t, folder), nothingClashes)
	require.False(t, deleted.Load())
	require.ErrorContains(t, err, "_UNFINISHED already exists")
}

func TestASilentServerIsGivenUpOrInterrupted(t *testing.T) {
	placetest.EachCloud(t, func(t *testing.T, folder string) {
		ctx, interrupt := context.WithCancel(t.Context())
		placetest.Intercept(t, folder, func(_ http.ResponseWriter, r *http.Request, _ http.Handler) {
			interrupt()
			<-r.Context().Done()
		})
		_, err := placetest.At(t, folder).List(ctx)
		require.ErrorIs(t, err, context.Canceled)
		place.Hurry(t)
		_, err = placetest.At(t, folder).List(t.Context())
		require.EqualError(t, err, folder+": the server does not answer")
	})
}

func TestADiscardedUploadLeavesNoChunks(t *testing.T) {
	folder := placetest.S3(t)
	var abandoned atomic.Bool
	placetest.Intercept(t, folder, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method == http.MethodDelete && r.URL.Query().Has("uploadId") {
			abandoned.Store(true)
		}
		server.ServeHTTP(w, r)
	})
	draft, err := placetest.At(t, folder+"/big").NewFile(t.Context())
	require.NoError(t, err)
	_, err = io.WriteString(draft, noise(11<<20, 3))
	require.NoError(t, err)
	draft.Discard()
	require.True(t, abandoned.Load())
	require.Empty(t, placetest.Files(t, folder))
}

// failsWith checks the complaints about a place that is looked at, and one that is to be written.
func failsWith(t *testing.T, address, complaint string) {
	t.Helper()
	_, looking := placetest.At(t, address).Stat(t.Context())
	_, writing := place.NewFolder(t.Context(), placetest.At(t, address), nothingClashes)
	for _, err := range []error{looking, writing} {
		require.ErrorContains(t, err, complaint)
		require.NotErrorIs(t, err, fs.ErrNotExist)
		require.NotContains(t, err.Error(), "hunter2")
	}
}

func TestAMissingBucketAndAnUnknownOption(t *testing.T) {
	placetest.EachCloud(t, func(t *testing.T, folder string) {
		failsWith(t, strings.Replace(folder, "interlock", "missing", 1), "there is no such bucket")
		failsWith(t, folder+"?secret=hunter2", `"secret"`)
	})
}

func TestWrongSettingsForS3(t *testing.T) {
	folder := placetest.S3(t)
	t.Setenv("AWS_SECRET_ACCESS_KEY", "hunter2")
	failsWith(t, folder, "access was denied (SignatureDoesNotMatch)")
	failsWith(t, folder+"?anonymous=true", "access was denied (AccessDenied)")

	t.Setenv("AWS_ACCESS_KEY_ID", "")
	t.Setenv("AWS_SECRET_ACCESS_KEY", "")
	failsWith(t, folder, "found no AWS credentials")

	config := filepath.Join(t.TempDir(), "config")
	require.NoError(t, os.WriteFile(config, []byte("[default]\ncredential_process = echo hunter2\n"), 0o600))
	t.Setenv("AWS_CONFIG_FILE", config)
	failsWith(t, folder, "credential_process gave no credentials")

	placetest.Intercept(t, folder, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.WriteHeader(http.StatusMovedPermanently)
	})
	failsWith(t, folder+"?anonymous=true", "the bucket is in another region")

	t.Setenv("AWS_REGION", "")
	failsWith(t, folder, "no region is set")
}

func TestWrongSettingsForGoogle(t *testing.T) {
	folder := placetest.GCS(t)
	placetest.Intercept(t, folder, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		w.WriteHeader(http.StatusForbidden)
		fmt.Fprint(w, `{"error": {"code": 403, "message": "reader lacks storage.objects.list"}}`)
	})
	failsWith(t, folder, "access was denied (reader lacks storage.objects.list)")

	// The client stops at the file of credentials, which is empty, before it makes any request.
	t.Setenv("STORAGE_EMULATOR_HOST", "")
	failsWith(t, folder, "found no Google credentials")
}
