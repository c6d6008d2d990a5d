package feed_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/edit"
	"interlock/internal/feed"
	"interlock/internal/generate"
	"interlock/internal/ingest"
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

// write is a mutation's, with the log or without: then nothing is described, stored or announced.
func write(b *testing.B, st store.Store, logged bool, inputs []kinds.Input) {
	require.NoError(b, st.Write(b.Context(), func(r store.Reader) (*store.Changes, error) {
		plan := edit.NewPlan(r, edit.Options{Caller: "key:benchmark", Unlisted: !logged})
		_, err := plan.Upsert(b.Context(), inputs[0].Kind, inputs)
		require.NoError(b, err)
		require.Empty(b, plan.Problems)
		changes, err := plan.Changes(b.Context())
		changes.Enqueue = slices.DeleteFunc(changes.Enqueue, func(work store.Work) bool { return work.TaskID == store.AnnounceReload })
		return changes, err
	}))
}

// BenchmarkWrites alternates between writes with the log and without, since a host's speed drifts.
func BenchmarkWrites(b *testing.B) {
	dir := b.TempDir()
	require.NoError(b, generate.Write(dir, generate.Options{People: 100_000, Seed: 1}))
	onEachStore(b, func(b *testing.B, st store.Store) {
		_, err := ingest.Folder(b.Context(), st, dir, ingest.Options{})
		require.NoError(b, err)
		person, company := anyKey(b, st, kinds.People), anyKey(b, st, kinds.Companies)
		for _, work := range []struct {
			name  string
			input func(fresh string) kinds.Input
		}{
			{"changed_companies", func(fresh string) kinds.Input {
				return kinds.Companies.Input(kinds.Values{"key": company(), "headcount": rand.IntN(1000), "hashtags": []string{fresh[:2]}})
			}},
			{"changed_people", func(fresh string) kinds.Input {
				return kinds.People.Input(kinds.Values{"key": person(), "phone": fresh})
			}},
			{"new_jobs", func(fresh string) kinds.Input {
				return kinds.Employments.Input(kinds.Values{"person": person(), "company": company(), "title": fresh, "start": "2020"})
			}},
			{"new_stories", func(fresh string) kinds.Input {
				return kinds.Stories.Input(kinds.Values{"key": fresh, "title": "News of " + fresh, "body": strings.Repeat("Little has happened. ", 50)})
			}},
		} {
			for _, size := range []int{1, 100} {
				b.Run(fmt.Sprintf("%s/%d", work.name, size), func(b *testing.B) {
					compareWrites(b, st, func() []kinds.Input {
						return domain.Map(make([]int, size), func(int) kinds.Input { return work.input(strconv.FormatUint(rand.Uint64(), 36)) })
					})
				})
			}
		}
	})
}

func anyKey(b *testing.B, st store.Store, kind *kinds.Kind) func() string {
	page, err := st.Find(b.Context(), kind, nil, kind.Order(), domain.Everything)
	require.NoError(b, err)
	keys := domain.Map(page.Items, kinds.KeyOf)
	return func() string { return keys[rand.IntN(len(keys))] }
}

// compareWrites draws lots for the side of each write, as a checkpoint at fixed intervals would otherwise always fall to one.
func compareWrites(b *testing.B, st store.Store, inputs func() []kinds.Input) {
	const warmUp = 200
	for i := range warmUp {
		write(b, st, i%2 == 0, inputs())
	}
	var took [2]time.Duration
	for b.Loop() {
		for _, side := range rand.Perm(2) {
			given, start := inputs(), time.Now()
			write(b, st, side == 1, given)
			took[side] += time.Since(start)
		}
	}
	b.ReportMetric(took[0].Seconds()*1000/float64(b.N), "ms-without")
	b.ReportMetric(float64(took[1])/float64(took[0]), "times")
}
