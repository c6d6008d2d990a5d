package resolvers_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

type withKey struct{ Key string }

type pagedList[N any] struct {
	Nodes      []N
	TotalCount *int
	PageInfo   struct {
		HasNextPage bool
		EndCursor   string
	}
}

// readOn follows the cursors of the list that pick finds in each answer.
func readOn[A, N any](a *api, query string, variables vars, pick func(A) pagedList[N]) (all []N) {
	for {
		list := pick(decode[A](a, query, variables))
		if all = append(all, list.Nodes...); !list.PageInfo.HasNextPage {
			require.True(a.t, list.TotalCount == nil || *list.TotalCount == len(all), "totalCount with %v", variables)
			return all
		}
		variables["after"] = list.PageInfo.EndCursor
	}
}

// asVariable is a filter as a client sends it.
func asVariable(a *api, filter any) (sent vars) {
	text, err := json.Marshal(filter)
	require.NoError(a.t, err)
	require.NoError(a.t, json.Unmarshal(text, &sent))
	return sent
}

type interlockNode struct {
	Company, Other withKey
	Count          int
	Overlap        float64
	People         []withKey
}

func asModel(a *api, nodes []interlockNode) []model.Interlock {
	return domain.Map(nodes, func(n interlockNode) model.Interlock {
		require.Len(a.t, n.People, n.Count)
		return model.Interlock{Company: n.Company.Key, Other: n.Other.Key, Overlap: n.Overlap, People: domain.Map(n.People, func(p withKey) string { return p.Key })}
	})
}

const (
	interlockArguments = `($minShared: Int!, $sameTime: Boolean!, $maxOverlap: Float!, $filter: JobFilter, $first: Int!, $after: String, $count: Boolean!`
	interlockList      = `interlocks(minShared: $minShared, sameTime: $sameTime, maxOverlap: $maxOverlap, filter: $filter, first: $first, after: $after) {
		totalCount @include(if: $count) pageInfo { hasNextPage endCursor }
		nodes { company { key } other { key } count overlap people(first: 500) { key } } }`
)

// checkInterlocks reads all pairs and one company's in small pages, and every company's in one batch. It gives the number of pairs.
func checkInterlocks(a *api, graph *model.Graph, query model.InterlockQuery, company string, count bool) int {
	arguments := func(first int) vars {
		return vars{"minShared": query.MinShared, "sameTime": query.SameTime, "maxOverlap": query.MaxOverlap, "filter": asVariable(a, query.Filter), "first": first, "count": count}
	}
	type holder struct {
		Key        string
		Interlocks pagedList[interlockNode]
	}
	want := graph.Interlocks(query)
	all := readOn(a, `query `+interlockArguments+`) { `+interlockList+` }`, arguments(1+len(want)/5), func(h holder) pagedList[interlockNode] { return h.Interlocks })
	require.Equal(a.t, want, asModel(a, all), "%v", arguments(0))

	ofOne := arguments(1 + len(want)/30)
	ofOne["key"] = company
	own := readOn(a, `query `+interlockArguments+`, $key: String!) { company(key: $key) { `+interlockList+` } }`, ofOne,
		func(answer struct{ Company holder }) pagedList[interlockNode] { return answer.Company.Interlocks })
	require.Equal(a.t, graph.InterlocksOf(company, query), asModel(a, own), "%v", ofOne)

	batch := decode[struct{ Companies pagedList[holder] }](a, `query `+interlockArguments+`) { companies(first: 30) { nodes { key `+interlockList+` } } }`, arguments(2))
	for _, h := range batch.Companies.Nodes {
		its := graph.InterlocksOf(h.Key, query)
		require.Equal(a.t, its[:min(2, len(its))], asModel(a, h.Interlocks.Nodes), "%s with %v", h.Key, arguments(2))
		require.Equal(a.t, len(its) > 2, h.Interlocks.PageInfo.HasNextPage)
	}
	return len(want)
}

func checkCrossings(a *api, graph *model.Graph, withinYears *int, filter domain.JobFilter) int {
	type node struct {
		Post, Employment withKey
		GapDays          int
	}
	want, arguments := graph.Crossings(withinYears, filter), vars{"filter": asVariable(a, filter)}
	if arguments["first"] = 1 + len(want)/3; withinYears != nil {
		arguments["years"] = *withinYears
	}
	all := readOn(a, `query ($years: Int, $filter: JobFilter, $first: Int!, $after: String) {
		revolvingDoor(withinYears: $years, filter: $filter, first: $first, after: $after) {
			totalCount pageInfo { hasNextPage endCursor } nodes { post { key } employment { key } gapDays } } }`,
		arguments, func(answer struct{ RevolvingDoor pagedList[node] }) pagedList[node] { return answer.RevolvingDoor })
	require.Equal(a.t, want, domain.Map(all, func(n node) model.Crossing {
		return model.Crossing{Post: n.Post.Key, Job: n.Employment.Key, GapDays: n.GapDays}
	}), "%v", arguments)
	return len(want)
}

func TestBoardsEqualTheModelOnRandomGraphs(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			onEachStore(t, func(t *testing.T, a *api) {
				random := model.NewRandom(seed, 40)
				graph := random.Boards()
				testdb.Put(t, a.store, graph.Records()...)
				pairs, crossings := 0, 0
				for round := range 8 {
					var filter domain.JobFilter
					switch round / 2 {
					case 1, 2:
						filter = random.JobTree(0)
					case 3:
						filter.Company = new(random.CompanyTree(round % 2))
					}
					query := model.InterlockQuery{MinShared: 1 + random.IntN(3), SameTime: round%2 == 0, MaxOverlap: model.Pick(random, []float64{1, 0.5, 0.2}), Filter: filter}
					pairs += checkInterlocks(a, graph, query, model.Pick(random, model.AwkwardKeys[:5]), random.IntN(2) == 0)
					crossings += checkCrossings(a, graph, []*int{nil, new(0), new(1), new(5)}[random.IntN(4)], filter)
				}
				require.Greater(t, pairs, 50)
				require.Greater(t, crossings, 50)
			})
		})
	}
}
