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
	require.Contains(t, []string{"embedded", "neo4j"}, f.Name())
	require.NoError(t, f.Ping(t.Context()))
	checkState(t, f, f.model)
	checkNodes(t, f, f.model)
	checkColleagues(t, f, store.ColleagueQuery{Depth: 2, Via: true})
	checkCoMentions(t, f, store.CoMentionQuery{Depth: 2, Via: true})
	checkPath(t, f, personID("a"), personID("b"), domain.LinkKinds, 6)
}

func testRandomGraph(t *testing.T, f *fixture) {
	random := model.NewRandom(1, 48)
	f.apply(t, random.Graph())
	g := f.model
	storyFilters := append(random.StoryFilters(2), domain.StoryFilter{})
	companyFilters, personFilters := random.CompanyFilters(10), append(random.PersonFilters(2), domain.PersonFilter{})

	t.Run("State", func(t *testing.T) { checkState(t, f, g) })
	t.Run("Nodes", func(t *testing.T) { checkNodes(t, f, g) })
	t.Run("CompanyLinks", func(t *testing.T) { checkCompanyLinks(t, f, g) })
	t.Run("Employments", func(t *testing.T) {
		for _, statuses := range statusFilters {
			checkEmployments(t, f, g, statuses)
		}
	})
	t.Run("StoryLinks", func(t *testing.T) { checkStoryLinks(t, f, g, storyFilters) })
	t.Run("CompanyOrders", func(t *testing.T) {
		for _, order := range companyOrders {
			checkCompanies(t, f, g, store.CompanyScope{}, order)
		}
	})
	t.Run("CompanyScopes", func(t *testing.T) { checkCompanyScopes(t, f, g, companyFilters) })
	t.Run("PersonScopes", func(t *testing.T) { checkPersonScopes(t, f, g, personFilters) })
	t.Run("OtherLists", func(t *testing.T) { checkOtherLists(t, f, g, storyFilters) })
	t.Run("Terms", func(t *testing.T) { checkTerms(t, f, g, random.TermQueries(30)) })
	t.Run("Colleagues", func(t *testing.T) {
		for _, query := range colleagueQueries {
			checkColleagues(t, f, query)
		}
	})
	t.Run("CoMentions", func(t *testing.T) {
		for _, query := range coMentionQueries(storyFilters) {
			checkCoMentions(t, f, query)
		}
	})
	t.Run("SharedStories", func(t *testing.T) { checkSharedStories(t, f, storyFilters) })
	t.Run("Paths", func(t *testing.T) { checkPaths(t, f, model.NewRandom(2, 0), 60) })
}

// Two handles take turns to Write and to Load, and each must see what the other did.
func testRandomChanges(t *testing.T, f *fixture) {
	random := model.NewRandom(3, 26)
	handles := []*fixture{f, f.secondHandle()}
	changes := random.Graph()
	for round := range 8 {
		writer, reader := handles[round%2], handles[round/2%2]
		write := writer.Write
		if round%3 == 0 {
			write = writer.Load
		}
		passed := t.Run(fmt.Sprint("Round", round), func(t *testing.T) {
			f.model.Apply(changes)
			for range 1 + round%2 { // changes are safe to send twice
				require.NoError(t, write(t.Context(), planned(changes)))
			}
			checkState(t, reader, f.model)
			checkTerms(t, reader, f.model, random.TermQueries(6))
			checkFollowers(t, reader, random)
		})
		if !passed {
			return
		}
		changes = random.Changes(f.model)
	}
	checkEmployments(t, f, f.model, nil)
	checkCompanyLinks(t, f, f.model)
	checkStoryLinks(t, f, f.model, []domain.StoryFilter{{}})
}

// checkFollowers reads through what a store may keep beside its records: lookups and in-memory indexes.
func checkFollowers(t *testing.T, f *fixture, random *model.Random) {
	for _, filter := range random.CompanyFilters(0) {
		scope, order := store.CompanyScope{Filter: filter}, domain.CompanyOrder{Field: domain.OrderByName}
		want := domain.Page[*domain.Company]{Items: f.model.FindCompanies(scope, order)}
		yields(t, want, describe(filter))(f.FindCompanies(t.Context(), scope, order, domain.Everything))
	}
	checkColleagues(t, f, store.ColleagueQuery{Depth: 3, SameTime: random.IntN(2) == 0, Today: model.Today, MaxHeadcount: new(250), Via: true})
	checkCoMentions(t, f, store.CoMentionQuery{Depth: 2, Filter: model.Pick(random, random.StoryFilters(0)), Via: true})
	checkPaths(t, f, random, 6)
}

func planned(changes *store.Changes) store.Plan {
	return func(store.Reader) (*store.Changes, error) { return changes, nil }
}
