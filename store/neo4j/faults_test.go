package neo4j_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/neo4j"
	"interlock/store/storetest"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

func happened(event <-chan struct{}) bool {
	select {
	case <-event:
		return true
	default:
		return false
	}
}

func nthPacket(n int) func(testdb.Packet) bool {
	return func(testdb.Packet) bool { n--; return n < 0 }
}

func TestAWriteIsAppliedOnceWhereverItsConnectionBreaks(t *testing.T) {
	for name, fate := range map[string]testdb.Fate{"dropped": testdb.Drop, "torn": testdb.Tear} {
		t.Run(name, func(t *testing.T) {
			db := testdb.Neo4j(t)
			st, relay := openRelayed(t, db)
			want := ""
			for packet, broke := 0, true; broke; packet++ {
				relay.Stop() // so that the handshakes are among the packets
				relay.Restart(t)
				breaks := relay.Once(fate, nthPacket(packet))
				require.NoError(t, st.Write(t.Context(), appending(t.Context(), "x")), "packet %d", packet)
				want, broke = want+"x", happened(breaks)
			}
			require.Greater(t, len(want), 10)
			requireName(t, db, want)
		})
	}
}

func TestAnUnansweredCommitIsLookedUp(t *testing.T) {
	for name, test := range map[string]struct {
		fate  testdb.Fate
		when  func(testdb.Packet) bool
		plans int
	}{
		"it never arrived":            {testdb.Drop, sendsCommit, 2},
		"Neo4j is still expecting it": {testdb.Strand, sendsCommit, 2},
		"its answer was lost":         {testdb.Drop, answersCommit, 1},
	} {
		t.Run(name, func(t *testing.T) {
			db := testdb.Neo4j(t)
			relay := db.Relay(t)
			st, plans := openImpatient(t, relay.DB), 0
			broke := relay.Once(test.fate, test.when)
			require.NoError(t, st.Write(request(t), func(r store.Reader) (*store.Changes, error) {
				plans++
				return appending(t.Context(), "once")(r)
			}))
			require.True(t, happened(broke))
			require.Equal(t, test.plans, plans)
			requireName(t, db, "once")
		})
	}
}

func TestEachWriteOfAnUnansweredSharedCommitIsStoredOnce(t *testing.T) {
	for name, when := range map[string]func(testdb.Packet) bool{"it never arrived": sendsCommit, "its answer was lost": answersCommit} {
		t.Run(name, func(t *testing.T) {
			db := testdb.Neo4j(t)
			st, relay := openRelayed(t, db)
			const writers = neo4j.KeptReceipts + 8
			work := &store.Changes{Enqueue: []store.Work{{TaskID: store.RebuildText}}}
			broke := relay.Once(testdb.Drop, when)
			errs, _ := storetest.Together(t, st, work, slices.Repeat([]func(context.Context) error{
				func(ctx context.Context) error { return store.Apply(ctx, st, work) },
			}, writers)...)
			require.NoError(t, errors.Join(errs...))
			require.True(t, happened(broke))
			require.Equal(t, []any{int64(1 + writers)}, db.Cypher(t, `MATCH (n:Job) RETURN n.revision`))
		})
	}
}

// cutOffAtCommit loses the answer to the next commit, and every packet after it until reconnect.
func cutOffAtCommit(relay *testdb.Relay) (cut <-chan struct{}, reconnect func()) {
	lost := make(chan struct{})
	relay.Inject(func(p testdb.Packet) testdb.Fate {
		if !happened(lost) && answersCommit(p) {
			close(lost)
		}
		if happened(lost) {
			return testdb.Drop
		}
		return testdb.Deliver
	})
	return lost, func() { relay.Inject(nil) }
}

func TestAReceiptOutlastsOtherWrites(t *testing.T) {
	db := testdb.Neo4j(t)
	st, relay := openRelayed(t, db)
	cut, reconnect := cutOffAtCommit(relay)
	wait := start(func() error { return st.Write(t.Context(), appending(t.Context(), "once")) })
	<-cut
	busy := open(t, db)
	for range neo4j.KeptReceipts + 1 {
		require.NoError(t, store.Apply(t.Context(), busy, &store.Changes{}))
	}
	reconnect()
	require.NoError(t, wait())
	requireName(t, db, "once")
}

func TestAWriteOfUnknownOutcomeSaysSoAndIsNotRepeated(t *testing.T) {
	requireDoubt := func(t *testing.T, db testdb.DB, err error) {
		require.Equal(t, domain.CodeUnavailable, domain.CodeOf(err))
		require.ErrorContains(t, err, "may or may not be stored")
		requireName(t, db, "once")
	}
	t.Run("Neo4j stays away", func(t *testing.T) {
		db := testdb.Neo4j(t)
		st, relay := openRelayed(t, db)
		cutOffAtCommit(relay)
		requireDoubt(t, db, st.Write(request(t), appending(t.Context(), "once")))
	})
	t.Run("other processes push the receipt out", func(t *testing.T) {
		db := testdb.Neo4j(t)
		st, relay := openRelayed(t, db)
		cut, reconnect := cutOffAtCommit(relay)
		wait := start(func() error { return st.Write(t.Context(), appending(t.Context(), "once")) })
		<-cut
		db.Cypher(t, fmt.Sprintf(`MATCH (n:Interlock) SET n.receipts = [i IN range(1, %d) | randomUUID()]`, neo4j.KeptReceipts))
		reconnect()
		requireDoubt(t, db, wait())
	})
}

func TestALoadOutlivesItsConnections(t *testing.T) {
	db := testdb.Neo4j(t)
	relay := db.Relay(t)
	st, edits, want := openImpatient(t, relay.DB), model.NewRandom(3, 500).Fill(), model.New()
	const createJobs = "CREATE (a)-[r:WORKED_AT]"
	faults := []struct {
		fate testdb.Fate
		when func(testdb.Packet) bool
	}{
		{testdb.Strand, answers(putCompany)},
		{testdb.Drop, answersCommit},
		{testdb.Tear, sends(createJobs)},
		{testdb.Strand, sendsCommit},
		{testdb.Deliver, answers(createJobs)},
		{testdb.Drop, answersCommit},
	}
	relay.Inject(func(p testdb.Packet) (fate testdb.Fate) {
		if len(faults) > 0 && faults[0].when(p) {
			fate, faults = faults[0].fate, faults[1:]
		}
		return fate
	})
	load(t, st, edits)
	relay.Inject(nil)
	require.Empty(t, faults)
	want.Apply(edits)
	requireGraph(t, st, want)
}

func requireGraph(t *testing.T, st store.Store, want *model.Graph) {
	stored, err := model.ReadRecords(t.Context(), st)
	require.NoError(t, err)
	require.Equal(t, want.Records(), stored)
}

// failing tells when so many statements of a context have failed.
func failing(ctx context.Context, times int) (context.Context, <-chan struct{}) {
	var mu sync.Mutex
	failed := make(chan struct{})
	return store.Observe(ctx, store.Observer{Ran: func(_ context.Context, s store.Statement) {
		mu.Lock()
		defer mu.Unlock()
		if s.Err == nil {
			return
		}
		if times--; times == 0 {
			close(failed)
		}
	}}), failed
}

func TestAWorkerSitsOutAnOutageOfWhichRequestsHear(t *testing.T) {
	db := testdb.Neo4j(t)
	relay := db.Relay(t)
	st, crash := openImpatient(t, relay.DB), sync.OnceFunc(relay.Stop)
	worker, persisted := failing(t.Context(), 8)
	wait := start(func() error {
		return st.Write(worker, func(r store.Reader) (*store.Changes, error) {
			crash()
			return appending(worker, "worker")(r)
		})
	})
	<-persisted
	require.Equal(t, domain.CodeUnavailable, domain.CodeOf(second(st.Counts(request(t)))))
	require.Equal(t, domain.CodeUnavailable, domain.CodeOf(store.Apply(request(t), st, acme())))
	relay.Restart(t)
	require.NoError(t, wait())
	requireName(t, db, "worker")
}
