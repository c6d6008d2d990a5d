// Package testdb gives tests empty databases on both stores.
package testdb

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/store"
	"interlock/store/neo4j"
	"interlock/store/sqlite"
)

// DB is a database that lasts as long as a test.
type DB struct {
	// Name is "embedded" or "neo4j".
	Name string
	// Address is the value for --store. Neo4j's credentials are in the test's environment.
	Address string
}

// Each runs the test on an empty database of each kind. It cannot be nested, or used with t.Parallel.
func Each(t *testing.T, test func(t *testing.T, db DB)) {
	t.Helper()
	t.Run("embedded", func(t *testing.T) { test(t, Embedded(t)) })
	t.Run("neo4j", func(t *testing.T) { test(t, Neo4j(t)) })
}

// Embedded gives an empty embedded database.
func Embedded(t testing.TB) DB {
	return DB{Name: "embedded", Address: filepath.Join(t.TempDir(), "interlock.db")}
}

// Open opens one more handle, as another process would, and closes it when the test ends.
func (db DB) Open(t testing.TB) store.Store {
	t.Helper()
	st, err := open(t.Context(), db.Address)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, st.Close()) })
	return st
}

func open(ctx context.Context, address string) (store.Store, error) {
	if strings.Contains(address, "://") {
		return neo4j.Open(ctx, Neo4jConfig(address))
	}
	return sqlite.Open(ctx, address)
}

// Bench opens the store of generated data that INTERLOCK_BENCH_STORE names. A benchmark must leave it as it found it.
func Bench(b *testing.B) store.Store {
	b.Helper()
	address := os.Getenv("INTERLOCK_BENCH_STORE")
	if address == "" {
		b.Skip("INTERLOCK_BENCH_STORE names no store of generated data")
	}
	return DB{Address: address}.Open(b)
}

// SharedData finds a folder of real data in ../shared/data, beside the checkout, or skips the test.
func SharedData(t testing.TB, name string) string {
	t.Helper()
	_, thisFile, _, _ := runtime.Caller(0)
	dir := filepath.Join(filepath.Dir(thisFile), "..", "..", "..", "shared", "data", name)
	if _, err := os.Stat(dir); err != nil {
		t.Skipf("the data set %s is not in ../shared/data", name)
	}
	return dir
}
