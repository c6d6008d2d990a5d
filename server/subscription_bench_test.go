package server_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/internal/access"
	"interlock/internal/heap"
	"interlock/store"
	"interlock/store/testdb"
)

// commitClock notes when a caller's last write was committed.
type commitClock struct {
	store.Store
	at *time.Time
}

func (c commitClock) Write(ctx context.Context, plan store.Plan) error {
	err := c.Store.Write(ctx, plan)
	if access.CallerOf(ctx).Name != "" {
		*c.at = time.Now()
	}
	return err
}

// BenchmarkSubscribers times each change to each of 1,000 subscribers, who have one key and a loopback connection each.
// The change is made through their server or through another on the same store. The clients share the server's process.
func BenchmarkSubscribers(b *testing.B) {
	defer heap.Reserve()()
	for name, open := range map[string]func(testing.TB) testdb.DB{"embedded": testdb.Embedded, "neo4j": testdb.Neo4j} {
		for transport, subscribe := range map[string]subscribe{"socket": overSocket, "events": overEvents} {
			for _, writer := range []string{"own", "replica"} {
				b.Run(name+"/"+transport+"/"+writer, func(b *testing.B) { benchmarkSubscribers(b, open(b), subscribe, writer == "own") })
			}
		}
	}
}

func benchmarkSubscribers(b *testing.B, db testdb.DB, subscribe subscribe, own bool) {
	const subscribers = 1000
	const query = `subscription { changes { cursor node { at kind type key about fields { field before after } } } }`
	var committed time.Time
	start := func() *served { return newSite(b, commitClock{db.Open(b), &committed}, func(*setup) {}).serve() }
	front := start()
	writer, key := front, front.key("partner", domain.ScopeRead, domain.ScopeWrite)
	if !own {
		writer = start()
	}
	var all sync.WaitGroup
	readers := make([]*subscriber, subscribers)
	for i := range readers {
		all.Go(func() { readers[i] = subscribe(front, query, nil, key) })
	}
	all.Wait()
	front.awaitMetric(fmt.Sprint("interlock_subscriptions ", subscribers))

	var fromSend, fromCommit []time.Duration
	received, events := make([]time.Time, subscribers), make([]answer, subscribers)
	change := func(round int) {
		for i, reader := range readers {
			all.Go(func() { events[i], received[i] = reader.next(), time.Now() })
		}
		// The readers come to rest, and the write meets another moment of the poll each time.
		time.Sleep(time.Duration(20+round*17%50) * time.Millisecond)
		company, sent := fmt.Sprint("c", round), time.Now()
		response := overEvents(writer, `mutation { upsertCompanies(inputs: [{key: "`+company+`", name: "Acme Tools"}]) { key } }`, nil, key).next()
		require.Empty(b, response.Errors)
		all.Wait()
		for i, at := range received {
			require.True(b, strings.Contains(string(events[i].Data), `"key":"`+company+`"`))
			fromSend, fromCommit = append(fromSend, at.Sub(sent)), append(fromCommit, at.Sub(committed))
		}
	}
	// A new Neo4j takes a second to plan its first write.
	const warmUp = 10
	for round := range warmUp {
		change(round)
	}
	fromSend, fromCommit = nil, nil
	for round := warmUp; b.Loop(); round++ {
		change(round)
	}
	for from, times := range map[string][]time.Duration{"send": fromSend, "commit": fromCommit} {
		slices.Sort(times)
		for _, percent := range []int{50, 99} {
			b.ReportMetric(times[len(times)*percent/100].Seconds()*1000, fmt.Sprintf("p%d-ms-from-%s", percent, from))
		}
	}
	b.ReportMetric(0, "ns/op")
	for _, reader := range readers {
		reader.leave()
	}
}
