package storetest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

var byJobs = []*kinds.Kind{kinds.Employments}

func checkPath(t *testing.T, f *fixture, from, to domain.ID, through []*kinds.Kind, maxHops int) []store.Step {
	t.Helper()
	return slices.Concat(checkPathQuery(t, f, from, to, store.PathQuery{Through: through, MaxHops: maxHops, First: 1})...)
}

func checkPathQuery(t *testing.T, f *fixture, from, to domain.ID, query store.PathQuery) [][]store.Step {
	t.Helper()
	ctx, shown := f.context(t), query
	paths := must(f.Paths(ctx, from, to, query))
	shown.Through = nil
	require.NoError(t, f.model.On(domain.Today(ctx)).CheckPaths(from, to, query, paths), "from %q to %q through %d kinds of link, %s", from, to, len(query.Through), describe(shown))
	if len(paths) == 0 {
		require.Nil(t, paths)
	}
	return paths
}

// checkPaths tries random ends, and each path that it finds again with just enough hops and one too few.
func checkPaths(t *testing.T, f *fixture, random *model.Random, count int) {
	t.Helper()
	nodes := append(f.model.IDs(domain.KindStory), append(f.model.Entities(), personID(unknown))...)
	companyIDs := f.model.IDs(domain.KindCompany)
	for i := range count {
		ends, through := nodes, model.PathKinds
		if i%2 == 1 {
			first := random.IntN(len(through))
			ends, through = companyIDs, through[first:min(first+1+random.IntN(2), len(through))]
		}
		from, to := model.Pick(random, ends), model.Pick(random, ends)
		if from == to {
			continue
		}
		if hops := len(checkPath(t, f, from, to, through, 24)); hops > 1 && i%3 == 0 {
			checkPath(t, f, to, from, through, hops)
			checkPath(t, f, from, to, through, hops-1)
		}
	}
}

// checkPathsThroughStories goes from some stories to an entity that each mentions, and on to another story.
func checkPathsThroughStories(t *testing.T, f *fixture, filters []domain.StoryFilter) {
	t.Helper()
	cited := model.Where(f.model, kinds.StoryLinks, (*kinds.StoryLink).Cited)
	require.NotEmpty(t, cited)
	stories := f.model.IDs(domain.KindStory)
	for i, filter := range append(filters, domain.StoryFilter{}) {
		query := store.PathQuery{Through: model.PathKinds, MaxHops: 8, First: 1, Stories: filter}
		for j, link := range cited[:min(3, len(cited))] {
			checkPathQuery(t, f, storyID(link.Story), link.Entity, query)
			if other := stories[(3*i+j)%len(stories)]; other.Key != link.Story {
				checkPathQuery(t, f, other, storyID(link.Story), query)
			}
		}
	}
}

// checkFilteredPaths asks for several chains under each filter, between the ends of a job that passes and of another.
func checkFilteredPaths(t *testing.T, f *fixture, random *model.Random, filters []domain.JobFilter) {
	t.Helper()
	for i, filter := range filters {
		jobs := append(f.model.FindJobs(filter), kinds.As[*kinds.Employment](f.model.Records(kinds.Employments))[0])
		query := store.PathQuery{Through: model.PathKinds, MaxHops: 5, First: 3, Jobs: filter, SameTime: i%2 == 1}
		checkPathQuery(t, f, personID(jobs[0].Person), companyID(jobs[0].Company), query)
		query.Avoid = []domain.ID{model.Pick(random, f.model.Entities()), companyID(unknown)}
		checkPathQuery(t, f, personID(model.Pick(random, jobs).Person), companyID(model.Pick(random, jobs).Company), query)
	}
}

// In these graphs the shortest walk often passes a company twice. Neo4j runs a statement for each level, and so gets fewer of them.
func testSeveralPaths(t *testing.T, f *fixture) {
	seeds := map[string]uint64{"embedded": 20, "neo4j": 2}[f.Profile().Name]
	for seed := range seeds {
		random := model.NewRandom(seed, 16+int(seed))
		f.apply(t, model.Edits{Remove: f.model.Records(kinds.Companies, kinds.People, kinds.Ministers, kinds.Stories)})
		f.put(t, random.ShortTerms().Records())
		nodes := f.model.Entities()
		for i := range 24 {
			query := store.PathQuery{Through: byJobs, MaxHops: 24, First: 1 + random.IntN(10), SameTime: i%4 > 0}
			if i%3 == 0 {
				query.Through, query.MaxHops, query.Avoid = model.PathKinds, 8, []domain.ID{model.Pick(random, nodes), model.Pick(random, nodes)}
			} else if !query.SameTime {
				query.MaxHops = 10
			}
			if from, to := model.Pick(random, nodes), model.Pick(random, nodes); from != to {
				checkPathQuery(t, f, from, to, query)
			}
		}
	}
}

// The answers are spelled out here, so that they check the model too.
func testPathRules(t *testing.T, f *fixture) {
	term := func(person, company string, start, end domain.PartialDate) records {
		return slices.Concat(people(person), companies(company),
			records{&kinds.Employment{Key: person + company + string(start), Person: person, Company: company, Stint: kinds.Stint{Start: start, End: end}}})
	}
	ways := func(from, to string, query store.PathQuery) []string {
		t.Helper()
		query.Through, query.MaxHops = model.PathKinds, 24
		return domain.Map(checkPathQuery(t, f, personID(from), personID(to), query), func(path []store.Step) string {
			return strings.Join(domain.Map(path[1:], func(step store.Step) string { return step.From.Key }), " ")
		})
	}
	sameTime := store.PathQuery{First: 10, SameTime: true}

	f.put(t, term("early", "acme", "2000", "2004"), term("long", "acme", "2003", "2011"), term("late", "acme", "2010", "2014"), term("undated", "acme", "", ""))
	require.Equal(t, []string{"acme"}, ways("early", "late", store.PathQuery{First: 10}))
	require.Equal(t, []string{"acme"}, ways("early", "long", sameTime))
	require.Empty(t, ways("early", "late", sameTime), "the only way passes acme twice")
	require.Empty(t, ways("early", "undated", sameTime))

	f.put(t, term("long", "bolt", "2000", "2001"), term("aide", "bolt", "2001", "2002"), term("aide", "cog", "2020", "2020"), term("late", "cog", "2020", "2021"))
	require.Equal(t, []string{"acme long bolt aide cog"}, ways("early", "late", sameTime))
	require.Empty(t, ways("early", "late", store.PathQuery{First: 1, SameTime: true, Avoid: []domain.ID{personID("aide")}}))

	both := []string{"early", "late"}
	f.put(t, companies("tiny"), jobs("tiny", both...), stories("news"), mentions("news", domain.IDs(domain.KindPerson, both)...))
	require.Equal(t, []string{"tiny", "acme", "news", "acme long bolt aide cog"}, ways("early", "late", store.PathQuery{First: 10, Avoid: domain.IDs(domain.KindPerson, both)}))

	line := numbered("link", 14)
	for i, key := range line[1:] {
		f.put(t, term(line[i], key, "2000", "2000"), term(key, key, "2000", "2000"))
	}
	for i, chains := range map[int]int{12: 1, 13: 0} {
		require.Len(t, ways(line[0], line[i], sameTime), chains, fmt.Sprint(2*i, " hops"))
	}
}
