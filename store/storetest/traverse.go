package storetest

import (
	"context"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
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

// withoutChains lets strip check and clear each item's chain, of which several may be right.
func withoutChains[K, T any](keys []K, pages []domain.Page[T], strip func(K, T) T) []domain.Page[T] {
	stripped := slices.Clone(pages)
	for i := range min(len(keys), len(pages)) {
		stripped[i].Items = slices.Clone(pages[i].Items)
		for j, item := range pages[i].Items {
			stripped[i].Items[j] = strip(keys[i], item)
		}
	}
	return stripped
}

func checkColleagues(t *testing.T, f *fixture, query store.ColleagueQuery) {
	t.Helper()
	what := "Colleagues " + describe(query)
	checkLists(t, what, starts(model.Keys(f.model.People), unknown), model.ColleagueOrder,
		func(key string) []store.Colleague { return f.model.Colleagues(key, query) },
		func(keys []string, w domain.Window) ([]domain.Page[store.Colleague], error) {
			pages, err := f.Colleagues(t.Context(), keys, query, w)
			return withoutChains(keys, pages, func(start string, found store.Colleague) store.Colleague {
				if query.Via {
					require.NoError(t, f.model.CheckColleague(start, query, found), what)
					found.Via = nil
				}
				return found
			}), err
		})
}

func checkCoMentions(t *testing.T, f *fixture, query store.CoMentionQuery) {
	t.Helper()
	what := "CoMentions " + describe(query)
	checkLists(t, what, starts(f.model.Entities(), companyID(unknown)), model.CoMentionOrder,
		func(id domain.ID) []store.CoMention { return f.model.CoMentions(id, query) },
		func(ids []domain.ID, w domain.Window) ([]domain.Page[store.CoMention], error) {
			pages, err := f.CoMentions(t.Context(), ids, query, w)
			return withoutChains(ids, pages, func(start domain.ID, found store.CoMention) store.CoMention {
				if query.Via {
					require.NoError(t, f.model.CheckCoMention(start, query, found), what)
					found.Via = nil
				}
				return found
			}), err
		})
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
				func(pair [2]domain.ID) []*domain.Story {
					return domain.Cut(f.model.StoriesMentioning(filter, pair[:]...), domain.Window{First: first}, 0).Items
				},
				func(ctx context.Context, pairs [][2]domain.ID) ([][]*domain.Story, error) {
					return f.SharedStories(ctx, pairs, filter, first)
				})
		}
	}
}

func checkPath(t *testing.T, f *fixture, from, to domain.ID, kinds []domain.LinkKind, maxHops int) []store.Step {
	t.Helper()
	path, err := f.Path(t.Context(), from, to, kinds, maxHops)
	require.NoError(t, err)
	require.NoError(t, f.model.CheckPath(from, to, kinds, maxHops, path), "within %d hops through %v", maxHops, kinds)
	if len(path) == 0 {
		require.Nil(t, path)
	}
	return path
}

// checkPaths tries random ends, and each path that it finds again with just enough hops and one too few.
func checkPaths(t *testing.T, f *fixture, random *model.Random, count int) {
	t.Helper()
	nodes := append(entitiesAndStories(f.model), personID(unknown))
	companyIDs := domain.IDs(domain.KindCompany, model.Keys(f.model.Companies))
	for i := range count {
		ends, kinds := nodes, domain.LinkKinds
		if i%2 == 1 {
			first := random.IntN(len(kinds))
			ends, kinds = companyIDs, kinds[first:min(first+1+random.IntN(2), len(kinds))]
		}
		from, to := model.Pick(random, ends), model.Pick(random, ends)
		if from == to {
			continue
		}
		if hops := len(checkPath(t, f, from, to, kinds, 8)); hops > 1 && i%3 == 0 {
			checkPath(t, f, to, from, kinds, hops)
			checkPath(t, f, from, to, kinds, hops-1)
		}
	}
}

// The answers are spelled out here, so that they check the model too.
func testSameTime(t *testing.T, f *fixture) {
	stint := func(person string, start, end domain.PartialDate, current *bool) *domain.Employment {
		return &domain.Employment{Key: person + string(start), Person: person, Company: "acme", Start: start, End: end, Current: current}
	}
	changes := &store.Changes{Companies: companies("acme"), Employments: []*domain.Employment{
		stint("returner", "2010", "2012", new(false)),
		stint("returner", "2020-03", "", new(true)),
		stint("between", "2013-01-01", "2020-02", new(false)),
		stint("last day", "2012-12-31", "2014", new(false)),
		stint("end only", "", "2011", nil),
		stint("start only", "2009", "", nil),
		stint("undated", "", "", nil),
		stint("undated current", "", "", new(true)),
		stint("yet to begin", "2030", "", new(true)),
	}}
	changes.People = people(domain.Distinct(domain.Map(changes.Employments, func(e *domain.Employment) string { return e.Person }))...)
	f.apply(t, changes)

	query := store.ColleagueQuery{Depth: 4, SameTime: true, Today: model.Today}
	pages, err := f.Colleagues(t.Context(), []string{"returner"}, query, domain.Everything)
	require.NoError(t, err)
	require.Equal(t, []domain.Position{
		{Key: "end only", Depth: 1}, {Key: "last day", Depth: 1}, {Key: "undated current", Depth: 1}, {Key: "between", Depth: 2},
	}, domain.Map(pages[0].Items, store.Colleague.Position))
	query.Via = true
	checkColleagues(t, f, query)
	checkColleagues(t, f, store.ColleagueQuery{Depth: 2, Via: true})
	checkEmployments(t, f, f.model, []domain.JobStatus{domain.StatusFormer})
	checkCalendar(t, f)
}
