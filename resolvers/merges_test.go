package resolvers_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
)

const twoOfEach = `mutation {
	upsertCompanies(inputs: [
		{key: "acme", name: "Acme Rockets", industries: ["Aerospace and Defense"], products: ["Rockets"], hashtags: ["space"], technologies: ["Go"]},
		{key: "acme-2", name: "Acme Rockets Inc", city: "Oslo", industries: ["Aerospace and Defense"], products: ["Rockets"]},
		{key: "bolt", name: "Bolt Works", industries: ["Aerospace & Defense", "Avionics"], products: ["Launchers"], hashtags: ["orbit"], technologies: ["Golang"]},
		{key: "cask", name: "Cask Yard", industries: ["Aerospace and Defense"], products: ["Rockets"]}]) { key }
	upsertPeople(inputs: [{key: "pia", name: "Pia Quarrendon"}, {key: "pia-2", name: "P. Quarrendon", email: "pq@old.example"}, {key: "rex", name: "Rex Ulvane"}]) { key }
	upsertMinisters(inputs: [{key: "mo", name: "Mo Reyes"}, {key: "mo-2", name: "M. Reyes"}]) { key }
	upsertEmployments(inputs: [
		{key: "j1", person: "pia-2", company: "acme-2", start: "2020", current: true},
		{key: "j2", person: "rex", company: "acme", start: "2019", end: "2021"},
		{key: "j3", person: "rex", company: "bolt", start: "2022", current: true}]) { key }
}`

const mergeEach = `mutation {
	a: mergeEntities(keep: "Company:acme", others: ["Company:acme-2"]) { key }
	b: mergeEntities(keep: "Person:pia", others: ["Person:pia-2"]) { key }
	c: mergeEntities(keep: "Minister:mo", others: ["Minister:mo-2"]) { key }
}`

func TestMergingAndPartingEntities(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(twoOfEach, nil)
		a.expect(`mutation { mergeEntities(keep: "Company:acme", others: ["Company:cask", "Company:acme-2"]) { id mergedKeys ... on Company { city } } }`,
			`{"mergeEntities": {"id": "Company:acme", "mergedKeys": ["acme-2", "cask"], "city": "Oslo"}}`)
		a.expect(`mutation { unmergeEntity(id: "Company:acme-2") { id name mergedKeys } }`,
			`{"unmergeEntity": {"id": "Company:acme-2", "name": "Acme Rockets Inc", "mergedKeys": []}}`)
		a.expect(`{ company(key: "acme") { city mergedKeys } }`, `{"company": {"city": null, "mergedKeys": ["cask"]}}`)
		a.expect(`mutation { mergeEntities(keep: "Person:rex", others: ["Minister:mo"]) { mergedKeys ... on Person { minister { key } } } }`,
			`{"mergeEntities": {"mergedKeys": [], "minister": {"key": "mo"}}}`)
		a.expect(`mutation { a: markDifferent(a: "Company:cask", b: "Company:bolt") b: markDifferent(a: "Company:acme", b: "Company:bolt", different: false) }`,
			`{"a": true, "b": false}`)
	})
}

func TestJudgementsRefuseWhatCannotBe(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(twoOfEach, nil)
		for mutation, message := range map[string]string{
			`mergeEntities(keep: "Industry:avionics", others: []) { id }`:                  "keep: this takes the id of a Company",
			`mergeEntities(keep: "Company:acme", others: ["Company:bolt", "bolt"]) { id }`: "others[1]: an id is",
			`mergeEntities(keep: "Company:acme", others: ["Story:s"]) { id }`:              "others[0]: this takes",
			`mergeEntities(keep: "Company:acme", others: ["Person:pia"]) { id }`:           "can never be one",
			`mergeTraits(keep: "Company:acme", others: ["Company:bolt"]) { id }`:           "keep: this takes the id of an Industry",
			`mergeTraits(keep: "Industry:avionics", others: ["Product:rockets"]) { id }`:   "can never be one",
			`unmergeEntity(id: "Industry:avionics") { id }`:                                "id: this takes",
			`unmergeEntity(id: "Company:acme") { id }`:                                     "has not been merged",
			`unmergeTrait(id: "Company:acme") { id }`:                                      "id: this takes",
			`markDifferent(a: "Company:acme", b: "Industry:avionics")`:                     "b: this takes",
			`markDifferent(a: "Company:acme", b: "Company:acme")`:                          "name one record",
		} {
			a.refuse("mutation { "+mutation+" }", domain.CodeBadInput, message)
		}
		a.refuse(`mutation { mergeEntities(keep: "Company:acme", others: ["Company:bolt", "Company:none"]) { id } }`, domain.CodeNotFound, "none")
		a.expect(`{ company(key: "bolt") { key } }`, `{"company": {"key": "bolt"}}`)
	})
}

func TestAMergedKeyNamesItsSurvivorInEveryRead(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(twoOfEach, nil)
		a.data(mergeEach, nil)
		a.settle()
		a.expect(`{
			company(key: "acme-2") { key } person(key: "pia-2") { key } minister(key: "mo-2") { key } node(id: "Company:acme-2") { id }
			nodes(ids: ["Person:pia-2", "Person:none", "Person:pia", "Minister:mo-2"]) { id }
			people(filter: {employers: ["acme-2", "acme"]}) { totalCount nodes { key } }
			introductions(from: "acme-2", to: "bolt") { nodes { introducer { key } contact { key } } }
			path(from: "Person:pia-2", to: "Company:acme-2") { steps { from { id } to { id } } }
			itself: path(from: "Company:acme", to: "Company:acme-2") { steps { kind } }
			none: path(from: "Company:acme-2", to: "Company:none") { steps { kind } }
		}`, `{
			"company": {"key": "acme"}, "person": {"key": "pia"}, "minister": {"key": "mo"}, "node": {"id": "Company:acme"},
			"nodes": [{"id": "Person:pia"}, null, {"id": "Person:pia"}, {"id": "Minister:mo"}],
			"people": {"totalCount": 1, "nodes": [{"key": "pia"}]},
			"introductions": {"nodes": [{"introducer": {"key": "pia"}, "contact": {"key": "rex"}}]},
			"path": {"steps": [{"from": {"id": "Person:pia"}, "to": {"id": "Company:acme"}}]},
			"itself": {"steps": []}, "none": null
		}`)
		a.refuse(`{ introductions(from: "acme-2", to: "none") { totalCount } }`, domain.CodeNotFound, `"none"`)

		similar := func(arguments string) string {
			return a.data(`{ similarCompanies(`+arguments+`) { company { key } similarTo { key } } }`, nil)
		}
		require.Contains(t, similar(`to: ["acme-2"]`), `"similarTo":{"key":"acme"}`)
		require.Equal(t, similar(`to: ["acme"]`), similar(`to: ["acme-2", "acme"]`))
		require.Contains(t, similar(`to: ["cask"]`), `"acme"`)
		require.NotContains(t, similar(`to: ["cask"], exclude: ["acme-2"]`), `"acme"`)
	})
}

func TestAMergedTraitsNameNamesItsSurvivor(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(twoOfEach, nil)
		a.expect(`mutation {
			a: mergeTraits(keep: "Industry:Aerospace and  Defense", others: ["Industry:avionics", "Industry:AEROSPACE & Defense"]) { id aliases companies { totalCount } }
			b: mergeTraits(keep: "Product:rockets", others: ["Product:launchers"]) { aliases }
			c: mergeTraits(keep: "Hashtag:space", others: ["Hashtag:orbit"]) { aliases }
			d: mergeTraits(keep: "Technology:go", others: ["Technology:golang"]) { aliases }
		}`, `{"a": {"id": "Industry:aerospace and defense", "aliases": ["Aerospace & Defense", "Avionics"], "companies": {"totalCount": 4}},
			"b": {"aliases": ["Launchers"]}, "c": {"aliases": ["orbit"]}, "d": {"aliases": ["Golang"]}}`)
		a.settle()
		const filter = `{industries: ["AVIONICS"], products: ["Launchers"], hashtags: ["Orbit"], technologies: ["golang"]}`
		a.expect(`{
			node(id: "Industry:Avionics") { id }
			companies(filter: `+filter+`) { nodes { key } facets(kind: TECHNOLOGY) { count trait { key } } }
			employments(filter: {company: `+filter+`}) { nodes { key } }
			similarCompanies(to: ["bolt"], filter: `+filter+`) { company { key } }
			company(key: "bolt") { similarCompanies(filter: `+filter+`) { company { key } } }
			ask(question: "avionics companies that use Golang") { filter ignored companies { totalCount } }
		}`, `{
			"node": {"id": "Industry:aerospace and defense"},
			"companies": {"nodes": [{"key": "acme"}, {"key": "bolt"}], "facets": [{"count": 2, "trait": {"key": "go"}}]},
			"employments": {"nodes": [{"key": "j2"}, {"key": "j3"}]},
			"similarCompanies": [{"company": {"key": "acme"}}], "company": {"similarCompanies": [{"company": {"key": "acme"}}]},
			"ask": {"filter": {"about": ["aerospace and defense"], "technologies": ["go"]}, "ignored": [], "companies": {"totalCount": 2}}
		}`)
		a.expect(`mutation { unmergeTrait(id: "Industry:Avionics") { name aliases companies { nodes { key } } } }`,
			`{"unmergeTrait": {"name": "Avionics", "aliases": [], "companies": {"nodes": [{"key": "bolt"}]}}}`)
		require.Contains(t, a.data(`{ companies(filter: {industries: ["avionics"]}) { totalCount } }`, nil), `"totalCount":1`)
	})
}

func TestMergedKeysCostFewStatements(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(twoOfEach, nil)
		a.data(mergeEach, nil)
		for query, want := range map[string]int64{
			`{ nodes(ids: ["Company:acme", "Person:pia"]) { id } }`:                                    1,
			`{ nodes(ids: ["Company:none", "Person:none"]) { id } }`:                                   2,
			`{ nodes(ids: ["Company:acme-2", "Person:pia-2", "Minister:mo-2", "Person:rex"]) { id } }`: 3,
			`{ companies { nodes { mergedKeys } } }`:                                                   2,
			`{ traits(kind: INDUSTRY) { nodes { aliases } } }`:                                         2,
		} {
			a.statements.Store(0)
			a.data(query, nil)
			require.Equal(t, want, a.statements.Load(), query)
		}
	})
}
