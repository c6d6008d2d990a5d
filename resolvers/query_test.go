package resolvers_test

import (
	"testing"

	"interlock/domain"
)

func TestNodesKeepTheirPlaces(t *testing.T) {
	withCast(t, func(_ *testing.T, a *api) {
		a.expect(`{ nodes(ids: ["Person:bo", "Company:ACME", "Company:acme", "Person:bo"]) { __typename key } }`,
			`{"nodes": [{"__typename": "Person", "key": "bo"}, null, {"__typename": "Company", "key": "acme"}, {"__typename": "Person", "key": "bo"}]}`)
		a.refuse(`{ node(id: "acme") { key } }`, domain.CodeBadInput, "Company:acme")
	})
}

func TestArgumentsOutOfRange(t *testing.T) {
	withCast(t, func(_ *testing.T, a *api) {
		for query, want := range map[string]string{
			`{ person(key: "ann") { colleagues(depth: 5) { totalCount } } }`:                                 "depth must be from 1 to 4",
			`{ person(key: "ann") { connectionsThroughStories(depth: 0) { totalCount } } }`:                  "depth must be from 1 to 3",
			`{ path(from: "Person:ann", to: "Person:bo", maxHops: 25) { steps { kind } } }`:                  "maxHops must be from 1 to 24",
			`{ people(after: "nonsense") { totalCount } }`:                                                   "not a cursor",
			`{ stories(after: "` + domain.Cursor("key", domain.Position{Key: "ann"}) + `") { totalCount } }`: "another list",
		} {
			a.refuse(query, domain.CodeBadInput, want)
		}
	})
}

func TestWaysIn(t *testing.T) {
	withCast(t, func(_ *testing.T, a *api) {
		a.data(`mutation { upsertEmployments(inputs: [
			{person: "ann", company: "acme", current: true},
			{person: "ann", company: "zenith", start: "2020-01", end: "2020-01"},
			{person: "bo", company: "zenith", start: "2019", current: true}]) { key } }`, nil)
		a.expect(`{ introductions(from: "acme", to: "zenith") { nodes { introducer { key } contact { key } kind daysTogether via { start } } } }`,
			`{"introductions": {"nodes": [{"introducer": {"key": "ann"}, "contact": {"key": "bo"}, "kind": "WORKED_TOGETHER", "daysTogether": 31, "via": [{"start": "2020-01"}, {"start": "2019"}]}]}}`)
		a.expect(`{
			self: path(from: "Person:ann", to: "Person:ann") { steps { kind } }
			nobody: path(from: "Person:x", to: "Person:x") { steps { kind } }
			far: path(from: "Company:acme", to: "Person:bo", through: [EMPLOYMENT], maxHops: 2) { steps { kind } }
			near: path(from: "Company:acme", to: "Person:bo") { steps { kind to { key } employment { start } } } }`,
			`{"self": {"steps": []}, "nobody": null, "far": null, "near": {"steps": [
				{"kind": "COMPETITION", "to": {"key": "zenith"}, "employment": null},
				{"kind": "EMPLOYMENT", "to": {"key": "bo"}, "employment": {"start": "2019"}}]}}`)
	})
}

func TestSimilarCompaniesAreExplained(t *testing.T) {
	withCast(t, func(_ *testing.T, a *api) {
		a.data(`mutation { upsertCompanies(inputs: [
			{key: "acme", industries: ["Shipping"]}, {key: "zenith", industries: ["shipping"]}, {key: "blank", name: "Blank"},
			{key: "oven", name: "Oven", industries: ["Baking"]}, {key: "crust", name: "Crust", industries: ["Baking"]}]) { key } }`, nil)
		a.settle()
		a.expect(`{ company(key: "blank") { similarCompanies { score } }
			similarCompanies(to: ["acme"], first: 1) { company { key } similarTo { key } sharedTraits { name } sharedWords closeInMeaning } }`,
			`{"company": {"similarCompanies": []},
			  "similarCompanies": [{"company": {"key": "zenith"}, "similarTo": {"key": "acme"}, "sharedTraits": [{"name": "Shipping"}],
			    "sharedWords": ["shipping"], "closeInMeaning": false}]}`)
		a.refuse(`{ similarCompanies(to: ["nope"]) { score } }`, domain.CodeNotFound, "nope")
	})
}

func TestAskFindsNothingWhenItUnderstandsNothing(t *testing.T) {
	withCast(t, func(_ *testing.T, a *api) {
		a.expect(`{ ask(question: "companies in the United Kingdom") { filter companies { nodes { key } } } }`,
			`{"ask": {"filter": {"countries": ["GB"]}, "companies": {"nodes": [{"key": "acme"}]}}}`)
		a.expect(`{ ask(question: "companies shunning France") { filter companies { totalCount facets(kind: INDUSTRY) { count } } } }`,
			`{"ask": {"filter": {}, "companies": {"totalCount": 0, "facets": []}}}`)
	})
}

func TestLookAlikesFollowMergedTraitsAndNewJobs(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(`mutation { upsertCompanies(inputs: [
			{key: "acme", name: "Acme", industries: ["Shipping"], headcount: 20000}, {key: "boat", name: "Boat", industries: ["Freight"]},
			{key: "crate", name: "Crate", industries: ["Freight"]}]) { key } }`, nil)
		alike := func(want string) {
			t.Helper()
			a.settle()
			a.expect(`{ similarCompanies(to: ["acme"]) { company { key } } }`, `{"similarCompanies": [`+want+`]}`)
		}
		alike("")
		a.data(`mutation { mergeTraits(keep: "Industry:shipping", others: ["Industry:freight"]) { key } }`, nil)
		alike(`{"company": {"key": "boat"}}, {"company": {"key": "crate"}}`)
		a.data(`mutation { upsertPeople(inputs: [{key: "pat", name: "Pat"}]) { key }
			upsertEmployments(inputs: [{person: "pat", company: "crate"}]) { title } }`, nil)
		alike(`{"company": {"key": "crate"}}, {"company": {"key": "boat"}}`)
	})
}
