package similar

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/testdb"
)

// addTo puts a company of a dataset, with one hashtag for each name.
func addTo(graph *records, dataset int, key string, hashtags ...string) *kinds.Company {
	company := addCompany(graph, key, "")
	company.Provenance = fmt.Sprint(dataset, ".")
	for _, name := range hashtags {
		trait := kinds.NewTrait(domain.KindHashtag, name)
		*graph = append(*graph, trait, &kinds.TraitLink{Company: key, Trait: trait.ID()})
	}
	return company
}

func TestTraitsThatAreSpelledAlikeAreOneFeature(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		graph := market()
		addCompany(&graph, "shop", "E-Commerce")
		addTo(&graph, 1, "stall", "ecommerce")
		service := built(t, db.Open(t), graph)
		assert.Equal(t, []Match{twinOf("shop", "stall")}, similarTo(t, service, "shop", everywhere, 5))
		shared, err := service.SharedTraits(t.Context(), [][2]string{{"stall", "shop"}})
		require.NoError(t, err)
		assert.Equal(t, [][]*kinds.Trait{{kinds.NewTrait(domain.KindHashtag, "ecommerce")}}, shared)
	})
}

func TestATraitThatMarksADatasetDecidesNothing(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		var graph records
		for i := range 60 {
			addTo(&graph, 1, fmt.Sprint("crm", i), "CRM import", fmt.Sprint("trade", i))
			addTo(&graph, 2, fmt.Sprint("register", i), "Listed", fmt.Sprint("trade", i))
		}
		service := built(t, db.Open(t), graph)
		assert.Equal(t, []Match{twinOf("crm7", "register7")}, similarTo(t, service, "crm7", everywhere, 5))

		require.NoError(t, service.Update(t.Context(), []string{"crm7"}))
		assert.Equal(t, []Match{twinOf("crm7", "register7")}, similarTo(t, service, "crm7", everywhere, 5))
		assert.False(t, rebuildIsQueued(t, db.Open(t)), "a marker is no new trait")
	})
}

func TestADatasetOfBanksKeepsItsBanking(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		var graph records
		for i := range 20 {
			addTo(&graph, 1, fmt.Sprint("bank", i), "Banking")
			addTo(&graph, 2, fmt.Sprint("farm", i), fmt.Sprint("crop", i/2))
		}
		assert.Len(t, similarTo(t, built(t, db.Open(t), graph), "bank0", everywhere, 50), 19, "no other dataset has a bank")
		addTo(&graph, 2, "lender", "banking")
		assert.Len(t, similarTo(t, built(t, db.Open(t), graph), "lender", everywhere, 50), 20)
	})
}

func TestProminenceFollowsJobsWithoutARebuild(t *testing.T) {
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		graph := market()
		addCompany(&graph, "giant", "Banking", "Loans").Headcount = new(50_000)
		service := built(t, db.Open(t), graph)
		assert.Equal(t, "bank00", similarTo(t, service, "giant", everywhere, 1)[0].Company)

		graph = records{&kinds.Person{Naming: kinds.Naming{Key: "pat", Name: "Pat"}}}
		var hirers []string
		for i := 30; i < 40; i++ {
			hirers = append(hirers, fmt.Sprint("bank", i))
			graph = append(graph, &kinds.Employment{Key: fmt.Sprint(i), Person: "pat", Company: fmt.Sprint("bank", i)})
		}
		testdb.Put(t, service.store, graph...)
		require.NoError(t, service.Reweigh(t.Context(), hirers))
		assert.Equal(t, hirers, companiesOf(similarTo(t, service, "giant", everywhere, 10)))
		assert.False(t, rebuildIsQueued(t, db.Open(t)))
	})
}
