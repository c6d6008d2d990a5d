// Package placetest gives tests folders in buckets: on the S3 server that
// scripts/s3server.sh starts, and on an emulator of Google Cloud Storage.
package placetest

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/fsouza/fake-gcs-server/fakestorage"
	"github.com/stretchr/testify/require"

	"interlock/internal/place"
)

// Each runs the test with the address of a new folder on disk, and in each cloud.
func Each(t *testing.T, test func(t *testing.T, folder string)) {
	t.Run("disk", func(t *testing.T) { test(t, t.TempDir()+"/folder") })
	EachCloud(t, test)
}

// EachCloud runs the test with the address of a new folder in each cloud.
func EachCloud(t *testing.T, test func(t *testing.T, folder string)) {
	t.Run("s3", func(t *testing.T) { test(t, S3(t)) })
	t.Run("gs", func(t *testing.T) { test(t, GCS(t)) })
}

// S3 is the address of a new folder on the S3 server, or skips the test.
func S3(t *testing.T) string {
	bucket := os.Getenv("INTERLOCK_TEST_S3")
	if bucket == "" {
		const advice = "INTERLOCK_TEST_S3 is not set: run the tests through scripts/s3server.sh with"
		require.Empty(t, os.Getenv("INTERLOCK_TEST_REQUIRE_S3"), advice)
		t.Skip(advice)
	}
	Isolate(t)
	endpoint, err := url.Parse(os.Getenv("AWS_ENDPOINT_URL"))
	require.NoError(t, err)
	require.Equal(t, "127.0.0.1", endpoint.Hostname(), "AWS_ENDPOINT_URL must lead to the test's own server")
	return bucket + "/" + rand.Text()
}

// GCS is the address of a new folder on an emulator of the test's own.
func GCS(t *testing.T) string {
	Isolate(t)
	listener := httptest.NewUnstartedServer(nil)
	host := listener.Listener.Addr().String()
	emulator, err := fakestorage.NewServerWithOptions(fakestorage.Options{NoListener: true, PublicHost: host, ExternalURL: "http://" + host})
	require.NoError(t, err)
	emulator.CreateBucketWithOpts(fakestorage.CreateBucketOpts{Name: "interlock"})
	listener.Config.Handler = emulator.HTTPHandler()
	listener.Start()
	t.Cleanup(listener.Close)
	t.Setenv("STORAGE_EMULATOR_HOST", listener.URL)
	return "gs://interlock/" + rand.Text()
}

// Isolate keeps the clouds' clients from the machine's own credentials, its metadata service and the real endpoints.
func Isolate(t *testing.T) {
	nothing := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(nothing.Close)
	host := strings.TrimPrefix(nothing.URL, "http://")
	for _, setting := range os.Environ() {
		name, _, _ := strings.Cut(setting, "=")
		ours := os.Getenv("INTERLOCK_TEST_S3") != "" && slices.Contains([]string{"AWS_ENDPOINT_URL", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"}, name)
		if strings.HasPrefix(name, "AWS_") && !ours {
			t.Setenv(name, "")
		}
	}
	for name, value := range map[string]string{
		"AWS_EC2_METADATA_DISABLED": "true", "AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull,
		"AWS_REGION": "us-east-1", "AWS_ENDPOINT_URL": cmp.Or(os.Getenv("AWS_ENDPOINT_URL"), nothing.URL),
		// With a host named, Google's clients probe neither the metadata address nor its name.
		"GCE_METADATA_HOST": host, "STORAGE_EMULATOR_HOST": host, "GOOGLE_APPLICATION_CREDENTIALS": os.DevNull,
	} {
		t.Setenv(name, value)
	}
}

// Intercept puts a handler before the server of a folder's cloud, for the addresses that are parsed from now on.
func Intercept(t *testing.T, folder string, handle func(w http.ResponseWriter, r *http.Request, server http.Handler)) {
	variable, signed := "STORAGE_EMULATOR_HOST", strings.HasPrefix(folder, "s3:")
	if signed {
		variable = "AWS_ENDPOINT_URL"
	}
	behind, err := url.Parse(os.Getenv(variable))
	require.NoError(t, err)
	server := &httputil.ReverseProxy{ErrorLog: log.New(io.Discard, "", 0), Rewrite: func(r *httputil.ProxyRequest) {
		if r.SetURL(behind); signed {
			r.Out.Host = r.In.Host
		}
	}}
	front := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handle(w, r, server) }))
	address := "http://" + front.Listener.Addr().String()
	server.ModifyResponse = func(answer *http.Response) error { // an upload goes on at the address that it is given
		answer.Header.Set("Location", strings.Replace(answer.Header.Get("Location"), behind.String(), address, 1))
		return nil
	}
	front.Start()
	t.Cleanup(front.Close)
	t.Setenv(variable, address)
}

// At parses an address.
func At(t *testing.T, address string) place.Place {
	t.Helper()
	at, err := place.Parse(address)
	require.NoError(t, err)
	return at
}

// Put writes files, by their paths in the folder, in place of any that are there.
func Put(t *testing.T, folder string, files map[string]string) {
	t.Helper()
	for path, content := range files {
		at := At(t, folder).Join(path)
		if !place.IsAddress(folder) {
			require.NoError(t, os.MkdirAll(at.Join("..").String(), 0o700))
		}
		draft, err := at.NewFile(t.Context())
		require.NoError(t, err)
		_, err = io.WriteString(draft, content)
		require.NoError(t, err)
		require.NoError(t, draft.Publish())
		draft.Discard()
	}
}

// Files reads everything in the folder, by path.
func Files(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	var read func(dir place.Place, prefix string)
	read = func(dir place.Place, prefix string) {
		entries, err := dir.List(t.Context())
		if !errors.Is(err, fs.ErrNotExist) {
			require.NoError(t, err)
		}
		for _, entry := range entries {
			if entry.IsFolder {
				read(entry, prefix+entry.Name()+"/")
				continue
			}
			file, err := entry.Open(t.Context())
			require.NoError(t, err)
			content, err := io.ReadAll(file)
			require.NoError(t, errors.Join(err, file.Close()))
			files[prefix+entry.Name()] = string(content)
		}
	}
	read(At(t, folder), "")
	return files
}
