package storetest

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/storetest/model"
)

// checkState compares all that is stored with the model, in few statements.
func checkState(t *testing.T, r store.Reader, g *model.Graph) {
	t.Helper()
	stored, err := model.Read(t.Context(), r)
	require.NoError(t, err)
	stored.Terms = g.Terms
	require.Equal(t, g, stored)
	yields(t, g.Counts())(r.Counts(t.Context()))
	yields(t, g.Topics(), "topics")(r.Topics(t.Context()))
	yields(t, g.Skills(), "skills")(r.Skills(t.Context()))
	for _, kind := range domain.TraitKinds {
		yields(t, domain.Page[*domain.Trait]{Items: g.FindTraits(kind, "")})(r.FindTraits(t.Context(), kind, "", domain.Everything))
	}
	checkEach(t, "MaidHolders", probe(model.MaidPool, domain.ZeroMaid), g.MaidHolders, r.MaidHolders)
}

func traitIDs(g *model.Graph) []domain.ID {
	return slices.SortedFunc(maps.Keys(g.Traits), domain.ID.Compare)
}

func entitiesAndStories(g *model.Graph) []domain.ID {
	return slices.Concat(g.Entities(), domain.IDs(domain.KindStory, model.Keys(g.Stories)))
}

func lookUp[T any](table map[string]T) func(string) T {
	return func(key string) T { return table[key] }
}

func checkNodes(t *testing.T, r store.Reader, g *model.Graph) {
	absent := []domain.ID{{Kind: domain.KindMaid, Key: model.MaidPool[0]}, {Kind: domain.KindProduct, Key: unknown}}
	checkEach(t, "Nodes", probe(slices.Concat(entitiesAndStories(g), traitIDs(g), absent), personID(unknown)), g.Node, r.Nodes)
	peopleKeys, storyKeys := probe(model.Keys(g.People), unknown), probe(model.Keys(g.Stories), unknown)
	for _, kind := range append([]domain.Kind{domain.KindStory}, domain.EntityKinds...) {
		checkEach(t, "Exist as "+string(kind), peopleKeys,
			func(key string) bool { return g.Node(domain.ID{Kind: kind, Key: key}) != nil },
			func(ctx context.Context, keys []string) ([]bool, error) { return r.Exist(ctx, kind, keys) })
	}
	checkEach(t, "Articles", storyKeys, lookUp(g.Stories), r.Articles)
	checkEach(t, "Maids", peopleKeys, lookUp(g.Maids), r.Maids)
}

func checkCompanyLinks(t *testing.T, r store.Reader, g *model.Graph) {
	ctx, keys, byKey := t.Context(), probe(model.Keys(g.Companies), unknown), model.NodeOrder[*domain.Company]()
	for _, kinds := range [][]domain.Kind{nil, {domain.KindProduct}, {domain.KindTechnology, domain.KindHashtag}} {
		checkEach(t, fmt.Sprint("TraitLinks ", kinds), keys,
			func(key string) []domain.TraitLink { return g.TraitLinksOf(key, kinds) },
			func(ctx context.Context, keys []string) ([][]domain.TraitLink, error) {
				return r.TraitLinks(ctx, keys, kinds)
			})
	}
	checkLists(t, "TraitCompanies", probe(traitIDs(g), domain.ID{Kind: domain.KindIndustry, Key: unknown}), byKey, g.TraitCompanies,
		func(ids []domain.ID, w domain.Window) ([]domain.Page[*domain.Company], error) {
			return r.TraitCompanies(ctx, ids, w)
		})
	checkLists(t, "Competitors", keys, byKey, g.Competitors,
		func(keys []string, w domain.Window) ([]domain.Page[*domain.Company], error) {
			return r.Competitors(ctx, keys, w)
		})
	checkEach(t, "StatedCompetitors", keys, g.StatedCompetitors, r.StatedCompetitors)
	for _, side := range []store.Side{store.Made, store.Received} {
		checkLists(t, fmt.Sprint("Investments on side ", side), keys, model.InvestmentOrder,
			func(key string) []*domain.Investment { return g.InvestmentsOf(key, side) },
			func(keys []string, w domain.Window) ([]domain.Page[*domain.Investment], error) {
				return r.Investments(ctx, keys, side, w)
			})
	}
	checkEach(t, "InvestmentsByKey", probe(model.Keys(g.Investments), unknown), lookUp(g.Investments), r.InvestmentsByKey)
}

var statusFilters = [][]domain.JobStatus{
	nil, {domain.StatusCurrent}, {domain.StatusFormer}, {domain.StatusUnknown}, {domain.StatusFormer, domain.StatusCurrent},
}

func checkEmployments(t *testing.T, r store.Reader, g *model.Graph, statuses []domain.JobStatus) {
	ctx, companyKeys, peopleKeys := t.Context(), probe(model.Keys(g.Companies), unknown), probe(model.Keys(g.People), unknown)
	for of, keys := range map[domain.Kind][]string{domain.KindCompany: companyKeys, domain.KindPerson: peopleKeys} {
		checkLists(t, fmt.Sprint("Employments ", statuses, " of a ", of), keys, model.EmploymentOrder,
			func(key string) []*domain.Employment { return g.EmploymentsOf(of, key, statuses) },
			func(keys []string, w domain.Window) ([]domain.Page[*domain.Employment], error) {
				return r.Employments(ctx, of, keys, statuses, w)
			})
	}
	checkLists(t, fmt.Sprint("Employees ", statuses), companyKeys, model.NodeOrder[*domain.Person](),
		func(key string) []*domain.Person { return g.Employees(key, statuses) },
		func(keys []string, w domain.Window) ([]domain.Page[*domain.Person], error) {
			return r.Employees(ctx, keys, statuses, w)
		})
	checkLists(t, fmt.Sprint("Employers ", statuses), peopleKeys, model.NodeOrder[*domain.Company](),
		func(key string) []*domain.Company { return g.Employers(key, statuses) },
		func(keys []string, w domain.Window) ([]domain.Page[*domain.Company], error) {
			return r.Employers(ctx, keys, statuses, w)
		})
	checkEach(t, "EmploymentsByKey", probe(model.Keys(g.Employments), unknown), lookUp(g.Employments), r.EmploymentsByKey)
}

func checkStoryLinks(t *testing.T, r store.Reader, g *model.Graph, filters []domain.StoryFilter) {
	keys, entities := probe(model.Keys(g.Stories), unknown), probe(g.Entities(), companyID(unknown))
	checkEach(t, "StoryLinks", keys, g.StoryLinksOf, r.StoryLinks)
	checkEach(t, "Ambiguities", keys, lookUp(g.Ambiguities), r.Ambiguities)
	for _, filter := range filters {
		checkLists(t, "StoriesMentioning "+describe(filter), entities, model.StoryOrder,
			func(id domain.ID) []*domain.Story { return g.StoriesMentioning(filter, id) },
			func(ids []domain.ID, w domain.Window) ([]domain.Page[*domain.Story], error) {
				return r.StoriesMentioning(t.Context(), ids, filter, w)
			})
	}
	for few := range slices.Chunk(entities, 4) {
		yields(t, g.SyncedLinks(few[0]), "SyncedLinks of %v", few[0])(r.SyncedLinks(t.Context(), few[0]))
	}
}
