package storetest

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

// Each tree is a statement that Neo4j must plan, so they are few, and each is read with one window.
func testFilterTrees(t *testing.T, f *fixture) {
	random, rounds := model.NewRandom(5, 60), 6
	if f.Profile().Name == "embedded" {
		rounds = 90
	}
	f.apply(t, random.Worded(random.Fill()))
	found := 0
	for round := range rounds {
		if round%3 == 2 && round < 10 {
			f.apply(t, random.Worded(random.Edits(f.model)))
		}
		window := domain.Window{First: []int{2, 500}[round%2], Count: true}
		for depth := range 4 {
			tree := random.CompanyTree(depth)
			found += checkFound(t, f, kinds.Companies, tree, store.CompanyFilter(&tree), window, f.model.FindCompanies(tree, domain.CompanyOrder{}))
		}
		jobs, stories, ministers := random.JobTree(round%3), random.StoryTree(), random.MinisterFilter()
		for _, people := range []domain.PersonFilter{{Job: &jobs}, {MentionedIn: &stories}} {
			found += checkFound(t, f, kinds.People, people, store.PersonFilter(&people), window, f.model.FindPeople(people))
		}
		found += checkFound(t, f, kinds.Stories, stories, store.StoryFilter(&stories), window, f.model.StoriesMentioning(stories))
		found += checkFound(t, f, kinds.Ministers, ministers, store.MinisterFilter(&ministers), window, f.model.FindMinisters(ministers))
		checkJobTree(t, f, jobs, window)
	}
	require.Greater(t, found, 3*rounds, "too few of the filters find anything")
}

// checkFound returns 1 for a filter that some nodes pass and others fail.
func checkFound[T kinds.Record](t *testing.T, f *fixture, kind *kinds.Kind, filter any, where store.Predicate, window domain.Window, want []T) int {
	t.Helper()
	all := model.RecordOrder.Sort(kinds.Records(want))
	yields(t, domain.Cut(all, window, len(all)), "%s %s", kind.Name, describe(filter))(f.Find(f.context(t), kind, where, kind.Order(), window))
	return min(1, len(all), len(f.model.Keys(kind))-len(all))
}

// checkJobTree reads the jobs that pass as a whole list, from each person, and as each company's people.
func checkJobTree(t *testing.T, f *fixture, filter domain.JobFilter, window domain.Window) {
	t.Helper()
	query, want, ctx := store.JobFilter(&filter), f.model.FindJobs(filter), f.context(t)
	yields(t, domain.Cut(kinds.Records(want), window, len(want)), "jobs %s", describe(filter))(f.Employments(ctx, query, window))

	careers := must(store.Follow[*kinds.Employment](ctx, f, query.Hop(kinds.From), f.model.IDs(domain.KindPerson)))
	require.ElementsMatch(t, want, slices.Concat(careers...), describe(filter))

	filter.Company = nil
	own := f.model.FindJobs(filter)
	require.Equal(t, own, f.jobsWhere(func(job *kinds.Employment) bool { return query.Passes(job, domain.Today(ctx)) }), describe(filter))
	staff, companies := query.Hop(kinds.To), f.model.IDs(domain.KindCompany)
	staff.To, staff.Nodes, staff.Statuses = kinds.People, true, kinds.Admitted([]domain.JobStatus{domain.StatusCurrent})
	for i, people := range must(store.Follow[kinds.Record](ctx, f, staff, companies)) {
		held := f.jobsWhere(func(job *kinds.Employment) bool {
			return job.Company == companies[i].Key && slices.Contains(own, job) && f.model.Status(job) == domain.StatusCurrent
		})
		holders := domain.Distinct(domain.Map(held, func(job *kinds.Employment) string { return job.Person }))
		require.ElementsMatch(t, holders, domain.Map(people, kinds.KeyOf), describe(filter))
	}
}

func (f *fixture) jobsWhere(keep func(*kinds.Employment) bool) []*kinds.Employment {
	return model.KeyOrder(func(job *kinds.Employment) string { return job.Key }).Sort(model.Where(f.model, kinds.Employments, keep))
}
