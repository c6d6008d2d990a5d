package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
	"interlock/internal/similar"
	"interlock/store/testdb"
)

func TestExportCommand(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st, dir := db.Open(t), filepath.Join(t.TempDir(), "out")
		acme := &kinds.Company{Naming: kinds.Naming{Key: "acme", Name: "Acme"}}
		testdb.Put(t, st, acme)
		exported := func(status int, args ...string) string {
			t.Helper()
			var out strings.Builder
			require.Equal(t, status, run(t.Context(), append([]string{"export"}, args...), console{&out, &out}), out.String())
			return out.String()
		}

		require.Contains(t, exported(exitUsage, dir, "--store", db.Address, "--format", "xml"), `"parquet"`)
		require.Contains(t, exported(exitFailed, dir, "--store", filepath.Join(dir, "typo.db")), "there is no store")
		require.NoDirExists(t, dir)

		printed := exported(0, dir, "--store", db.Address)
		require.Regexp(t, `companies.csv +1\n`, printed)
		require.NotContains(t, printed, "tune")
		cursor, err := os.ReadFile(filepath.Join(dir, "_CURSOR"))
		require.NoError(t, err)
		require.Contains(t, printed, "from the cursor: "+string(cursor))
		companies, err := os.ReadFile(filepath.Join(dir, "companies.csv"))
		require.NoError(t, err)
		require.Contains(t, string(companies), "\nacme,Acme,")
		require.Contains(t, exported(exitFailed, dir, "--store", db.Address, "--format", "parquet"), "already exists")

		require.NoError(t, similar.New(st).Apply(t.Context(), similar.Classic()))
		require.Contains(t, exported(0, t.TempDir(), "--store", db.Address), "interlock tune --apply "+similar.Classic().String())
	})
}
