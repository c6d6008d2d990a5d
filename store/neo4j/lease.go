package neo4j

import (
	"context"
	"sync"
	"time"

	"interlock/store"
)

// A lease says for how long the write lock outlives its holder.
//
// Neo4j keeps the transactions of a host that has vanished until TCP gives up, and a timeout would end
// slow work as well. So a holder keeps up a pulse, and whoever waits for the lock terminates a holder who has none.
//
// A pulse is an empty transaction that stays open until the next one, so its age is by Neo4j's clock.
// tx.setMetaData would be simpler, but fails while any other transaction is terminated or closing.
type lease struct {
	// pulse is the time between a holder's pulses, and between a waiter's looks at them.
	pulse time.Duration
	// silence is how long a holder may go without one.
	silence time.Duration
}

// markLease is on a transaction that holds the lock or waits for it, and on its pulses. It has the former's tag.
const markLease = "interlockLease"

const listLeases = `
SHOW TRANSACTIONS YIELD database, metaData, status, elapsedTime
WHERE database = $database AND metaData.` + markLease + ` IS NOT NULL AND NOT status STARTS WITH 'Terminated'
RETURN collect([metaData.` + markLease + `, elapsedTime.milliseconds])`

// keepPulse shows that the lock's session is alive, until stop. missed hears of each pulse that fails.
func (s *session) keepPulse(ctx context.Context, missed func()) (stop func()) {
	s.marks[markLease] = s.tag
	endLast := func() {}
	stopPulsing := every(ctx, s.store.lease.pulse, func(ticking context.Context) {
		pulse := s.store.newSession()
		pulse.marks[markLease] = s.tag
		if pulse.begin(ticking) != nil || pulse.touch(ticking, `RETURN 1`) != nil {
			pulse.close(ticking)
			missed()
			return
		}
		endLast()
		endLast = func() { pulse.close(ticking) }
	})
	return func() {
		stopPulsing()
		endLast()
	}
}

// watchLeases terminates holders of the lock who have fallen silent, until stop.
// It takes two looks in a row: one may fall between two pulses, or follow a pause of Neo4j's own.
func (s *Store) watchLeases(ctx context.Context) (stop func()) {
	var suspects map[string]bool
	return every(ctx, s.lease.pulse, func(ctx context.Context) {
		silent := s.silentLeases(ctx)
		for tag := range silent {
			if suspects[tag] {
				// What fails here is tried again at the next look.
				_, _ = s.runAlone(ctx, statement{name: "end lease", cypher: terminateTagged, params: params{"tag": tag}, unplanned: true})
			}
		}
		suspects = silent
	})
}

// silentLeases gives the tags that no young transaction bears; none if Neo4j cannot be asked.
func (s *Store) silentLeases(ctx context.Context) map[string]bool {
	rows, _ := s.runAlone(ctx, statement{name: "leases", cypher: listLeases, params: params{"database": s.database}, unplanned: true})
	silent, alive := map[string]bool{}, map[string]bool{}
	for _, row := range mapList(rows, list.list) {
		tag, age := row.text(0), time.Duration(row.whole(1))*time.Millisecond
		if alive[tag] = alive[tag] || age < s.lease.silence; alive[tag] {
			delete(silent, tag)
		} else {
			silent[tag] = true
		}
	}
	return silent
}

// every calls tick at intervals until stop, which ends tick's context and waits for it.
func every(ctx context.Context, interval time.Duration, tick func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var ticking sync.WaitGroup
	ticking.Go(func() {
		for store.Pause(ctx, interval) == nil {
			tick(ctx)
		}
	})
	return func() {
		cancel()
		ticking.Wait()
	}
}
