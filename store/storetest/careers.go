package storetest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

// checkCareers compares the ties that careers show, since a store may leave out jobs that make none.
func checkCareers(t *testing.T, f *fixture, filter domain.JobFilter, sameTime bool, at []string) {
	t.Helper()
	type tie struct{ person, company, other string }
	want, got, asked := map[tie]bool{}, map[tie]bool{}, domain.SetOf(at)
	for _, pair := range f.model.Interlocks(model.InterlockQuery{SameTime: sameTime, MaxOverlap: 1, Filter: filter}) {
		for _, person := range pair.People {
			if at == nil || asked[pair.Company] || asked[pair.Other] {
				want[tie{person, pair.Company, pair.Other}] = true
			}
		}
	}
	careers := must(f.Careers(f.context(t), store.CareerQuery{Jobs: store.JobFilter(&filter), At: at, SameTime: sameTime, Keys: true}))
	require.Len(t, domain.Distinct(careers.People), careers.Len())
	for i, person := range careers.People {
		for _, a := range careers.Of(i) {
			for _, b := range careers.Of(i) {
				found := tie{person, careers.Companies[a.Company], careers.Companies[b.Company]}
				if _, overlap := a.Span.Overlap(b.Span); overlap && found.company < found.other && (at == nil || asked[found.company] || asked[found.other]) {
					got[found] = true
				}
			}
		}
	}
	require.Equal(t, want, got, "%s, same time: %t, at %q", describe(filter), sameTime, at)
}

func checkStaff(t *testing.T, f *fixture, filter domain.JobFilter) {
	t.Helper()
	filter.Company = nil
	staff := map[string][]string{}
	for _, job := range f.model.FindJobs(filter) {
		staff[job.Company] = append(staff[job.Company], job.Person)
	}
	keys := slices.Concat(f.model.Keys(kinds.Companies), []string{"nowhere"}, model.AwkwardKeys[:2])
	want := domain.Map(keys, func(key string) int { return len(domain.Distinct(staff[key])) })
	require.Equal(t, want, must(f.Staff(f.context(t), keys, store.JobFilter(&filter).JobTest)), describe(filter))
}

func testCareers(t *testing.T, f *fixture) {
	checkCareers(t, f, domain.JobFilter{}, true, nil)
	random := model.NewRandom(5, 40)
	f.put(t, random.Boards().Records())
	filters := []domain.JobFilter{{}, random.JobTree(0), {Seniorities: []domain.Seniority{"CHIEF"}}, {Company: &domain.CompanyFilter{Countries: []string{"GB", "US"}}}}
	for i, filter := range filters {
		checkCareers(t, f, filter, i%2 == 0, nil)
		checkCareers(t, f, filter, i%2 == 1, []string{"acme", "nowhere", "😀", "acme"})
		checkStaff(t, f, filter)
	}
}

// testCareersByCalendar gives a job of every shape a second one beside it, and asks on the days around their dates.
func testCareersByCalendar(t *testing.T, f *fixture) {
	all := companies("one", "other")
	for name, stint := range everyStint {
		for i, beside := range []kinds.Stint{{Current: new(true)}, {Start: "2029", End: "2030-05-31"}, {Start: "2030-06-16"}, {}} {
			key := fmt.Sprint(name, " beside ", i)
			all = append(all, &kinds.Person{Naming: named(key)},
				&kinds.Employment{Key: key, Person: key, Company: "one", Stint: stint}, &kinds.Employment{Key: key + " too", Person: key, Company: "other", Stint: beside})
		}
	}
	f.put(t, all)
	for _, date := range []domain.PartialDate{"2029-12-31", "2030-05-31", "2030-06-15", "2030-06-16", "2031-01-01"} {
		checkCareers(t, &fixture{Store: f.Store, model: f.model.On(date.FirstDay()), today: date.FirstDay()}, domain.JobFilter{}, true, nil)
	}
}
