package sqlite

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
)

const benchPeople = 20_000

// workforce makes companies, people and their jobs, in an import's batches. A few companies are hubs.
func workforce(size int) (batches []*store.Changes, rows int) {
	random := rand.New(rand.NewPCG(1, 2))
	all := &store.Changes{}
	for i, key := range numbered("company-", size/5) {
		all.Companies = append(all.Companies, &domain.Company{
			Naming: domain.Naming{Key: key, Name: fmt.Sprint("Firm ", random.Int())}, Country: []string{"NZ", "US", "DE"}[i%3],
			Headcount: new(random.IntN(5000)), Revenue: new(random.Float64()), Founded: new(1900 + random.IntN(120)),
		})
		all.TraitLinks = append(all.TraitLinks, domain.TraitLink{Company: key, Trait: domain.NewTrait(domain.KindIndustry, fmt.Sprint("industry ", i%2))})
	}
	for i, key := range numbered("person-", size) {
		all.People = append(all.People, &domain.Person{Naming: domain.Naming{Key: key, Name: "Name of " + key}})
		for range 2 + i%2 {
			company := all.Companies[int(random.Float64()*random.Float64()*random.Float64()*float64(len(all.Companies)))]
			job := &domain.Employment{Person: key, Company: company.Key, Title: fmt.Sprint("Grade ", random.Int()), Current: new(i%3 == 0)}
			job.Start = domain.PartialDate(fmt.Sprintf("%d-%02d", 1990+random.IntN(35), 1+random.IntN(12)))
			job.Key = job.DerivedKey()
			all.Employments = append(all.Employments, job)
		}
	}
	batches = []*store.Changes{{Companies: all.Companies, TraitLinks: all.TraitLinks}}
	for batch := range slices.Chunk(all.People, 20_000) {
		batches = append(batches, &store.Changes{People: batch})
	}
	for batch := range slices.Chunk(all.Employments, 20_000) {
		batches = append(batches, &store.Changes{Employments: batch})
	}
	return batches, len(all.Companies) + len(all.People) + len(all.Employments)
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
			company := []string{fmt.Sprint("company-", i%500)}
			must(s.Nodes(b.Context(), domain.IDs(domain.KindCompany, company)))
			jobs := must(s.Employments(b.Context(), domain.KindCompany, company, nil, window))
			people := domain.Map(jobs[0].Items, func(e *domain.Employment) string { return e.Person })
			must(s.Nodes(b.Context(), domain.IDs(domain.KindPerson, people)))
			var employers []string
			for _, page := range must(s.Employers(b.Context(), people, nil, window)) {
				employers = append(employers, domain.Map(page.Items, func(c *domain.Company) string { return c.Key })...)
			}
			must(s.TraitLinks(b.Context(), domain.Distinct(employers), []domain.Kind{domain.KindIndustry}))
		}
	})
	b.Run("colleagues", func(b *testing.B) {
		require.NoError(b, s.Warm(b.Context()))
		for i := 0; b.Loop(); i++ {
			must(s.Colleagues(b.Context(), []string{fmt.Sprint("person-", i%benchPeople)}, store.ColleagueQuery{Depth: 3}, domain.Window{First: 20, Count: true}))
		}
	})
	b.Run("terms", func(b *testing.B) {
		changes, words := &store.Changes{}, numbered("w", 3000)
		for i, key := range numbered("person-", benchPeople) {
			changes.Terms = append(changes.Terms, store.Terms{Node: domain.ID{Kind: domain.KindPerson, Key: key}, Terms: []string{words[i%3000], words[i%7]}})
		}
		apply(b, s, changes)
		for b.Loop() {
			must(s.MatchEntities(b.Context(), []store.TermQuery{{Groups: [][]string{words[:300]}, Limit: 100}}))
		}
	})
	b.Run("warm", func(b *testing.B) {
		for b.Loop() {
			s.follower.graph = nil
			require.NoError(b, s.Warm(b.Context()))
		}
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
