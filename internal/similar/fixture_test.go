package similar

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

var everywhere store.Predicate

type records = []kinds.Record

// addCompany puts a company with an industry, unless that is empty, and products.
func addCompany(to *records, key, industry string, products ...string) *kinds.Company {
	company := &kinds.Company{Naming: kinds.Naming{Key: key, Name: key}}
	*to = append(*to, company)
	traits := domain.Map(products, func(name string) *kinds.Trait { return kinds.NewTrait(domain.KindProduct, name) })
	if industry != "" {
		traits = append(traits, kinds.NewTrait(domain.KindIndustry, industry))
	}
	for _, trait := range traits {
		*to = append(*to, trait, &kinds.TraitLink{Company: key, Trait: trait.ID()})
	}
	return company
}

// market is 40 banks that are all alike, 40 farms of various sizes, and one company of which only the size is known.
// Farms with the same last digit grow the same crop. Two banks are Danish.
func market() (graph records) {
	for i := range 40 {
		if bank := addCompany(&graph, fmt.Sprintf("bank%02d", i), "Banking", "Loans"); i >= 38 {
			bank.Country = "DK"
		}
		addCompany(&graph, fmt.Sprintf("farm%02d", i), "Farming", fmt.Sprint("Crop", i%10)).Headcount = new(1 + i*i*i)
	}
	addCompany(&graph, "blank", "").Headcount = new(10)
	return graph
}

func built(t *testing.T, st store.Store, graph records) *Service {
	testdb.Put(t, st, graph...)
	service := New(st)
	require.NoError(t, service.Rebuild(t.Context()))
	return service
}

func similarTo(t *testing.T, service *Service, company string, scope store.Predicate, first int) []Match {
	lists, err := service.ToEach(t.Context(), []string{company}, scope, first)
	require.NoError(t, err)
	return lists[0]
}

func twinOf(company, twin string) Match { return Match{Company: twin, SimilarTo: company, Score: 1} }

func companiesOf(matches []Match) []string {
	return domain.Map(matches, func(match Match) string { return match.Company })
}

func rebuildIsQueued(t *testing.T, st store.TaskReader) bool {
	tasks, err := st.DueTasks(t.Context(), store.TaskRebuildVectors, time.Now().Add(time.Second), 1)
	require.NoError(t, err)
	return len(tasks) > 0
}

func rebuildWith(t *testing.T, service *Service, settings Settings) {
	require.NoError(t, service.Apply(t.Context(), settings))
	require.NoError(t, service.Rebuild(t.Context()))
}
