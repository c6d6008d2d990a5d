//go:build unix

package main

import (
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/trace/noop"

	"interlock/internal/place/placetest"
	"interlock/store/testdb"
)

func TestAMappingItsFilesAndItsRejectsInBuckets(t *testing.T) {
	const tables = "\n    tables: [{table: companies}]\n"
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		t.Setenv("INTERLOCK_STORE", db.Address)
		placetest.EachCloud(t, func(t *testing.T, folder string) {
			placetest.Put(t, folder, map[string]string{
				"maps/m.yaml":     "sources:\n  - file: ../raw/firms" + tables + "  - file: " + folder + "/more.csv?anonymous=false" + tables,
				"raw/firms/0.csv": "key,name,founded\nacme,Acme,1990\nbolt,Bolt,soon\n",
				"more.csv":        "key,name,founded\ncask,Cask,later\n",
			})
			for range 2 { // the second replaces the first's rejects
				exitsWith(t, exitRejected, "import", "--mapping", folder+"/maps/m.yaml", "--rejects", folder+"/rejects.csv")
				saved := placetest.Files(t, folder)["rejects.csv"]
				require.Contains(t, saved, "\n../raw/firms/0.csv,3,companies,founded,")
				require.Contains(t, saved, "\n"+folder+"/more.csv,2,companies,founded,")
			}
			require.Contains(t, exitsWith(t, exitFailed, "import", "--mapping", folder+"/maps/m.yaml", "--rejects", folder+"/more.csv"), "is not a file of rejected rows")

			local := filepath.Join(folderOf(t, "m.yaml", "sources:\n  - file: firms"+tables), "m.yaml")
			exitsWith(t, exitRejected, "import", "--mapping", local, folder+"/raw")
			require.Contains(t, exitsWith(t, exitFailed, "import", "--mapping", local, folder), "there is no file firms in "+folder)
			require.Contains(t, exitsWith(t, exitFailed, "import", folder+"/ra"), "there is no folder "+folder+"/ra")
			require.Contains(t, exitsWith(t, exitFailed, "import", folder+"/more.csv"), "is a file")

			require.Contains(t, exitsWith(t, 0, "export", folder+"/out", "--format", "parquet", "--part-size", "1MB"), "interlock import "+folder+"/out\n")
			require.Contains(t, exitsWith(t, 0, "import", folder+"/out"), "Nothing changed.")
		})
	})
}

func TestADeltaTableIsRefused(t *testing.T) {
	t.Setenv("INTERLOCK_STORE", testdb.Embedded(t).Address)
	placetest.Each(t, func(t *testing.T, folder string) {
		placetest.Put(t, folder, map[string]string{"companies/_delta_log/0.json": "{}", "companies/part-0.csv": "key,name\ngone,Gone\n"})
		for _, dir := range []string{folder, folder + "/companies"} {
			require.Contains(t, exitsWith(t, exitFailed, "import", dir), folder+"/companies is a Delta table")
		}
	})
}

func TestAddressesThatAreNotTakenMakeNoFolder(t *testing.T) {
	tables := folderOf(t, "companies.csv", "key,name\nacme,Acme\n")
	t.Setenv("INTERLOCK_STORE", testdb.Embedded(t).Address)
	t.Chdir(t.TempDir())
	exitsWith(t, 0, "import", tables)
	for _, args := range [][]string{{"export"}, {"import"}, {"import", "--mapping"}, {"import", tables, "--rejects"}} {
		require.Contains(t, exitsWith(t, exitFailed, append(args, "az://lake/x")...), "begins with az: is not supported")
	}
	require.Contains(t, exitsWith(t, exitUsage, "generate", "s3://lake/x", "--people", "5"), "a path on this machine")
	require.Contains(t, exitsWith(t, exitUsage, "backup", "s3://lake/x"), "a path on this machine")
	require.Contains(t, exitsWith(t, exitUsage, "export", "out", "--part-size", "1MB"), "needs --format parquet")
	for _, size := range []string{"128", "large", "-1MB"} {
		require.Contains(t, exitsWith(t, exitUsage, "export", "out", "--format=parquet", "--part-size="+size), "such as 128MB")
	}
	require.Empty(t, must(os.ReadDir(".")))
}

func TestAKilledExportIsRefused(t *testing.T) {
	t.Setenv("INTERLOCK_STORE", testdb.Embedded(t).Address)
	exitsWith(t, 0, "import", folderOf(t, "companies.csv", "key,name\nacme,Acme\n"))
	folder, midway := placetest.S3(t), make(chan bool, 1)
	placetest.Intercept(t, folder, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method != http.MethodPut || !strings.HasSuffix(r.URL.Path, "/employments.csv") {
			server.ServeHTTP(w, r)
			return
		}
		_, _ = io.Copy(io.Discard, r.Body)
		midway <- true
		<-r.Context().Done()
	})
	t.Setenv(asProgram, "1")
	export := exec.Command(must(os.Executable()), "export", folder)
	require.NoError(t, export.Start())
	ended := make(chan error)
	go func() { ended <- export.Wait() }()
	select {
	case <-midway:
	case err := <-ended:
		t.Fatalf("the export ended before it could be killed: %v", err)
	}
	require.NoError(t, export.Process.Kill())
	require.Error(t, <-ended)

	left := placetest.Files(t, folder)
	require.Contains(t, left, "companies.csv")
	require.Contains(t, exitsWith(t, exitFailed, "import", folder), folder+" is incomplete")
	require.Contains(t, exitsWith(t, exitFailed, "export", folder), "already exists")

	copied := t.TempDir()
	placetest.Put(t, copied, left)
	require.Contains(t, exitsWith(t, exitFailed, "import", copied), "is incomplete")
}

// Whoever has the address of an upload to Google's storage can write to it.
func TestAFailedUploadShowsItsAddressInNoMessageOrSpan(t *testing.T) {
	t.Setenv("INTERLOCK_STORE", testdb.Embedded(t).Address)
	folder := placetest.GCS(t)
	placetest.Intercept(t, folder, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.URL.Query().Has("upload_id") {
			_, _ = io.Copy(io.Discard, r.Body)
			panic(http.ErrAbortHandler)
		}
		server.ServeHTTP(w, r)
	})
	defer otel.SetTracerProvider(noop.NewTracerProvider())
	t.Setenv("OTEL_TRACES_EXPORTER", "console")
	t.Setenv("OTEL_BSP_SCHEDULE_DELAY", "600000")
	bad := "key,name,founded\n" + strings.Repeat("acme,"+strings.Repeat("A", 2000)+",soon\n", 3000)
	printed := exitsWith(t, exitFailed, "import", folderOf(t, "companies.csv", bad), "--rejects", folder+"/rejects.csv")
	require.Contains(t, printed, folder+"/rejects.csv: ")
	require.Contains(t, printed, `"Name":"import"`)
	require.NotContains(t, printed, "upload_id")
}
