//go:build drill

package drills

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"interlock/domain"
	"interlock/drills/rig"
	"interlock/internal/heap"
	"interlock/store/testdb"
)

func TestLoad(t *testing.T) {
	const (
		clients          = 200
		minutes, samples = 5, 30
		// growth is how far the last minute may be above the third.
		growth   = 1.25
		liveHeap = "go_gc_heap_live_bytes"
	)
	// Writes take turns, and each takes Neo4j many round trips.
	pauses := map[string]time.Duration{"embedded": 500 * time.Millisecond, "neo4j": 5 * time.Second}
	gauges := []string{"go_goroutines", liveHeap, "process_resident_memory_bytes"}
	reserved := map[string]float64{liveHeap: heap.Reserved}
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		populate(t, db.Address)
		server := serve(t, db.Address)
		rig.Await(t, "readiness", server.Ready)
		idle := metric(t, server, "go_goroutines")

		var ledger rig.Ledger
		crowd := gather(t, server, clients, pauses[db.Name], mixed(&ledger)...)
		medians := map[string][]float64{}
		for range minutes {
			seen := map[string][]float64{}
			for range samples {
				time.Sleep(time.Minute / samples)
				for _, gauge := range gauges {
					seen[gauge] = append(seen[gauge], metric(t, server, gauge)-reserved[gauge])
				}
			}
			for _, gauge := range gauges {
				medians[gauge] = append(medians[gauge], quantile(seen[gauge], 0.5))
			}
		}
		crowd.stop()

		crowd.tally(t, "under load", rig.OK)
		t.Logf("%.0f goroutines before; %.0f s of the server's CPU", idle, metric(t, server, "process_cpu_seconds_total"))
		for _, gauge := range gauges {
			t.Logf("%s, each minute's median: %.0f", gauge, medians[gauge])
			assert.LessOrEqual(t, medians[gauge][minutes-1], growth*medians[gauge][2], gauge)
		}
		ledger.Verify(t, server.Client)
	})
}

// reads are about the person $key.
var reads = []string{
	`{ person(key: $key) { name email maids { key } employments { nodes { title company { name industries { name } } } } } }`,
	`{ person(key: $key) { colleagues(depth: 2, first: 10) { totalCount edges { depth node { name } } } } }`,
	`{ person(key: $key) { employers(first: 1) { nodes { similarCompanies(first: 5) { score company { name } } } } } }`,
	`{ person(key: $key) { employers(first: 1) { nodes { connectionsThroughStories(first: 5) { nodes { name } } } } } }`,
	`{ person(key: $key) { name } search(text: "nortwind") { node { name } } }`,
	`{ person(key: $key) { name } stories(first: 5) { nodes { title mentions { nodes { name } } } } }`,
	`{ person(key: $key) { name } introductions(from: "northwind", to: "harbourlight") { nodes { contact { name } } } }`,
	`{ person(key: $key) { name } companies(filter: {headcount: {min: 100}}, first: 10) { totalCount nodes { name } } }`,
}

// edits change the person $key, and all meet at one company.
var edits = []string{
	`{ upsertPeople(inputs: [{key: $key, skills: ["drilling"], addEmployer: "southquay"}]) { key } }`,
	`{ upsertEmployments(inputs: [{person: $key, company: "southquay", title: "Driller", start: "2020"}], replace: true) { key } }`,
}

// mixed has one write to every four reads.
func mixed(ledger *rig.Ledger) []request {
	edit := func(client *rig.Client) rig.Reply {
		return client.Ask(`mutation($key: String!)`+edits[rand.N(len(edits))], somebody())
	}
	return append(domain.Map(reads, func(read string) request {
		return func(client *rig.Client) rig.Reply { return client.Ask(`query($key: String!)`+read, somebody()) }
	}), edit, ledger.Write)
}

func somebody() rig.Object { return rig.Object{"key": fmt.Sprintf("p%07d", 1+rand.N(people/2))} }
