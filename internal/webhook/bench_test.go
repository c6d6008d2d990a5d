package webhook_test

import (
	"fmt"
	"testing"

	"interlock/internal/webhook"
	"interlock/store/testdb"
)

// BenchmarkCatchingUp sends a backlog to a receiver on loopback, which checks each signature.
func BenchmarkCatchingUp(b *testing.B) {
	const backlog = 20_000
	for _, open := range []struct {
		name string
		db   func(testing.TB) testdb.DB
	}{{"embedded", testdb.Embedded}, {"neo4j", testdb.Neo4j}} {
		b.Run(open.name, func(b *testing.B) {
			d := newDesk(b, open.db(b))
			receiver := d.hook(webhook.Spec{Name: "all"})
			for i := range b.N {
				d.companies(fmt.Sprint("c", i), backlog)
			}
			b.ResetTimer()
			d.serve(webhook.DefaultPolicy())
			receiver.Await(b.N * backlog)
			b.ReportMetric(float64(b.N*backlog)/b.Elapsed().Seconds(), "messages/s")
			b.ReportMetric(float64(d.writes.Load()), "writes")
		})
	}
}
