package storetest

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/storetest/model"
)

func testEmptyStore(t *testing.T, f *fixture) {
	require.NotEmpty(t, f.Profile().Name)
	require.Positive(t, f.Profile().Connections)
	require.NoError(t, f.Ping(t.Context()))
	checkState(t, f, f.model)
	checkRecords(t, f)
	checkJobs(t, f, domain.JobFilter{AsOf: &jobDates[0]})
	checkColleagues(t, f, store.ColleagueQuery{Depth: 2, Via: true})
	checkCoMentions(t, f, store.CoMentionQuery{Depth: 2, Via: true})
	checkPath(t, f, personID("a"), personID("b"), model.PathKinds, 6)
}

func testRandomGraph(t *testing.T, f *fixture) {
	random := model.NewRandom(1, 48)
	f.apply(t, random.Fill())
	storyFilters := append(random.StoryFilters(2), domain.StoryFilter{})
	checkState(t, f, f.model)
	checkRecords(t, f)
	checkLinks(t, f, storyFilters)
	checkCompanyScopes(t, f, random.CompanyFilters(10))
	checkOtherLists(t, f, append(random.PersonFilters(2), domain.PersonFilter{}), storyFilters)
	checkTerms(t, f, f.model, random.TermQueries(30))
	checkColleagues(t, f, colleagueQueries...)
	checkCoMentions(t, f, coMentionQueries(storyFilters)...)
	checkSharedStories(t, f, storyFilters)
	checkPathsThroughStories(t, f, storyFilters)
	checkToReview(t, f)
	checkAllJobs(t, f, model.NewRandom(4, 48).CompanyFilters(2)[10:])
	checkPaths(t, f, model.NewRandom(2, 0), 60)
}

// Two handles take turns to Write and to Load, and each must see what the other did.
func testRandomChanges(t *testing.T, f *fixture) {
	random := model.NewRandom(3, 26)
	handles := []*fixture{f, f.secondHandle()}
	edits := random.Fill()
	for round := range 8 {
		writer, reader := handles[round%2], handles[round/2%2]
		write := writer.Write
		if round%3 == 0 {
			write = writer.Load
		}
		require.True(t, t.Run(fmt.Sprint("Round", round), func(t *testing.T) {
			for range 1 + round%2 { // edits are safe to make twice
				writer.commit(t, write, edits)
			}
			checkState(t, reader, f.model)
			checkTerms(t, reader, f.model, random.TermQueries(6))
			checkFollowers(t, reader, random)
		}))
		edits = random.Edits(f.model)
	}
	checkLinks(t, f, []domain.StoryFilter{{}})
}

// checkFollowers reads through what a store may keep beside its records: lookups and in-memory indexes.
func checkFollowers(t *testing.T, f *fixture, random *model.Random) {
	for _, filter := range random.CompanyFilters(0) {
		checkCompanies(t, f, scope{Filter: filter}, domain.CompanyOrder{Field: domain.OrderByName})
	}
	checkColleagues(t, f, store.ColleagueQuery{Depth: 3, SameTime: random.IntN(2) == 0, Today: model.Today, MaxHeadcount: new(250), Via: true})
	checkCoMentions(t, f, store.CoMentionQuery{Depth: 2, Filter: model.Pick(random, random.StoryFilters(0)), Via: true})
	checkPaths(t, f, random, 6)
}
