package storetest

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/storetest/model"
)

func testExtremeValues(t *testing.T, f *fixture) {
	limits := domain.DefaultLimits()
	key, long := strings.Repeat("😀", limits.KeyBytes/len("😀")), strings.Repeat("😀", limits.NameChars)
	naming := domain.Naming{Key: key, Name: long, Aliases: []string{"b", long, `["a"]`, "null"}}
	f.apply(t, &store.Changes{
		Companies: []*domain.Company{
			{Naming: naming, City: long, Headcount: new(math.MaxInt32), Revenue: new(math.MaxFloat64)},
			{Naming: named("zero"), Headcount: new(0), Revenue: new(0.0), Description: "007"},
			{Naming: named("acme"), Revenue: new(3_000_000_000.0)},
			{Naming: named("ACME"), Revenue: new(math.Nextafter(0.3, 1))},
			{Naming: domain.Naming{Key: "1e3"}, Revenue: new(0.3)},
		},
		People: []*domain.Person{{Naming: naming, Phone: "0123", Skills: []string{long, "A"}}},
		Stories: []*domain.Article{
			{Story: domain.Story{Key: key, Title: long, Topics: []string{long}}, Body: strings.Repeat("é ", limits.BodyBytes/len("é "))},
			{Story: domain.Story{Key: "first instant", Published: &time.Time{}}},
		},
		TraitLinks:  []domain.TraitLink{product(key, long)},
		Employments: []*domain.Employment{{Key: key, Person: key, Company: key, Title: long, Start: "0001", End: "9999-12-31"}},
	})
	checkState(t, f, f.model)
	checkCompanies(t, f, f.model, store.CompanyScope{}, domain.CompanyOrder{Field: domain.OrderByRevenue})
	checkCompanies(t, f, f.model, store.CompanyScope{}, domain.CompanyOrder{Field: domain.OrderByName, Descending: true})
}

// linked gives each of two companies, a person and a story, every kind of link and list.
func linked(company, rival, person, story string) *store.Changes {
	entities := []domain.ID{companyID(company), companyID(rival), personID(person)}
	return &store.Changes{
		Maids:       []store.PersonMaids{{Person: person, Maids: model.MaidPool[:2]}},
		TraitLinks:  []domain.TraitLink{product(company, "Made by "+company)},
		Employments: []*domain.Employment{job(person, company), job(person, rival)},
		Investments: []*domain.Investment{
			{Key: company + " in " + rival, Investor: company, Company: rival},
			{Key: rival + " in " + company, Investor: rival, Company: company},
		},
		Competitions: []domain.Competition{{Company: company, Competitor: rival}, {Company: rival, Competitor: company}},
		StoryLinks:   mentions(story, entities...),
		Ambiguities:  []store.StoryAmbiguities{{Story: story, Ambiguities: []domain.Ambiguity{{Candidates: entities}}}},
		Terms: domain.Map(append(entities, storyID(story)), func(id domain.ID) store.Terms {
			return store.Terms{Node: id, Terms: []string{"term"}}
		}),
	}
}

func testChangeRules(t *testing.T, f *fixture) {
	nodes := &store.Changes{Companies: companies("acme", "rival"), People: people("pat", "kim"), Stories: stories("news")}
	links := linked("acme", "rival", "pat", "news")
	removing := func(ids ...domain.ID) *store.Changes { return &store.Changes{RemoveNodes: ids} }
	moved := job("kim", "rival")
	moved.Key = job("pat", "acme").Key
	for _, step := range []struct {
		name    string
		changes []*store.Changes
	}{
		{"links without nodes are dropped for good", []*store.Changes{links, nodes}},
		{"links with one unknown end are dropped", []*store.Changes{linked("acme", "gone", "gone", "news"), linked("gone", "rival", "pat", "gone")}},
		{"putting a node leaves its links", []*store.Changes{links, nodes}},
		{"empty lists remove nothing", []*store.Changes{{RemoveNodes: []domain.ID{}, RemoveEmployments: []string{}, RemoveInvestments: []string{}}}},
		{"removing what is not stored is no error", []*store.Changes{{
			RemoveNodes:       []domain.ID{companyID("pat"), personID("acme"), storyID(unknown)},
			RemoveEmployments: []string{unknown}, RemoveInvestments: []string{unknown},
			RemoveTraitLinks:   []domain.TraitLink{product("rival", "Made by acme"), product("acme", unknown)},
			RemoveCompetitions: []domain.Competition{{Company: "acme", Competitor: unknown}},
			StoryLinks:         []domain.StoryLink{{Story: "news", Entity: personID("kim")}},
		}}},
		{"each side states its own competitors", []*store.Changes{{RemoveCompetitions: links.Competitions[:1]}}},
		{"links move to other ends", []*store.Changes{{
			Employments: []*domain.Employment{moved},
			Investments: []*domain.Investment{{Key: "acme in rival", Investor: "rival", Company: "acme"}},
		}}},
		{"a blocked link is no mention", []*store.Changes{{
			StoryLinks: []domain.StoryLink{{Story: "news", Entity: personID("pat"), Synced: true, Verdict: domain.VerdictBlocked}},
		}}},
		{"a person comes back without links", []*store.Changes{removing(personID("pat")), nodes}},
		{"a company comes back without links", []*store.Changes{links, removing(companyID("acme")), nodes}},
		{"a story comes back without links", []*store.Changes{links, removing(storyID("news")), nodes}},
		{"both ends go at once", []*store.Changes{links, removing(companyID("acme"), companyID("rival"), personID("pat"), storyID("news"))}},
	} {
		passed := t.Run(step.name, func(t *testing.T) {
			for _, changes := range step.changes {
				f.apply(t, changes)
			}
			checkState(t, f, f.model)
			checkTerms(t, f, f.model, []store.TermQuery{{Groups: [][]string{{"term"}}}})
			checkPath(t, f, personID("pat"), companyID("acme"), domain.LinkKinds, 4)
		})
		if !passed {
			return
		}
	}
}

func testTraitLifetime(t *testing.T, f *fixture) {
	isNamed := func(want ...string) {
		t.Helper()
		page, err := f.FindTraits(t.Context(), domain.KindProduct, "", domain.Everything)
		require.NoError(t, err)
		require.Equal(t, want, domain.Map(page.Items, func(trait *domain.Trait) string { return trait.Name }))
		checkState(t, f, f.model)
		checkEach(t, "Nodes", []domain.ID{{Kind: domain.KindProduct, Key: "crm"}}, f.model.Node, f.Nodes)
	}
	links := []domain.TraitLink{product("z", "Crm"), product("a", "CRM"), product("m", "crm")}
	f.apply(t, &store.Changes{Companies: companies("a", "m", "z"), TraitLinks: links})
	isNamed("Crm")

	archived := product("a", "cRM")
	archived.Former = true
	f.apply(t, &store.Changes{TraitLinks: []domain.TraitLink{archived}, RemoveTraitLinks: slices.Concat(links[:1], links[2:])})
	isNamed("Crm")
	yields[[]store.Facet](t, nil)(f.Facets(t.Context(), store.CompanyScope{}, domain.KindProduct, 10))

	f.apply(t, &store.Changes{RemoveTraitLinks: links[1:2]}) // whether it is former plays no part
	isNamed()

	require.NoError(t, f.Load(t.Context(), planned(&store.Changes{TraitLinks: links[1:]})))
	f.model.Apply(&store.Changes{TraitLinks: links[1:]})
	isNamed("CRM")

	f.apply(t, &store.Changes{RemoveNodes: []domain.ID{companyID("a"), companyID("m")}})
	isNamed()
}
