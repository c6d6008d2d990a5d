//go:build drill

package drills

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"interlock/domain"
	"interlock/drills/rig"
)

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

// crowd is a number of clients, each on a connection of its own. One request in five is a write.
type crowd struct {
	ledger rig.Ledger
	// stop lets the clients finish their requests.
	stop func()

	mu      sync.Mutex
	replies []rig.Reply
}

// gather starts the clients. Each waits for pause, on average, between its requests.
func gather(t *testing.T, server *rig.Server, clients int, pause time.Duration) *crowd {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	c := &crowd{stop: func() { cancel(); running.Wait() }}
	t.Cleanup(c.stop)
	for range clients {
		running.Go(func() {
			for client := rig.NewClient(server.URL); ; {
				select {
				case <-ctx.Done():
					return
				case <-time.After(rand.N(2 * pause)):
					c.record(c.request(client))
				}
			}
		})
	}
	return c
}

func (c *crowd) request(client *rig.Client) rig.Reply {
	person := rig.Object{"key": fmt.Sprintf("p%07d", 1+rand.N(people/2))}
	switch rand.N(10) {
	case 0:
		return c.ledger.Write(client)
	case 1:
		return client.Ask(`mutation($key: String!)`+edits[rand.N(len(edits))], person)
	}
	return client.Ask(`query($key: String!)`+reads[rand.N(len(reads))], person)
}

func (c *crowd) record(reply rig.Reply) {
	reply.Data = nil
	c.mu.Lock()
	defer c.mu.Unlock()
	c.replies = append(c.replies, reply)
}

// tally takes the replies since the last call, logs them, and allows only these outcomes.
// It returns the times of each outcome.
func (c *crowd) tally(t *testing.T, period string, allowed ...domain.Code) map[domain.Code][]time.Duration {
	t.Helper()
	c.mu.Lock()
	defer c.mu.Unlock()
	times, example := map[domain.Code][]time.Duration{}, map[domain.Code]string{}
	for _, reply := range c.replies {
		times[reply.Code], example[reply.Code] = append(times[reply.Code], reply.Took), reply.Message
	}
	c.replies = nil
	for _, code := range slices.Sorted(maps.Keys(times)) {
		took := times[code]
		t.Logf("%s: %d %s, median %v, 99%% %v, slowest %v", period, len(took), code, quantile(took, 0.5), quantile(took, 0.99), quantile(took, 1))
		assert.Contains(t, allowed, code, "%s: %s", period, example[code])
	}
	return times
}

func quantile[T cmp.Ordered](values []T, share float64) T {
	return slices.Sorted(slices.Values(values))[int(share*float64(len(values)-1))]
}
