package storetest

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/storetest/model"
)

var companyOrders = []domain.CompanyOrder{
	{},
	{Field: domain.OrderByName}, {Field: domain.OrderByName, Descending: true},
	{Field: domain.OrderByHeadcount}, {Field: domain.OrderByHeadcount, Descending: true},
	{Field: domain.OrderByRevenue}, {Field: domain.OrderByRevenue, Descending: true},
	{Field: domain.OrderByFounded}, {Field: domain.OrderByFounded, Descending: true},
}

// describe spells out a query, with the values behind its pointers.
func describe(query any) string {
	text, _ := json.Marshal(query)
	return string(text)
}

func checkCompanies(t *testing.T, r store.Reader, g *model.Graph, scope store.CompanyScope, order domain.CompanyOrder) {
	checkList(t, "FindCompanies "+describe(scope)+describe(order), model.CompanyOrder(order), g.FindCompanies(scope, order),
		func(w domain.Window) (domain.Page[*domain.Company], error) {
			return r.FindCompanies(t.Context(), scope, order, w)
		})
}

func checkCompanyScopes(t *testing.T, r store.Reader, g *model.Graph, filters []domain.CompanyFilter) {
	among := probe(model.AwkwardKeys, unknown)
	scopes := []store.CompanyScope{{}, {Among: among}, {Among: []string{}}}
	for i, filter := range filters {
		scopes = append(scopes, store.CompanyScope{Filter: filter})
		if i%4 == 0 {
			scopes = append(scopes, store.CompanyScope{Filter: filter, Among: among})
		}
	}
	for i, scope := range scopes {
		checkCompanies(t, r, g, scope, companyOrders[i%len(companyOrders)])
		kind := domain.TraitKinds[i%len(domain.TraitKinds)]
		facets := g.Facets(scope, kind)
		for _, first := range []int{0, 3, 500} {
			want := domain.Cut(facets, domain.Window{First: first}, 0).Items
			yields(t, want, "%d %s facets of %s", first, kind, describe(scope))(r.Facets(t.Context(), scope, kind, first))
		}
	}
}

func checkPersonScopes(t *testing.T, r store.Reader, g *model.Graph, filters []domain.PersonFilter) {
	for _, filter := range filters {
		for _, among := range [][]string{nil, {}, probe(model.AwkwardKeys, unknown)} {
			scope := store.PersonScope{Filter: filter, Among: among}
			checkList(t, "FindPeople "+describe(scope), model.NodeOrder[*domain.Person](), g.FindPeople(scope),
				func(w domain.Window) (domain.Page[*domain.Person], error) { return r.FindPeople(t.Context(), scope, w) })
		}
	}
}

func checkOtherLists(t *testing.T, r store.Reader, g *model.Graph, filters []domain.StoryFilter) {
	ctx := t.Context()
	checkList(t, "FindMinisters", model.NodeOrder[*domain.Minister](), g.FindMinisters(),
		func(w domain.Window) (domain.Page[*domain.Minister], error) { return r.FindMinisters(ctx, w) })
	for _, filter := range filters {
		checkList(t, "FindStories "+describe(filter), model.StoryOrder, g.FindStories(filter),
			func(w domain.Window) (domain.Page[*domain.Story], error) { return r.FindStories(ctx, filter, w) })
	}
	for i, prefix := range []string{"", "machine", "machine l", "go", "%", "_", "*", "c+", "\uff5e", "😀"} {
		kind := domain.TraitKinds[i%len(domain.TraitKinds)]
		checkList(t, "FindTraits "+prefix, model.NodeOrder[*domain.Trait](), g.FindTraits(kind, prefix),
			func(w domain.Window) (domain.Page[*domain.Trait], error) { return r.FindTraits(ctx, kind, prefix, w) })
	}
}

func numbered(prefix string, count int) []string {
	keys := make([]string, count)
	for i := range keys {
		keys[i] = fmt.Sprintf("%s%04d", prefix, i)
	}
	return keys
}

// Rows arrive on both sides of the cursor, with the same headcounts as those being read.
func testPagingWhileRowsAreAdded(t *testing.T, f *fixture) {
	headcounts := []*int{new(10), new(20), nil}
	add := func(keys ...string) {
		added := companies(keys...)
		for i, company := range added {
			company.Headcount = headcounts[i%len(headcounts)]
		}
		f.apply(t, &store.Changes{Companies: added})
	}
	add(numbered("m", 30)...)
	for round, descending := range []bool{false, true} {
		order := domain.CompanyOrder{Field: domain.OrderByHeadcount, Descending: descending}
		before := f.model.FindCompanies(store.CompanyScope{}, order)
		var seen []*domain.Company
		read := func(w domain.Window) (domain.Page[*domain.Company], error) {
			return f.FindCompanies(t.Context(), store.CompanyScope{}, order, w)
		}
		require.NoError(t, store.Walk(8, read, model.CompanyOrder(order).Position, func(page []*domain.Company) error {
			seen = append(seen, page...)
			require.Less(t, len(seen), 500, "paging does not end")
			suffix := fmt.Sprint(round, "-", len(seen))
			add("a"+suffix, "z"+suffix, "b"+suffix)
			return nil
		}))
		require.Subset(t, seen, before)
		require.Equal(t, seen, domain.DistinctBy(seen, (*domain.Company).ID))
	}
}
