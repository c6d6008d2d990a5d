package sqlite

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

const benchPeople = 20_000

// workforce makes companies, people and their jobs, in an import's batches. A few companies are hubs.
func workforce(size int) (batches []*store.Changes, rows int) {
	random := rand.New(rand.NewPCG(1, 2))
	var records []kinds.Record
	companies, industries := numbered("company-", size/5), []*kinds.Trait{kinds.NewTrait(domain.KindIndustry, "industry 0"), kinds.NewTrait(domain.KindIndustry, "industry 1")}
	traits := kinds.Records(industries)
	for i, key := range companies {
		records = append(records, &kinds.Company{
			Naming: kinds.Naming{Key: key, Name: fmt.Sprint("Firm ", random.Int())}, Country: []string{"NZ", "US", "DE"}[i%3],
			Headcount: new(random.IntN(5000)), Revenue: new(random.Float64()), Founded: new(1900 + random.IntN(120)),
		})
		traits = append(traits, &kinds.TraitLink{Company: key, Trait: industries[i%2].ID()})
	}
	var people, jobs []kinds.Record
	for i, key := range numbered("person-", size) {
		people = append(people, &kinds.Person{Naming: kinds.Naming{Key: key, Name: "Name of " + key}})
		for range 2 + i%2 {
			company := companies[int(random.Float64()*random.Float64()*random.Float64()*float64(len(companies)))]
			job := &kinds.Employment{Person: key, Company: company, Title: fmt.Sprint("Grade ", random.Int())}
			job.Start, job.Current = domain.PartialDate(fmt.Sprintf("%d-%02d", 1990+random.IntN(35), 1+random.IntN(12))), new(i%3 == 0)
			job.Key = kinds.DerivedKey(job)
			jobs = append(jobs, job)
		}
	}
	batches = []*store.Changes{creating(append(records, traits...))}
	for _, table := range [][]kinds.Record{people, jobs} {
		for batch := range slices.Chunk(table, 20_000) {
			batches = append(batches, creating(batch))
		}
	}
	return batches, len(companies) + len(people) + len(jobs)
}

func creating(records []kinds.Record) *store.Changes {
	return &store.Changes{Records: domain.Map(records, func(record kinds.Record) store.Change {
		return store.Change{Kind: kinds.Of(record), Key: kinds.KeyOf(record), After: record}
	})}
}

func loaded(t testing.TB, batches []*store.Changes) *Store {
	s := openAt(t, newPath(t))
	for _, batch := range batches {
		require.NoError(t, s.Load(t.Context(), func(store.Reader) (*store.Changes, error) { return batch, nil }))
	}
	return s
}

func BenchmarkLoad(b *testing.B) {
	batches, rows := workforce(benchPeople)
	for b.Loop() {
		require.NoError(b, loaded(b, batches).Close())
	}
	b.ReportMetric(float64(rows*b.N)/b.Elapsed().Seconds(), "rows/s")
}

func BenchmarkRead(b *testing.B) {
	batches, _ := workforce(benchPeople)
	s, window := loaded(b, batches), domain.Window{First: 20}
	b.Run("nested", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			company := domain.IDs(domain.KindCompany, []string{fmt.Sprint("company-", i%500)})
			must(s.Nodes(b.Context(), company))
			jobs := must(s.Links(b.Context(), store.Hop{Link: kinds.Employments, At: kinds.To}, company, window))
			people := domain.Map(jobs[0].Items, kinds.Employments.From.Node)
			must(s.Nodes(b.Context(), people))
			var employers []domain.ID
			for _, page := range must(s.Links(b.Context(), store.Hop{Link: kinds.Employments, Nodes: true}, people, window)) {
				employers = append(employers, domain.Map(kinds.As[*kinds.Company](page.Items), (*kinds.Company).ID)...)
			}
			must(s.Links(b.Context(), store.TraitsOf(kinds.Industries, false), domain.Distinct(employers), domain.Everything))
		}
	})
	b.Run("colleagues", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			must(s.Colleagues(b.Context(), []string{fmt.Sprint("person-", i%benchPeople)}, store.ColleagueQuery{Depth: 3}, domain.Window{First: 20, Count: true}))
		}
	})
	b.Run("terms", func(b *testing.B) {
		changes, words := &edits{}, numbered("w", 3000)
		for i, key := range numbered("person-", benchPeople) {
			changes.Terms = append(changes.Terms, store.Terms{Node: domain.ID{Kind: domain.KindPerson, Key: key}, Terms: []string{words[i%3000], words[i%7]}})
		}
		apply(b, s, changes)
		for b.Loop() {
			must(s.MatchEntities(b.Context(), []store.TermQuery{{Groups: [][]string{words[:300]}, Limit: 100}}))
		}
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
