package projection_test

import (
	"context"
	"log/slog"
	"math"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/store"
	"interlock/store/projection"
	"interlock/store/storetest"
	"interlock/store/testdb"
)

// project gives a handle whose copy has been tried.
func project(t testing.TB, from store.Store, budget int) *projection.Store {
	t.Helper()
	s := projection.New(from, budget, slog.New(slog.DiscardHandler))
	s.BePatient()
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { s.Run(ctx) })
	t.Cleanup(func() {
		stop()
		running.Wait()
	})
	s.AwaitTried()
	require.NoError(t, s.Warm(t.Context()))
	return s
}

func TestContract(t *testing.T) {
	for name, empty := range map[string]func(testing.TB) testdb.DB{"embedded": testdb.Embedded, "neo4j": testdb.Neo4j} {
		t.Run(name, func(t *testing.T) {
			storetest.RunProjected(t, func(t *testing.T) storetest.Opener {
				db := empty(t)
				return func() store.Store { return project(t, db.Open(t), math.MaxInt) }
			})
		})
	}
}
