//go:build drill

package drills

import (
	"cmp"
	"context"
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

// request is something that a client does.
type request func(*rig.Client) rig.Reply

// crowd is a number of clients, each on a connection of its own.
type crowd struct {
	// stop lets the clients finish their requests.
	stop func()

	mu      sync.Mutex
	replies []rig.Reply
}

// gather starts the clients. Each picks requests at random, and waits for pause, on average, between them.
func gather(t *testing.T, server *rig.Server, clients int, pause time.Duration, requests ...request) *crowd {
	for _, send := range requests {
		rig.Await(t, "a cold Neo4j to plan the statements", func() bool {
			code := send(server.Client).Code
			return code != domain.CodeTimeout && code != domain.CodeUnavailable
		})
	}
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
					c.record(requests[rand.N(len(requests))](client))
				}
			}
		})
	}
	return c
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
