package storetest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/storetest/model"
)

// checkCalendar stores jobs of every shape once, and asks on the days around their dates.
func checkCalendar(t *testing.T, f *fixture) {
	changes := &store.Changes{Companies: companies("term")}
	for _, start := range []domain.PartialDate{"", "2020", "2030-06"} {
		for _, end := range []domain.PartialDate{"", "2030", "2030-06", "2030-06-15"} {
			for i, current := range []*bool{new(true), new(true), new(false), nil} {
				key := fmt.Sprint(start, " to ", end, " ", i)
				changes.People = append(changes.People, &domain.Person{Naming: named(key), Skills: []string{key}})
				changes.Employments = append(changes.Employments, &domain.Employment{
					Key: key, Person: key, Company: "term", Start: start, End: end, Current: current, Scheduled: i == 0,
				})
			}
		}
	}
	f.apply(t, changes)
	for _, date := range []domain.PartialDate{"2029-12-31", "2030-05-31", "2030-06-01", "2030-06-15", "2030-06-16", "2030-06-30", "2030-07-01", "2031-01-01"} {
		today := date.FirstDay()
		ctx, g, term := domain.WithToday(t.Context(), today), f.model.On(today), []string{"term"}
		for _, statuses := range statusFilters[1:] {
			jobs, err := f.Employments(ctx, domain.KindCompany, term, statuses, domain.Everything)
			require.NoError(t, err)
			require.Equal(t, g.EmploymentsOf(domain.KindCompany, "term", statuses), jobs[0].Items, "%s on %s", statuses, date)
			staff, err := f.Employees(ctx, term, statuses, domain.Everything)
			require.NoError(t, err)
			require.Equal(t, g.Employees("term", statuses), staff[0].Items, "%s on %s", statuses, date)
		}
		employed := store.PersonScope{Filter: domain.PersonFilter{Employers: term}}
		found, err := f.FindPeople(ctx, employed, domain.Everything)
		require.NoError(t, err)
		require.Equal(t, g.FindPeople(employed), found.Items, date)

		const fixedTerm = "2020 to 2030-06-15 0"
		employers, err := f.FindCompanies(ctx, store.CompanyScope{Filter: domain.CompanyFilter{EmployeeSkills: []string{fixedTerm}}}, domain.CompanyOrder{}, domain.Everything)
		require.NoError(t, err)
		require.Equal(t, date <= "2030-06-15", len(employers.Items) == 1, date)

		query, keys := store.ColleagueQuery{Depth: 1, SameTime: true, Today: today}, model.Keys(g.People)
		pages, err := f.Colleagues(ctx, keys, query, domain.Everything)
		require.NoError(t, err)
		for i, key := range keys {
			require.Equal(t, g.Colleagues(key, query), pages[i].Items, "%s on %s", key, date)
		}
	}
}
