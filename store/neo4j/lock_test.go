package neo4j_test

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/neo4j"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// openImpatient opens a store that takes a holder of the lock for gone after a second.
func openImpatient(t *testing.T, db testdb.DB) *neo4j.Store {
	st := openWith(t, db, 2)
	st.ShortenLease(time.Second)
	return st
}

// appending is a plan that adds text to Acme's name, so that the name shows each time it was applied, and to what.
func appending(ctx context.Context, text string) store.Plan {
	return func(r store.Reader) (*store.Changes, error) {
		stored, err := store.Read[*kinds.Company](ctx, r, kinds.Companies, []string{"acme"})
		if err != nil {
			return nil, err
		}
		return named(cmp.Or(stored[0], &kinds.Company{}).Name + text).Plan(ctx)(r)
	}
}

func named(name string) model.Edits {
	return model.Edits{Put: []kinds.Record{&kinds.Company{Naming: kinds.Naming{Key: "acme", Name: name}}}}
}

func requireName(t *testing.T, db testdb.DB, want string) {
	t.Helper()
	require.Equal(t, []any{want}, db.Cypher(t, `MATCH (n:Company {key: 'acme'}) RETURN n.name`))
}

// start runs work beside the test, and returns the wait for it.
func start(work func() error) (wait func() error) {
	done := make(chan error, 1)
	go func() { done <- work() }()
	return func() error { return <-done }
}

func sends(text string) func(testdb.Packet) bool {
	return func(p testdb.Packet) bool { return p.ToServer && bytes.Contains(p.Data, []byte(text)) }
}

func answers(text string) func(testdb.Packet) bool {
	return func(p testdb.Packet) bool { return !p.ToServer && bytes.Contains(p.Request, []byte(text)) }
}

func sendsCommit(p testdb.Packet) bool   { return p.ToServer && p.IsCommit() }
func answersCommit(p testdb.Packet) bool { return !p.ToServer && p.IsCommit() }

const putCompany = "MERGE (n:Company"

// The name must end in what the returning host adds to the other's: its stale plan would overwrite that.
func TestAVanishedHostLosesTheLockAndWritesNothingStale(t *testing.T) {
	moments := map[string]func(testdb.Packet) bool{
		"on getting the lock": answers("MERGE (n:Interlock"),
		"before a statement":  sends(putCompany),
		"with a node locked":  answers(putCompany),
		"before the commit":   sendsCommit,
	}
	for method, write := range map[string]func(store.Store, context.Context, store.Plan) error{"Write": store.Store.Write, "Load": store.Store.Load} {
		for moment, vanishes := range moments {
			t.Run(method+" "+moment, func(t *testing.T) {
				db := testdb.Neo4j(t)
				relay := db.Relay(t)
				away, here := openWith(t, relay.DB, 2), openImpatient(t, db)
				vanished := relay.Once(testdb.Freeze, vanishes)
				wait := start(func() error { return write(away, t.Context(), appending(t.Context(), " away")) })
				<-vanished
				require.NoError(t, here.Write(request(t), appending(t.Context(), "here")))
				requireName(t, db, "here")

				relay.Thaw()
				require.NoError(t, wait())
				requireName(t, db, "here away")
			})
		}
	}
}

func TestALoadThatHasLostTheLockWritesNothingMore(t *testing.T) {
	db := testdb.Neo4j(t)
	plans := 0
	require.NoError(t, open(t, db).Load(t.Context(), func(store.Reader) (*store.Changes, error) {
		if plans++; plans > 1 {
			return nil, nil
		}
		db.Cypher(t, `SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.interlockLease IS NOT NULL
TERMINATE TRANSACTIONS id YIELD message RETURN message`)
		return acme(), nil
	}))
	require.Equal(t, 2, plans)
	require.Empty(t, db.Cypher(t, `MATCH (n:Company) RETURN n.name`))
}

func TestAVanishedMigrationLosesTheLock(t *testing.T) {
	db := testdb.Neo4j(t)
	relay := db.Relay(t)
	away, here := open(t, relay.DB), openImpatient(t, db)
	t.Cleanup(func() { db.Cypher(t, fmt.Sprintf(`MATCH (n:Interlock) SET n.format = %d`, neo4j.Format())) })
	testdb.Put(t, here, named("old").Put...)

	const migration = `MATCH (n:Company) SET n.name = 'migrated'`
	vanished := relay.Once(testdb.Freeze, sends(migration))
	wait := start(func() error { return away.MigrateFurther(t.Context(), migration) })
	<-vanished
	require.NoError(t, here.MigrateFurther(t.Context(), migration))
	db.Cypher(t, `MATCH (n:Company) SET n.name = 'edited since'`)

	relay.Thaw()
	require.NoError(t, wait())
	requireName(t, db, "edited since")
}

func TestASlowHolderKeepsTheLock(t *testing.T) {
	db := testdb.Neo4j(t)
	slow, waiter := openImpatient(t, db), openImpatient(t, db)
	var looks atomic.Int32
	waiting := store.Observe(t.Context(), store.Observer{Ran: func(_ context.Context, s store.Statement) {
		if s.Name == "leases" && s.Err == nil {
			looks.Add(1)
		}
	}})
	var wait func() error
	require.NoError(t, slow.Load(t.Context(), func(r store.Reader) (*store.Changes, error) {
		require.Nil(t, wait, "the plan runs once")
		wait = start(func() error { return waiter.Write(waiting, appending(t.Context(), " waiter")) })
		// Ten looks take a whole silence.
		require.Eventually(t, func() bool { return looks.Load() > 20 }, time.Minute, 10*time.Millisecond)
		return appending(t.Context(), "slow")(r)
	}))
	require.NoError(t, wait())
	requireName(t, db, "slow waiter")
}
