package feed_test

import (
	"context"
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/internal/feed"
	"interlock/store"
	"interlock/store/testdb"
)

const companies = 1000

func onEachStore(b *testing.B, run func(*testing.B, store.Store)) {
	b.Run("embedded", func(b *testing.B) { run(b, testdb.Embedded(b).Open(b)) })
	b.Run("neo4j", func(b *testing.B) { run(b, testdb.Neo4j(b).Open(b)) })
}

// move changes the city of so many companies, to one that none has had.
func move(b *testing.B, editor *edit.Editor, some int) {
	inputs := make([]kinds.Input, some)
	for i := range inputs {
		key := strconv.Itoa(i)
		inputs[i] = kinds.Companies.Input(kinds.Values{"key": key, "name": "Company " + key, "city": time.Now().String()})
	}
	_, err := editor.Upsert(b.Context(), kinds.Companies, inputs, edit.Manner{})
	require.NoError(b, err)
}

// BenchmarkPages reads a log in which each company's history grows with the whole.
func BenchmarkPages(b *testing.B) {
	onEachStore(b, func(b *testing.B, st store.Store) {
		editor, logged := edit.New(st, domain.DefaultLimits(), func() {}), 0
		for _, entries := range []int{50_000, 500_000} {
			for ; logged < entries; logged += companies {
				move(b, editor, companies)
			}
			company := func(i int) []domain.ID { return domain.IDs(domain.KindCompany, []string{strconv.Itoa(i % companies)}) }
			measure := func(name string, page func(i int) (int, error)) {
				b.Run(fmt.Sprintf("%s/%d", name, entries), func(b *testing.B) {
					for i := range companies {
						_, _ = page(i) // Neo4j's compiler needs it, and the loop below checks it
					}
					for i := 0; b.Loop(); i++ {
						changes, err := page(i)
						require.NoError(b, err)
						require.Equal(b, 20, changes)
					}
				})
			}
			measure("history", func(i int) (int, error) {
				pages, err := feed.History(b.Context(), st, company(i), nil, 20)
				if err != nil {
					return 0, err
				}
				return len(pages[0].Items), nil
			})
			filtered := func(filter feed.Filter) (int, error) {
				page, err := feed.Read(b.Context(), st, filter, nil, 20)
				return len(page.Changes), err
			}
			measure("about", func(i int) (int, error) { return filtered(feed.Filter{About: company(i)}) })
			measure("kinds", func(int) (int, error) { return filtered(feed.Filter{Kinds: []feed.Kind{feed.Updated}}) })
		}
	})
}

// unlogged drops the entries of each write.
type unlogged struct{ store.Writer }

func (u unlogged) Write(ctx context.Context, plan store.Plan) error {
	return u.Writer.Write(ctx, func(r store.Reader) (*store.Changes, error) {
		changes, err := plan(r)
		if changes != nil {
			changes.Log = store.LogChanges{}
		}
		return changes, err
	})
}

// BenchmarkStoringEntries alternates between writes with and without them, since a host's speed drifts.
func BenchmarkStoringEntries(b *testing.B) {
	onEachStore(b, func(b *testing.B, st store.Store) {
		editors := []*edit.Editor{edit.New(unlogged{st}, domain.DefaultLimits(), func() {}), edit.New(st, domain.DefaultLimits(), func() {})}
		for _, inputs := range []int{1, 100} {
			b.Run(strconv.Itoa(inputs), func(b *testing.B) {
				var took [2]time.Duration
				for b.Loop() {
					for i, editor := range editors {
						start := time.Now()
						move(b, editor, inputs)
						took[i] += time.Since(start)
					}
				}
				b.ReportMetric(float64(took[1])/float64(took[0]), "times")
			})
		}
	})
}
