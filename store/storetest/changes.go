package storetest

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

func testExtremeValues(t *testing.T, f *fixture) {
	limits := domain.DefaultLimits()
	key, long := strings.Repeat("😀", limits.KeyBytes/len("😀")), strings.Repeat("😀", limits.NameChars)
	naming := kinds.Naming{Key: key, Name: long, Aliases: []string{"b", long, `["a"]`, "null"}}
	f.put(t, product(key, long), records{
		&kinds.Company{Naming: naming, City: long, Headcount: new(math.MaxInt32), Revenue: new(math.MaxFloat64)},
		&kinds.Company{Naming: named("zero"), Headcount: new(0), Revenue: new(0.0), Description: "007"},
		&kinds.Company{Naming: named("acme"), Revenue: new(3_000_000_000.0)},
		&kinds.Company{Naming: named("ACME"), Revenue: new(math.Nextafter(0.3, 1))},
		&kinds.Company{Naming: kinds.Naming{Key: "1e3"}, Revenue: new(0.3)},
		&kinds.Person{Naming: naming, Phone: "0123", Skills: []string{long, "A"}},
		&kinds.Story{Key: key, Title: long, Topics: []string{long}, Body: strings.Repeat("é ", limits.BodyBytes/len("é "))},
		&kinds.Story{Key: "first instant", Published: &time.Time{}},
		&kinds.Employment{Key: key, Person: key, Company: key, Title: long, Stint: kinds.Stint{Start: "0001", End: "9999-12-31"}},
	})
	checkState(t, f, f.model)
	checkCompanies(t, f, scope{}, domain.CompanyOrder{Field: domain.OrderByRevenue})
	checkCompanies(t, f, scope{}, domain.CompanyOrder{Field: domain.OrderByName, Descending: true})
}

// Each round clears one field of every kind, and gives back the one before, since a store may write only what differs.
func testEveryField(t *testing.T, f *fixture) {
	full := slices.Concat(everyNode("a", "b"), everyLink("a", "b"))
	f.put(t, full)
	checkRecords(t, f)
	for _, link := range f.model.Records(model.PathKinds...) {
		kind := kinds.Of(link)
		require.Len(t, checkPath(t, f, kind.To.Node(link), kind.From.Node(link), []*kinds.Kind{kind}, 1), 1)
	}
	rounds := 0
	for _, kind := range kinds.All {
		rounds = max(rounds, len(kind.Fields))
		for _, field := range kind.Fields {
			known := slices.ContainsFunc(f.model.Records(kind), func(record kinds.Record) bool { return field.Get(record) != nil })
			require.True(t, known, "no %s has a %s", kind.Name, field.Name)
		}
	}
	for round := range rounds + 1 {
		checkState(t, f, f.model)
		f.put(t, domain.Map(full, func(record kinds.Record) kinds.Record {
			return model.Without(record, func(field *kinds.Field) bool {
				if field.Name == "scheduled" && round == slices.Index(field.Kind.Fields, field.Kind.Field("current")) {
					return true // which means nothing alone
				}
				return slices.Index(field.Kind.Fields, field) == round && !field.Required && field != field.Kind.Key && !field.Kind.Name.IsTrait()
			})
		}))
	}
	checkState(t, f, f.model)
}

// moved gives the keyed links with other nodes, of the same kinds, at their ends.
func moved(links records, from, to string) (changed records) {
	for _, link := range links {
		if kind := kinds.Of(link); kind.IsLink() && kind.Key != nil {
			link = kind.Copy(link)
			kind.From.SetNode(link, domain.ID{Kind: kind.From.Node(link).Kind, Key: from})
			kind.To.SetNode(link, domain.ID{Kind: kind.To.Node(link).Kind, Key: to})
			changed = append(changed, link)
		}
	}
	return changed
}

func testChangeRules(t *testing.T, f *fixture) {
	type edits = []model.Edits
	there := everyLink("a", "b")
	nodes, links := model.Edits{Put: everyNode("a", "b", "c")}, model.Edits{Put: slices.Concat(there, everyLink("b", "a"))}
	links.Terms = domain.Map(nodes.Put, func(node kinds.Record) store.Terms { return store.Terms{Node: idOf(node), Terms: []string{"term"}} })
	step := func(name string, all edits) {
		require.True(t, t.Run(name, func(t *testing.T) {
			for _, e := range all {
				f.apply(t, e)
			}
			checkState(t, f, f.model)
			checkTerms(t, f, f.model, []store.TermQuery{anyOf("term")})
			checkPath(t, f, personID("a"), companyID("b"), model.PathKinds, 4)
			for _, hop := range plainHops() { // for which a store may keep counts of its own
				checkHop(t, f, hop, func(node domain.ID) records { return f.model.LinksAt(hop.Link, hop.At, node) })
			}
		}))
	}
	step("links without nodes are dropped for good", edits{links, nodes})
	step("links with one unknown end are dropped", edits{{Put: everyLink("a", "gone")}, {Put: everyLink("gone", "b")}})
	step("putting a node leaves its links", edits{links, {Put: everyNode("c", "b", "a")}})
	step("empty lists remove nothing", edits{{Remove: records{}}})
	step("removing what is not stored is no error", edits{{
		Put:    records{&kinds.StoryLink{Story: "a", Entity: personID("c")}},
		Remove: slices.Concat(everyNode(unknown), everyLink("c", unknown), product("c", "a")[1:]),
	}})
	step("each side states its own competitors", edits{{Remove: records{&kinds.Competition{Company: "a", Competitor: "b"}}}})
	step("links move at one end", edits{{Put: moved(there, "a", "c")}})
	step("links move at the other", edits{{Put: moved(there, "b", "c")}})
	step("links move at both", edits{{Put: moved(there, "c", "b")}})
	step("links do not move to an unknown node", edits{{Put: moved(there, "a", unknown)}})
	step("links move off nodes as those go", edits{{Put: moved(there, "b", "c")}, {Put: moved(there, "a", "b"), Remove: everyNode("c")}})
	step("a blocked link is no mention", edits{{Put: records{&kinds.StoryLink{Story: "a", Entity: personID("b"), Synced: true, Verdict: domain.VerdictBlocked}}}})
	step("an emptied link goes", edits{{Put: records{&kinds.StoryLink{Story: "a", Entity: companyID("b")}}}})
	for _, node := range everyNode("a") {
		step("a "+string(idOf(node).Kind)+" comes back without links", edits{links, {Remove: records{node}}, nodes})
	}
	step("both ends go at once", edits{links, {Remove: nodes.Put}})
}

func testTraitLifetime(t *testing.T, f *fixture) {
	crm := domain.ID{Kind: domain.KindProduct, Key: "crm"}
	leaves := func(want kinds.Record, edits model.Edits) {
		t.Helper()
		f.apply(t, edits)
		yields(t, records{want})(f.Nodes(t.Context(), []domain.ID{crm}))
		checkState(t, f, f.model)
	}
	link := func(company string) kinds.Record { return product(company, "crm")[1] }
	first, second := product("z", "Crm"), product("m", "CRM")
	leaves(nil, model.Edits{Put: append(companies("a", "m", "z"), first[0])})
	leaves(first[0], model.Edits{Put: append(first, link("a"), link("m"))})
	leaves(first[0], model.Edits{Put: records{&kinds.TraitLink{Company: "a", Trait: crm, Former: true}}, Remove: records{link("z"), link("m")}})
	yields[[]store.Facet](t, nil)(f.Facets(t.Context(), nil, kinds.Products, 10))
	leaves(nil, model.Edits{Remove: records{link("a")}}) // whether it is former plays no part

	f.commit(t, f.Load, model.Edits{Put: append(second, link("a"))})
	leaves(second[0], model.Edits{Remove: companies("a")})
	leaves(second[0], model.Edits{Put: records{link("z")}, Remove: companies("m")})
	leaves(nil, model.Edits{Remove: companies("z")})
}
