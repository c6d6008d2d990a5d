package similar

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

func TestToEach(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		service := built(t, db.Open(t), market())
		assert.Equal(t, []Match{twinOf("bank01", "bank00"), twinOf("bank01", "bank02")}, similarTo(t, service, "bank01", everywhere, 2))
		assert.Equal(t, []string{"farm23", "farm13", "farm03"}, companiesOf(similarTo(t, service, "farm33", everywhere, 3)), "the same crop, by size")

		danish := store.CompanyFilter(&domain.CompanyFilter{Countries: []string{"DK"}})
		assert.Equal(t, []string{"bank38", "bank39"}, companiesOf(similarTo(t, service, "bank00", danish, 5)))
		assert.Empty(t, similarTo(t, service, "farm00", danish, 5), "no bank has anything in common with a farm")

		assert.Empty(t, similarTo(t, service, "blank", everywhere, 10))
		all := companiesOf(similarTo(t, service, "farm00", everywhere, 500))
		assert.Len(t, all, 39)
		assert.NotContains(t, all, "blank")
	})
}

func TestToAny(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		service := built(t, db.Open(t), market())
		matches, err := service.ToAny(t.Context(), []string{"farm33", "bank01", "bank00", "bank01"}, []string{"bank02", "farm23", "unknown"}, everywhere, 3)
		require.NoError(t, err)
		assert.Equal(t, []string{"bank03", "bank04", "farm13"}, companiesOf(matches), "both industries, although every bank scores higher")
		assert.Equal(t, []string{"bank00", "bank00", "farm33"}, domain.Map(matches, func(m Match) string { return m.SimilarTo }))

		matches, err = service.ToAny(t.Context(), []string{"blank"}, nil, everywhere, 3)
		require.NoError(t, err)
		assert.Empty(t, matches)

		_, err = service.ToAny(t.Context(), []string{"bank00", "unknown"}, nil, everywhere, 3)
		assert.Equal(t, domain.CodeNotFound, domain.CodeOf(err))
	})
}

func TestToAnyIsTheBestOfTheAccountsLists(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		service := built(t, db.Open(t), market())
		accounts := []string{"bank07", "blank", "farm01", "farm02", "farm11", "farm24", "farm39"}
		lists, err := service.ToEach(t.Context(), accounts, everywhere, 500)
		require.NoError(t, err)
		all := slices.DeleteFunc(slices.Concat(lists...), func(m Match) bool { return slices.Contains(accounts, m.Company) })
		slices.SortFunc(all, compareMatches)
		all = domain.DistinctBy(all, func(m Match) string { return m.Company })

		for _, first := range []int{60, 500} {
			matches, err := service.ToAny(t.Context(), accounts, nil, everywhere, first)
			require.NoError(t, err)
			assert.Equal(t, all[:min(first, len(all))], matches)
		}
	})
}

func TestSharedTraitsPutTheRarestFirst(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		graph, wool := market(), kinds.NewTrait(domain.KindProduct, "Wool")
		for _, farm := range []string{"farm00", "farm10"} {
			graph = append(graph, wool, &kinds.TraitLink{Company: farm, Trait: wool.ID(), Former: true})
		}
		service := built(t, db.Open(t), graph)
		shared, err := service.SharedTraits(t.Context(), [][2]string{{"farm00", "farm10"}, {"farm00", "bank00"}, {"farm00", "farm01"}, {"farm00", "unknown"}})
		require.NoError(t, err)
		crop, farming := kinds.NewTrait(domain.KindProduct, "Crop0"), kinds.NewTrait(domain.KindIndustry, "Farming")
		assert.Equal(t, [][]*kinds.Trait{{crop, farming}, nil, {farming}, nil}, shared)
	})
}
