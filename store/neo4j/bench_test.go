package neo4j_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/testdb"
)

// workforce is people with two or three dated jobs each, at companies whose sizes are heavy-tailed.
func workforce(people int) []*store.Changes {
	const batchRows = 20_000
	random, companies := rand.New(rand.NewPCG(1, 1)), people/5
	var all store.Changes
	for i := range companies {
		all.Companies = append(all.Companies, &domain.Company{Naming: domain.Naming{Key: fmt.Sprint("c", i), Name: fmt.Sprint("Company ", i)}})
	}
	for i := range people {
		key := fmt.Sprint("p", i)
		all.People = append(all.People, &domain.Person{Naming: domain.Naming{Key: key, Name: fmt.Sprint("Person ", i)}, Skills: []string{fmt.Sprint("skill ", i%50)}})
		for j := range 2 + i%2 {
			year := 1990 + random.IntN(30)
			all.Employments = append(all.Employments, &domain.Employment{
				Key: fmt.Sprint(key, "-", j), Person: key, Company: fmt.Sprint("c", int(math.Pow(random.Float64(), 2.5)*float64(companies))),
				Start: domain.PartialDate(fmt.Sprint(year)), End: domain.PartialDate(fmt.Sprint(year + random.IntN(5))),
			})
		}
	}
	batches := []*store.Changes{{Companies: all.Companies}}
	for batch := range slices.Chunk(all.People, batchRows) {
		batches = append(batches, &store.Changes{People: batch})
	}
	for batch := range slices.Chunk(all.Employments, batchRows) {
		batches = append(batches, &store.Changes{Employments: batch})
	}
	return batches
}

// BenchmarkLoad compares one writer with the default number, on the throwaway server. Run it with -benchtime 1x.
func BenchmarkLoad(b *testing.B) {
	batches := workforce(20_000)
	for _, run := range []struct {
		name    string
		writers int
	}{{"warm-up", 0}, {"one writer", 1}, {"default", 0}} {
		b.Run(run.name, func(b *testing.B) {
			st := openWith(b, testdb.Neo4j(b), run.writers)
			for b.Loop() {
				for _, batch := range batches {
					load(b, st, batch)
				}
			}
			b.ReportMetric(float64(st.Deadlocks()), "deadlocks")
		})
	}
}

func BenchmarkColleagues(b *testing.B) {
	st := testdb.Bench(b)
	people, err := st.FindPeople(b.Context(), store.PersonScope{}, domain.Window{First: 20})
	require.NoError(b, err)
	for _, query := range []store.ColleagueQuery{{Depth: 2}, {Depth: 3}, {Depth: 2, Via: true}, {Depth: 2, SameTime: true, Today: 20_000}} {
		b.Run(fmt.Sprintf("depth=%d,via=%t,sameTime=%t", query.Depth, query.Via, query.SameTime), func(b *testing.B) {
			walk := func(i int) {
				_, err := st.Colleagues(b.Context(), []string{people.Items[i%len(people.Items)].Key}, query, domain.Window{First: 20, Count: true})
				require.NoError(b, err)
			}
			walk(0) // has the statement planned
			for i := 0; b.Loop(); i++ {
				walk(i)
			}
		})
	}
}
