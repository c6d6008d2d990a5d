package storetest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// everyStint yields one of each shape, with a name.
func everyStint(yield func(string, kinds.Stint) bool) {
	for _, start := range []domain.PartialDate{"", "2020", "2030-06"} {
		for _, end := range []domain.PartialDate{"", "2030", "2030-06", "2030-06-15"} {
			for i, current := range []*bool{new(true), new(true), new(false), nil} {
				if !yield(fmt.Sprint(start, " to ", end, " ", i), kinds.Stint{Start: start, End: end, Current: current, Scheduled: i == 0}) {
					return
				}
			}
		}
	}
}

// testCalendar stores jobs of every shape once, and asks on the days around their dates.
func testCalendar(t *testing.T, f *fixture) {
	staff := companies("term")
	for key, stint := range everyStint {
		staff = append(staff, &kinds.Person{Naming: named(key), Skills: []string{key}}, &kinds.Employment{Key: key, Person: key, Company: "term", Stint: stint})
	}
	f.put(t, staff)
	for _, date := range []domain.PartialDate{"2029-12-31", "2030-05-31", "2030-06-01", "2030-06-15", "2030-06-16", "2030-06-30", "2030-07-01", "2031-01-01"} {
		f := &fixture{Store: f.Store, model: f.model.On(date.FirstDay()), today: date.FirstDay()}
		checkEmployments(t, f)
		checkJobsAsOf(t, f)
		employed := domain.PersonFilter{Employers: []string{"term"}}
		checkFind(t, f, kinds.People, date, store.PersonFilter(&employed), f.model.FindPeople(employed))
		fixedTerm := scope{Filter: domain.CompanyFilter{EmployeeSkills: []string{"2020 to 2030-06-15 0"}}}
		require.Equal(t, date <= "2030-06-15", len(checkCompanies(t, f, fixedTerm, domain.CompanyOrder{})) == 1, date)

		query, keys := store.ColleagueQuery{Depth: 1, SameTime: true, Today: f.today}, f.model.Keys(kinds.People)
		found := must(f.Colleagues(f.context(t), keys, query, domain.Everything))
		for i, key := range keys {
			require.Equal(t, f.model.Colleagues(key, query), found[i].Items, "%s on %s", key, date)
		}
		for _, status := range []domain.JobStatus{domain.StatusCurrent, domain.StatusUnknown, domain.StatusFormer} {
			query := store.ColleagueQuery{Depth: 1, Jobs: domain.JobFilter{Status: []domain.JobStatus{status}}}
			holder := f.model.FindJobs(query.Jobs)[0].Person
			require.Equal(t, f.model.Colleagues(holder, query), must(f.Colleagues(f.context(t), []string{holder}, query, domain.Everything))[0].Items, "%s on %s", status, date)
		}
	}
}
