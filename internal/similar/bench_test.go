package similar

import (
	"context"
	"math/rand/v2"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/nearest"
	"interlock/store/testdb"
)

// recomputed gives the vectors that the store holds, for an exact search beside it, and a sample of their companies.
func recomputed(b *testing.B, service *Service) (*nearest.Index, []string) {
	m, err := service.learn(b.Context())
	require.NoError(b, err)
	vectors, err := m.vectors(b.Context())
	require.NoError(b, err)
	sample := slices.Clone(m.corpus.Items)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(sample), func(i, j int) { sample[i], sample[j] = sample[j], sample[i] })
	return nearest.New(vectors), sample
}

func keysIn(b *testing.B, st store.Finder, scope store.Predicate) []string {
	page, err := st.Find(b.Context(), kinds.Companies, scope, kinds.Order{}, domain.Everything)
	require.NoError(b, err)
	return append([]string{}, domain.Map(page.Items, kinds.KeyOf)...)
}

// searchRecall is the share of the ten nearest that are as good as exact search's tenth, strangers aside.
func searchRecall(b *testing.B, st store.Store, index *nearest.Index, companies []string, scope store.Predicate) float64 {
	exact, err := index.Search(b.Context(), nearest.Query{To: index.Vectors(companies), Among: keysIn(b, st, scope), First: widestList, Exact: true})
	require.NoError(b, err)
	r, _, err := New(st).currentRecipe(b.Context())
	require.NoError(b, err)
	all := &search{sieve: newSieve(st, r), accounts: index.Vectors(companies), lists: exact}
	require.NoError(b, all.dropStrangers(b.Context()))
	var good, wanted float64
	for i, want := range exact {
		want = want[:min(10, len(want))]
		found, err := New(st).ToEach(b.Context(), companies[i:i+1], scope, 10)
		require.NoError(b, err)
		wanted += float64(len(want))
		for _, match := range found[0] {
			if match.Score >= want[len(want)-1].Score {
				good++
			}
		}
	}
	return good / wanted
}

func BenchmarkSearch(b *testing.B) {
	st := testdb.Bench(b)
	service := New(st)
	index, sample := recomputed(b, service)
	industries, err := st.Facets(b.Context(), everywhere, kinds.Industries, 20)
	require.NoError(b, err)
	for _, test := range []struct {
		name   string
		filter domain.CompanyFilter
	}{
		{"all", domain.CompanyFilter{}},
		{"country", domain.CompanyFilter{Countries: []string{"US"}}},
		{"headcount", domain.CompanyFilter{Headcount: &domain.Range{Min: new(1000.0)}}},
		{"industry", domain.CompanyFilter{Industries: []string{industries[len(industries)-1].Trait.Key}}},
	} {
		b.Run(test.name, func(b *testing.B) {
			scope := store.CompanyFilter(&test.filter)
			recall := searchRecall(b, st, index, sample[:min(100, len(sample))], scope)
			for i := 0; b.Loop(); i++ {
				_, err := service.ToEach(b.Context(), []string{sample[i%len(sample)]}, scope, 10)
				require.NoError(b, err)
			}
			b.ReportMetric(recall, "recall")
		})
	}
	b.Run("whitespace", func(b *testing.B) {
		accounts, exclude := sample[:min(1000, len(sample)/10)], sample[:min(100_000, len(sample)/2)]
		for b.Loop() {
			matches, err := service.ToAny(b.Context(), accounts, exclude, everywhere, 100)
			require.NoError(b, err)
			require.Len(b, matches, 100)
		}
	})
}

// BenchmarkRebuild stores the vectors that the store had, as they depend only on the graph.
func BenchmarkRebuild(b *testing.B) {
	service := New(testdb.Bench(b))
	debug.FreeOSMemory()
	ctx, stop := context.WithCancel(b.Context())
	defer stop()
	peak := make(chan uint64, 1)
	go func() { peak <- peakMemory(ctx) }()
	for b.Loop() {
		require.NoError(b, service.Rebuild(ctx))
	}
	stop()
	b.ReportMetric(float64(<-peak)/1e6, "peak-MB")
}

// peakMemory watches how much Go holds of the system's memory.
func peakMemory(ctx context.Context) (peak uint64) {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	for ; ctx.Err() == nil; time.Sleep(10 * time.Millisecond) {
		metrics.Read(samples)
		peak = max(peak, samples[0].Value.Uint64()-samples[1].Value.Uint64())
	}
	return peak
}
