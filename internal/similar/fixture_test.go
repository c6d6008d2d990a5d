package similar

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
)

var everywhere store.CompanyScope

// addCompany puts a company with an industry, unless that is empty, and products.
func addCompany(changes *store.Changes, key, industry string, products ...string) *domain.Company {
	company := &domain.Company{Naming: domain.Naming{Key: key, Name: key}}
	changes.Companies = append(changes.Companies, company)
	traits := domain.Map(products, func(name string) domain.Trait { return domain.NewTrait(domain.KindProduct, name) })
	if industry != "" {
		traits = append(traits, domain.NewTrait(domain.KindIndustry, industry))
	}
	for _, trait := range traits {
		changes.TraitLinks = append(changes.TraitLinks, domain.TraitLink{Company: key, Trait: trait})
	}
	return company
}

// market is 40 banks that are all alike, 40 farms of various sizes, and one company of which only the size is known.
// Farms with the same last digit grow the same crop. Two banks are Danish.
func market() *store.Changes {
	changes := &store.Changes{}
	for i := range 40 {
		if bank := addCompany(changes, fmt.Sprintf("bank%02d", i), "Banking", "Loans"); i >= 38 {
			bank.Country = "DK"
		}
		addCompany(changes, fmt.Sprintf("farm%02d", i), "Farming", fmt.Sprint("Crop", i%10)).Headcount = new(1 + i*i*i)
	}
	addCompany(changes, "blank", "").Headcount = new(10)
	return changes
}

func built(t *testing.T, st store.Store, changes *store.Changes) *Service {
	require.NoError(t, store.Apply(t.Context(), st, changes))
	service := New(st)
	require.NoError(t, service.Rebuild(t.Context()))
	return service
}

func similarTo(t *testing.T, service *Service, company string, scope store.CompanyScope, first int) []Match {
	lists, err := service.ToEach(t.Context(), []string{company}, scope, first)
	require.NoError(t, err)
	return lists[0]
}

func companiesOf(matches []Match) []string {
	return domain.Map(matches, func(match Match) string { return match.Company })
}

func rebuildIsQueued(t *testing.T, st store.Store) bool {
	jobs, err := st.DueTasks(t.Context(), store.TaskRebuildVectors, time.Now().Add(time.Second), 1)
	require.NoError(t, err)
	return len(jobs) > 0
}
