package unknown_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/unknown"
	"interlock/store/testdb"
)

// BenchmarkUnknownNames has 200,000 stories with ten names each, of which a few are very common and most occur once.
func BenchmarkUnknownNames(b *testing.B) {
	const stories, atOnce = 200_000, 5000
	for name, open := range map[string]func(testing.TB) testdb.DB{"embedded": testdb.Embedded, "neo4j": testdb.Neo4j} {
		b.Run(name, func(b *testing.B) {
			st, ctx := open(b).Open(b), b.Context()
			zipf := rand.NewZipf(rand.New(rand.NewPCG(1, 0)), 1.05, 20, 5_000_000)
			for from := 0; from < stories; from += atOnce {
				var records []kinds.Record
				for i := from; i < from+atOnce; i++ {
					story, names := &kinds.Story{Key: fmt.Sprint("story-", i), Title: "A title of the usual length for a story", Published: new(time.Unix(int64(i), 0).UTC())}, make([]string, 10)
					for j := range names {
						names[j] = fmt.Sprint("Firm Number", zipf.Uint64())
					}
					records = append(records, story, &kinds.StoryDoubts{Story: story.Key, UnknownNames: domain.Distinct(names)})
				}
				testdb.Put(b, st, records...)
			}
			service := unknown.New(st)
			ask := func() {
				page, err := service.Names(ctx, 2, domain.Window{First: 20, Count: true})
				require.NoError(b, err)
				_, err = service.Stories(ctx, domain.Map(page.Items, func(name unknown.Name) string { return name.Key }), 5)
				require.NoError(b, err)
			}
			before, start := liveBytes(), time.Now()
			ask()
			first, grown := time.Since(start), liveBytes()-before
			for b.Loop() {
				ask()
			}
			all, err := service.Names(ctx, 1, domain.Window{Count: true})
			require.NoError(b, err)
			b.ReportMetric(first.Seconds(), "s/first")
			b.ReportMetric(float64(grown)/1e6, "MB")
			b.ReportMetric(float64(all.Total), "names")
		})
	}
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
