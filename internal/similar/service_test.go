package similar

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/testdb"
)

func change(t *testing.T, service *Service, put records, companies ...string) {
	testdb.Put(t, service.store, put...)
	require.NoError(t, service.Update(t.Context(), companies))
}

func TestUpdateUsesTheStoredModel(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		st := db.Open(t)
		before := similarTo(t, built(t, st, market()), "farm33", everywhere, 3)

		service, graph := New(db.Open(t)), records{}
		addCompany(&graph, "twin", "Farming", "Crop3", "Something of its own").Headcount = new(1 + 33*33*33)
		testdb.Remove(t, st, &kinds.Company{Naming: kinds.Naming{Key: "farm13"}},
			&kinds.TraitLink{Company: "farm03", Trait: kinds.NewTrait(domain.KindIndustry, "Farming").ID()},
			&kinds.TraitLink{Company: "farm03", Trait: kinds.NewTrait(domain.KindProduct, "Crop3").ID()})
		change(t, service, graph, "twin", "farm13", "farm03")

		after := similarTo(t, New(st), "farm33", everywhere, 500)
		assert.Equal(t, []Match{twinOf("farm33", "twin"), before[0]}, after[:2])
		assert.NotContains(t, companiesOf(after), "farm13")
		assert.NotContains(t, companiesOf(after), "farm03")
		assert.False(t, rebuildIsQueued(t, st))

		require.NoError(t, service.Update(t.Context(), []string{"bank00"}))
		assert.True(t, rebuildIsQueued(t, st), "a twentieth has changed")
	})
}

func TestFirstUpdateQueuesARebuild(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		service := New(db.Open(t))
		change(t, service, market(), "bank00")
		assert.Empty(t, similarTo(t, service, "bank00", everywhere, 10))
		assert.True(t, rebuildIsQueued(t, db.Open(t)))
	})
}

func TestNewlySharedTraitQueuesARebuild(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		graph := market()
		addCompany(&graph, "mine1", "Mining")
		service := built(t, db.Open(t), graph)

		graph = nil
		addCompany(&graph, "mine2", "Mining")
		change(t, service, graph, "mine2")
		require.True(t, rebuildIsQueued(t, db.Open(t)))
		require.NoError(t, service.Rebuild(t.Context()))
		assert.Equal(t, []Match{twinOf("mine2", "mine1")}, similarTo(t, service, "mine2", everywhere, 1))
	})
}

func TestVectorsDependOnNeitherStoreNorRowOrderNorCompetitors(t *testing.T) {
	var want []Match
	for _, altered := range []bool{false, true} {
		testdb.Each(t, func(t *testing.T, db testdb.DB) {
			graph := market()
			if altered {
				slices.Reverse(graph)
				graph = append(graph, &kinds.Competition{Company: "farm07", Competitor: "bank00"})
			}
			got := similarTo(t, built(t, db.Open(t), graph), "farm07", everywhere, 500)
			if want == nil {
				want = got
			}
			require.NotEmpty(t, got)
			assert.Equal(t, want, got)
		})
	}
}

func TestSettingsTakeEffectWithTheNextGeneration(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		service := built(t, db.Open(t), market())
		before := similarTo(t, service, "farm33", everywhere, 3)
		settings := Classic()
		settings.Dimension = 64
		require.NoError(t, service.Apply(t.Context(), settings))
		assert.True(t, rebuildIsQueued(t, db.Open(t)))

		require.NoError(t, service.Update(t.Context(), []string{"farm33"}))
		assert.Equal(t, before, similarTo(t, service, "farm33", everywhere, 3))
		require.NoError(t, service.Rebuild(t.Context()))
		assert.Equal(t, []Match{twinOf("farm33", "farm03")}, similarTo(t, service, "farm33", everywhere, 1), "size no longer counts")
	})
}

func TestEmptyGraphRebuilds(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		assert.Empty(t, similarTo(t, built(t, db.Open(t), nil), "unknown", everywhere, 10))
	})
}
