package neo4j_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/neo4j"
	"interlock/store/testdb"
)

const endless = `UNWIND range(1, 1000000) AS i UNWIND range(1, 1000000) AS j WITH count(i + j) AS n RETURN [n]`

func openRelayed(t *testing.T, db testdb.DB) (*neo4j.Store, *testdb.Relay) {
	relay := db.Relay(t)
	return open(t, relay.DB), relay
}

// request is the context of an API's caller, whose deadline no test reaches.
func request(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func awaitEndless(t *testing.T, db testdb.DB, running int) {
	deadline := time.Now().Add(30 * time.Second)
	for len(db.Cypher(t, `SHOW TRANSACTIONS YIELD currentQuery WHERE currentQuery STARTS WITH 'UNWIND range(1, 1000000)'`)) != running {
		require.True(t, time.Now().Before(deadline), "expected %d endless statements", running)
		time.Sleep(20 * time.Millisecond)
	}
}

func TestLeavingStopsTheWorkAndKeepsThePool(t *testing.T) {
	db := testdb.Neo4j(t)
	st, relay := openRelayed(t, db)
	for range 3 {
		ctx, leave := context.WithCancel(t.Context())
		failed := make(chan error)
		go func() {
			_, err := st.Run(ctx, endless)
			failed <- err
		}()
		awaitEndless(t, db, 1)
		leave()
		require.ErrorIs(t, <-failed, context.Canceled)
		awaitEndless(t, db, 0)
		st.AwaitStopped()
		require.NoError(t, st.Ping(t.Context()))
	}
	require.Equal(t, 2, relay.Connections(), "one connection for the work, and one to terminate it")
}

func TestADeadlineStopsTheWork(t *testing.T) {
	db := testdb.Neo4j(t)
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	st := open(t, db)
	defer cancel()
	_, err := st.Run(ctx, endless)
	require.ErrorIs(t, err, context.DeadlineExceeded)
	awaitEndless(t, db, 0)
}

func TestAnOutageIsUnavailableAndPasses(t *testing.T) {
	st, relay := openRelayed(t, testdb.Neo4j(t))
	relay.Stop()
	require.Equal(t, domain.CodeUnavailable, domain.CodeOf(st.Ping(t.Context())))
	require.Equal(t, domain.CodeUnavailable, domain.CodeOf(store.Apply(request(t), st, acme())))
	relay.Restart(t)
	require.NoError(t, st.Ping(t.Context()))

	// The pool's connections die unnoticed this time.
	relay.Stop()
	relay.Restart(t)
	require.NoError(t, store.Apply(t.Context(), st, acme()))
}

func TestErrorsQuoteNoData(t *testing.T) {
	st := open(t, testdb.Neo4j(t))
	_, err := st.Run(t.Context(), `CREATE (:Person {key: 'secret'}), (:Person {key: 'secret'})`)
	require.ErrorContains(t, err, "ConstraintValidationFailed")
	require.NotContains(t, err.Error(), "secret")
}
