package storetest

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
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

// scope is a filter and, unless nil, the keys that a name in it was turned into.
type scope struct {
	Filter domain.CompanyFilter
	Among  []string
}

func among(kind *kinds.Kind, keys []string, rest store.Predicate) store.Predicate {
	if keys == nil {
		return rest
	}
	return store.Among(kind, keys, rest)
}

func only[T kinds.Record](keys []string, found []T) []T {
	return slices.DeleteFunc(found, func(node T) bool { return keys != nil && !slices.Contains(keys, kinds.KeyOf(node)) })
}

func (s scope) predicate() store.Predicate {
	return among(kinds.Companies, s.Among, store.CompanyFilter(&s.Filter))
}

func checkCompanies(t *testing.T, f *fixture, s scope, order domain.CompanyOrder) []*kinds.Company {
	want := only(s.Among, f.model.FindCompanies(s.Filter, order))
	checkList(t, "Find "+describe(s)+describe(order), model.CompanyOrder(order), kinds.Records(want), func(w domain.Window) (domain.Page[kinds.Record], error) {
		return f.Find(f.context(t), kinds.Companies, s.predicate(), store.CompanyOrder(order), w)
	})
	return want
}

func checkCompanyScopes(t *testing.T, f *fixture, filters []domain.CompanyFilter) {
	for _, order := range companyOrders {
		checkCompanies(t, f, scope{}, order)
	}
	keys := probe(model.AwkwardKeys, unknown)
	scopes := []scope{{}, {Among: keys}, {Among: []string{}}}
	for i, filter := range filters {
		if scopes = append(scopes, scope{Filter: filter}); i%4 == 0 {
			scopes = append(scopes, scope{filter, keys})
		}
	}
	for i, s := range scopes {
		kind := traitKinds[i%len(traitKinds)]
		facets := f.model.Facets(checkCompanies(t, f, s, companyOrders[i%len(companyOrders)]), kind)
		for _, first := range []int{0, 3, 500} {
			want := domain.Cut(facets, domain.Window{First: first}, 0).Items
			yields(t, want, "%d %s facets of %s", first, kind.Name, describe(s))(f.Facets(t.Context(), s.predicate(), kind, first))
		}
	}
}

func checkFind[T kinds.Record](t *testing.T, f *fixture, kind *kinds.Kind, query any, where store.Predicate, want []T) {
	t.Helper()
	checkList(t, "Find "+string(kind.Name)+describe(query), model.RecordOrder, kinds.Records(want), func(w domain.Window) (domain.Page[kinds.Record], error) {
		return f.Find(f.context(t), kind, where, kind.Order(), w)
	})
}

func checkOtherLists(t *testing.T, f *fixture, personFilters []domain.PersonFilter, storyFilters []domain.StoryFilter) {
	for _, kind := range kindsWhere((*kinds.Kind).IsNode) {
		checkFind(t, f, kind, nil, nil, model.Where[kinds.Record](f.model, kind, nil))
	}
	for _, filter := range personFilters {
		for _, keys := range [][]string{nil, {}, probe(model.AwkwardKeys, unknown)} {
			checkFind(t, f, kinds.People, []any{filter, keys}, among(kinds.People, keys, store.PersonFilter(&filter)), only(keys, f.model.FindPeople(filter)))
		}
	}
	for _, filter := range storyFilters {
		checkFind(t, f, kinds.Stories, filter, store.StoryFilter(&filter), f.model.StoriesMentioning(filter))
	}
	for i, prefix := range []string{"", "machine", "machine l", "go", "%", "_", "*", "c+", "\uff5e", "😀"} {
		kind := traitKinds[i%len(traitKinds)]
		checkFind(t, f, kind, prefix, store.Prefix{Field: kind.Key, Text: prefix}, f.model.FindTraits(kind, prefix))
	}
}

// Rows arrive on both sides of the cursor, with the same headcounts as those being read.
func testPagingWhileRowsAreAdded(t *testing.T, f *fixture) {
	headcounts := []*int{new(10), new(20), nil}
	add := func(keys ...string) {
		added := companies(keys...)
		for i, company := range kinds.As[*kinds.Company](added) {
			company.Headcount = headcounts[i%len(headcounts)]
		}
		f.put(t, added)
	}
	add(numbered("m", 30)...)
	for round, descending := range []bool{false, true} {
		order := domain.CompanyOrder{Field: domain.OrderByHeadcount, Descending: descending}
		before := f.model.FindCompanies(domain.CompanyFilter{}, order)
		var seen records
		read := func(w domain.Window) (domain.Page[kinds.Record], error) {
			return f.Find(t.Context(), kinds.Companies, nil, store.CompanyOrder(order), w)
		}
		require.NoError(t, store.Walk(8, read, model.CompanyOrder(order).Position, func(page records) error {
			seen = append(seen, page...)
			require.Less(t, len(seen), 500, "paging does not end")
			suffix := fmt.Sprint(round, "-", len(seen))
			add("a"+suffix, "z"+suffix, "b"+suffix)
			return nil
		}))
		require.Subset(t, seen, before)
		require.Equal(t, seen, domain.DistinctBy(seen, idOf))
	}
}

func checkToReview(t *testing.T, f *fixture) {
	checkFind(t, f, kinds.Stories, "to review", store.ToReview, model.Where(f.model, kinds.Stories, func(story *kinds.Story) bool {
		doubts, has := f.model.Get(kinds.Doubts, story.Key).(*kinds.StoryDoubts)
		return has && doubts.ToReview
	}))
}
