package similar

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

func TestListsAreThoseWithStrangersLessTheStrangers(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		random, has := rand.New(rand.NewPCG(22, 0)), map[string][]string{}
		var graph records
		var keys []string
		for i := range 120 {
			key, product, word := fmt.Sprintf("c%03d", i), fmt.Sprint("product", random.IntN(40)), fmt.Sprint("word", random.IntN(40))
			company := addCompany(&graph, key, "", product)
			company.Description, company.Headcount = word, new(1<<random.IntN(15))
			keys, has[key] = append(keys, key), []string{product, word}
		}
		strangers := func(m Match) bool {
			return has[m.Company][0] != has[m.SimilarTo][0] && has[m.Company][1] != has[m.SimilarTo][1]
		}

		// Short vectors and a great share for size bring many strangers near.
		settings := Default()
		settings.Dimension, settings.SizeShare, settings.Prominence, settings.Strangers = 32, 0.5, 0.5, true
		service := built(t, db.Open(t), graph)
		rebuildWith(t, service, settings)
		want, err := service.ToEach(t.Context(), keys, everywhere, len(keys))
		require.NoError(t, err)
		require.True(t, slices.ContainsFunc(want, func(list []Match) bool { return len(list) > 0 && strangers(list[0]) }))
		for i := range want {
			want[i] = slices.DeleteFunc(want[i], strangers)
		}

		settings.Strangers = false
		rebuildWith(t, service, settings)
		// A store searches a filter's companies in another way.
		staffed := store.CompanyFilter(&domain.CompanyFilter{Headcount: &domain.Range{Min: new(1.0)}})
		for round, first := range []int{1, 1, 3, 3, 20, 20} {
			scope := []store.Predicate{everywhere, staffed}[round%2]
			got, err := service.ToEach(t.Context(), keys, scope, first)
			require.NoError(t, err)
			for i := range keys {
				assert.Equal(t, companiesOf(want[i][:min(first, len(want[i]))]), companiesOf(got[i]), keys[i])
			}
			for from := 0; from < len(keys); from += 24 {
				accounts := keys[from : from+1+from/12]
				page, err := service.ToAny(t.Context(), accounts, nil, scope, first)
				require.NoError(t, err)
				assert.ElementsMatch(t, naiveProspects(accounts, want[from:from+len(accounts)], first), companiesOf(page))
				assert.False(t, slices.ContainsFunc(page, strangers))
			}
		}
	})
}

// naiveProspects takes the heads of whole lists, and then the best of the rest.
func naiveProspects(accounts []string, lists [][]Match, first int) []string {
	var heads, all []Match
	for _, list := range lists {
		list = slices.DeleteFunc(slices.Clone(list), func(m Match) bool { return slices.Contains(accounts, m.Company) })
		heads, all = append(heads, list[:min(1, len(list))]...), append(all, list...)
	}
	slices.SortFunc(heads, compareMatches)
	slices.SortFunc(all, compareMatches)
	page := domain.Distinct(companiesOf(append(heads, all...)))
	return page[:min(first, len(page))]
}

func TestClassicListsStrangers(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		service := built(t, db.Open(t), market())
		rebuildWith(t, service, Classic())
		assert.Len(t, similarTo(t, service, "farm00", everywhere, 500), 79)
	})
}

func TestSharedWordsAreSpelledOutAndTheRarestFirst(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		graph := market()
		addCompany(&graph, "mill", "Farming").Description = "Analytics for the Dairies"
		addCompany(&graph, "dairy", "").Description = "A dairy, for farming"
		graph = append(graph, &kinds.Company{Naming: kinds.Naming{Key: "mute", Name: "Mute"}})
		shared, err := built(t, db.Open(t), graph).SharedWords(t.Context(), [][2]string{{"mill", "dairy"}, {"dairy", "mill"}, {"mill", "mute"}, {"mill", "unknown"}})
		require.NoError(t, err)
		assert.Equal(t, [][]string{{"dairies", "farming"}, {"dairy", "farming"}, nil, nil}, shared)
	})
}
