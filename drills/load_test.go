//go:build drill

package drills

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"interlock/domain"
	"interlock/drills/rig"
)

func TestLoad(t *testing.T) {
	const (
		clients, pause   = 200, 5 * time.Second
		minutes, samples = 5, 30
		// growth is how far the last minute may be above the third.
		growth = 1.25
	)
	gauges := []string{"go_goroutines", "go_memstats_heap_inuse_bytes", "process_resident_memory_bytes"}
	eachStore(t, func(t *testing.T, store string) {
		populate(t, store)
		server := serve(t, store)
		rig.Await(t, "readiness", server.Ready)
		warmUp(t, server)
		idle := metric(t, server, "go_goroutines")

		crowd := gather(t, server, clients, pause)
		medians := map[string][]float64{}
		for range minutes {
			seen := map[string][]float64{}
			for range samples {
				time.Sleep(time.Minute / samples)
				for _, gauge := range gauges {
					seen[gauge] = append(seen[gauge], metric(t, server, gauge))
				}
			}
			for _, gauge := range gauges {
				medians[gauge] = append(medians[gauge], quantile(seen[gauge], 0.5))
			}
		}
		crowd.stop()

		// Writes take turns, so on a busy machine a few may wait too long.
		times := crowd.tally(t, "under load", rig.OK, domain.CodeTimeout)
		assert.Less(t, 100*len(times[domain.CodeTimeout]), len(times[rig.OK]), "over 1% of the requests timed out")
		t.Logf("%.0f goroutines before; %.0f s of the server's CPU", idle, metric(t, server, "process_cpu_seconds_total"))
		for _, gauge := range gauges {
			t.Logf("%s, each minute's median: %.0f", gauge, medians[gauge])
			assert.LessOrEqual(t, medians[gauge][minutes-1], growth*medians[gauge][2], gauge)
		}
		crowd.ledger.Verify(t, server.Client)
	})
}

// warmUp sends each operation once, so that Neo4j has planned its statements when the crowd comes.
func warmUp(t *testing.T, server *rig.Server) {
	person := rig.Object{"key": "pat"}
	for _, read := range reads {
		server.Ask(`query($key: String!)`+read, person).Into(t, new(any))
	}
	for _, edit := range edits {
		server.Ask(`mutation($key: String!)`+edit, person).Into(t, new(any))
	}
}
