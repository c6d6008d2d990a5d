package storetest

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

var colleagueQueries = []store.ColleagueQuery{
	{Depth: 1}, {Depth: 2, Via: true}, {Depth: 3}, {Depth: 4, Via: true},
	{Depth: 1, SameTime: true, Today: model.Today, Via: true},
	{Depth: 2, SameTime: true, Today: model.Today + 4000},
	{Depth: 4, SameTime: true, Today: model.Today, Via: true},
	{Depth: 2, MaxHeadcount: new(0)},
	{Depth: 4, MaxHeadcount: new(10), Via: true},
	{Depth: 3, MaxHeadcount: new(250), SameTime: true, Today: model.Today, Via: true},
}

// filteredColleagues takes turns with the other arguments. Depths are low, as Neo4j plans each filter anew.
func filteredColleagues(filters []domain.JobFilter) (queries []store.ColleagueQuery) {
	for i, filter := range filters {
		queries = append(queries, store.ColleagueQuery{Depth: 2 - i%3/2, SameTime: i%2 == 1, Today: model.Today, Jobs: filter, Via: i%4 < 2})
	}
	return queries
}

func coMentionQueries(filters []domain.StoryFilter) []store.CoMentionQuery {
	queries := []store.CoMentionQuery{
		{Depth: 1, Via: true}, {Depth: 2}, {Depth: 3, Via: true},
		{Depth: 3, Kinds: []domain.Kind{domain.KindMinister}, Via: true},
		{Depth: 2, Kinds: []domain.Kind{domain.KindPerson, domain.KindCompany}},
	}
	for i, filter := range filters {
		queries = append(queries, store.CoMentionQuery{Depth: 3 - i%2, Filter: filter, Via: true})
	}
	return queries
}

// starts thins out the nodes to walk from, since each walk answers with much of the graph.
func starts[K any](keys []K, missing K) []K {
	var few []K
	for chunk := range slices.Chunk(keys, len(keys)/12+1) {
		few = append(few, chunk[0])
	}
	return probe(few, missing)
}

// checkWalk is checkLists for answers with chains, of which several may be right: strip checks and clears an item's.
func checkWalk[K comparable, Q, T any](t *testing.T, f *fixture, from []K, query Q, order model.Order[T], want func(K, Q) []T,
	walk func(context.Context, []K, Q, domain.Window) ([]domain.Page[T], error), strip func(K, T) T,
) {
	t.Helper()
	checkLists(t, fmt.Sprintf("%T %s", query, describe(query)), from, order, func(start K) []T { return want(start, query) },
		func(from []K, w domain.Window) ([]domain.Page[T], error) {
			found, err := walk(f.context(t), from, query, w)
			for i := range min(len(from), len(found)) {
				found[i] = domain.MapPage(found[i], func(item T) T { return strip(from[i], item) })
			}
			return found, err
		})
}

func checkColleagues(t *testing.T, f *fixture, queries ...store.ColleagueQuery) {
	for _, query := range queries {
		from := starts(f.model.Keys(kinds.People), unknown)
		checkWalk(t, f, from, query, model.ColleagueOrder, f.model.Colleagues, f.Colleagues, func(start string, found store.Colleague) store.Colleague {
			if query.Via {
				require.NoError(t, f.model.CheckColleague(start, query, found), describe(query))
				found.Via = nil
			}
			return found
		})
	}
}

func checkCoMentions(t *testing.T, f *fixture, queries ...store.CoMentionQuery) {
	for _, query := range queries {
		from := starts(f.model.Entities(), companyID(unknown))
		checkWalk(t, f, from, query, model.CoMentionOrder, f.model.CoMentions, f.CoMentions, func(start domain.ID, found store.CoMention) store.CoMention {
			if query.Via {
				require.NoError(t, f.model.CheckCoMention(start, query, found), describe(query))
				found.Via = nil
			}
			return found
		})
	}
}

func checkSharedStories(t *testing.T, f *fixture, filters []domain.StoryFilter) {
	entities := f.model.Entities()
	var pairs [][2]domain.ID
	for _, other := range entities[1:] {
		pairs = append(pairs, [2]domain.ID{entities[0], other}, [2]domain.ID{other, entities[0]})
	}
	pairs = probe(pairs, [2]domain.ID{entities[0], personID(unknown)})
	for _, filter := range filters {
		for _, first := range []int{0, 1, 500} {
			checkEach(t, fmt.Sprint(first, " SharedStories ", describe(filter)), pairs,
				func(pair [2]domain.ID) []*kinds.Story {
					return domain.Cut(f.model.SharedStories(filter, pair[0], pair[1]), domain.Window{First: first}, 0).Items
				},
				func(ctx context.Context, pairs [][2]domain.ID) ([][]*kinds.Story, error) {
					return f.SharedStories(ctx, pairs, filter, first)
				})
		}
	}
}

// Each filter is a statement that Neo4j must plan, so it gets few.
func testFilteredWalks(t *testing.T, f *fixture) {
	random, rounds := model.NewRandom(5, 40), map[string]int{"embedded": 24, "neo4j": 2}[f.Profile().Name]
	f.apply(t, random.Worded(random.Fill()))
	f.model, f.today = f.model.On(model.Today), model.Today
	jobs := []domain.JobFilter{{Titles: []string{"engineer"}}, {Company: &domain.CompanyFilter{Countries: []string{"GB", "US"}}, AsOf: new(domain.PartialDate("2019"))}}
	checkColleagues(t, f, filteredColleagues(jobs)...)
	// What a store holds in memory has to follow these.
	f.apply(t, random.Worded(random.Edits(f.model)))
	for round := range rounds {
		jobs = append(jobs, random.JobTree(round%3))
		stories := random.StoryTree()
		checkCoMentions(t, f, store.CoMentionQuery{Depth: 2, Filter: stories, Via: true})
		checkSharedStories(t, f, []domain.StoryFilter{stories})
		for _, story := range f.model.StoriesMentioning(stories) {
			checkPathQuery(t, f, story.ID(), model.Pick(random, f.model.Entities()), store.PathQuery{Through: model.PathKinds, MaxHops: 4, First: 2, Stories: stories})
		}
	}
	checkColleagues(t, f, filteredColleagues(jobs)...)
	checkFilteredPaths(t, f, random, jobs)
}

// The answers are spelled out here, so that they check the model too.
func testSameTime(t *testing.T, f *fixture) {
	stint := func(person string, start, end domain.PartialDate, current *bool) *kinds.Employment {
		return &kinds.Employment{Key: person + string(start), Person: person, Company: "acme", Stint: kinds.Stint{Start: start, End: end, Current: current}}
	}
	stints := []*kinds.Employment{
		stint("returner", "2010", "2012", new(false)),
		stint("returner", "2020-03", "", new(true)),
		stint("between", "2013-01-01", "2020-02", new(false)),
		stint("last day", "2012-12-31", "2014", new(false)),
		stint("end only", "", "2011", nil),
		stint("start only", "2009", "", nil),
		stint("undated", "", "", nil),
		stint("undated current", "", "", new(true)),
		stint("yet to begin", "2030", "", new(true)),
	}
	f.put(t, companies("acme"), people(domain.Map(stints, func(job *kinds.Employment) string { return job.Person })...), kinds.Records(stints))

	query := store.ColleagueQuery{Depth: 4, SameTime: true, Today: model.Today}
	pages := must(f.Colleagues(t.Context(), []string{"returner"}, query, domain.Everything))
	require.Equal(t, []domain.Position{
		{Key: "end only", Depth: 1}, {Key: "last day", Depth: 1}, {Key: "undated current", Depth: 1}, {Key: "between", Depth: 2},
	}, domain.Map(pages[0].Items, store.Colleague.Position))
	query.Via = true
	checkColleagues(t, f, query, store.ColleagueQuery{Depth: 2, Via: true})
	checkEmployments(t, f)
}
