package resolvers_test

import (
	"testing"

	"interlock/domain"
)

const cabinet = `mutation {
	upsertCompanies(inputs: [{key: "trade", name: "Ministry of Trade"}, {key: "acme", name: "Kestwick Freight"},
		{key: "fund", name: "Orrowmere Fund", investments: [{key: "seed", company: "acme", amount: 5}]}]) { key }
	upsertPeople(inputs: [{key: "ilka", name: "Ilka Varnhagen"}]) { key }
	upsertMinisters(inputs: [{key: "m", name: "I. Varnhagen", person: "ilka"}, {key: "other", name: "Osric Tellwright"}]) { key }
	upsertOwnerships(inputs: [{key: "stake", owner: "Person:ilka", company: "acme", share: 30}]) { key }
	upsertPosts(inputs: [{minister: "m", title: "Minister for Trade", organisation: "trade", start: "2015", end: "2018"},
		{key: "whip", minister: "m", title: "Chief Whip", start: "2019", current: true}]) { key }
	upsertStories(inputs: [{key: "s", title: "Orrowmere Fund expands"}]) { key }
}`

func TestPosts(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(cabinet, nil)
		a.data(cabinet, nil)
		const posts = `{ minister(key: "m") { posts { nodes { title current organisation { key } minister { key } } } then: posts(asOf: "2018-12") { totalCount } } }`
		answer := func(organisation string) string {
			return `{"minister": {"then": {"totalCount": 1}, "posts": {"nodes": [
				{"title": "Chief Whip", "current": true, "organisation": null, "minister": {"key": "m"}},
				{"title": "Minister for Trade", "current": false, "organisation": ` + organisation + `, "minister": {"key": "m"}}]}}}`
		}
		a.expect(posts, answer(`{"key": "trade"}`))
		a.data(`mutation { upsertPosts(inputs: [{minister: "m", title: "Minister for Trade", start: "2015", source: "gazette"}]) { key } }`, nil)
		a.expect(posts, answer(`{"key": "trade"}`))
		a.data(`mutation { deleteNodes(ids: ["Company:trade"]) }`, nil)
		a.expect(posts, answer("null"))
		a.refuse(`mutation { upsertPosts(inputs: [{minister: "m", title: " "}]) { key } }`, domain.CodeBadInput, "inputs[0].title")
		a.refuse(`mutation { upsertPosts(inputs: [{minister: "m", title: "T", organisation: "trade"}]) { key } }`, domain.CodeNotFound, "inputs[0].organisation")
		a.expect(`mutation { deletePosts(keys: ["whip", "none"]) }`, `{"deletePosts": 1}`)
	})
}

func TestAPersonIsOneMinister(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(cabinet, nil)
		a.expect(`{ minister(key: "m") { person { minister { key } } } other: minister(key: "other") { person { key } } }`,
			`{"minister": {"person": {"minister": {"key": "m"}}}, "other": {"person": null}}`)
		a.refuse(`mutation { upsertMinisters(inputs: [{key: "other", person: "ilka"}]) { key } }`, domain.CodeBadInput, `already the minister "m"`)
		a.refuse(`mutation { upsertMinisters(inputs: [{key: "other", person: "nobody"}]) { key } }`, domain.CodeNotFound, "inputs[0].person")
		a.expect(`mutation { upsertMinisters(inputs: [{key: "m", person: null}, {key: "other", person: "ilka"}, {key: "other", party: "P"}]) { person { key } } }`,
			`{"upsertMinisters": [{"person": null}, {"person": {"key": "ilka"}}, {"person": {"key": "ilka"}}]}`)
		a.data(`mutation { erasePerson(key: "ilka") }`, nil)
		a.expect(`{ minister(key: "other") { person { key } } }`, `{"minister": {"person": null}}`)
	})
}

func TestAPathGivesWhatIsBehindEachStep(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(cabinet, nil)
		a.settle()
		step := func(kind, post, ownership, investment, spans string) string {
			return `{"kind": "` + kind + `", "post": ` + post + `, "ownership": ` + ownership + `, "investment": ` + investment + `, "spans": [` + spans + `]}`
		}
		a.expect(`{ path(from: "Company:trade", to: "Story:s") { steps { kind post { title } ownership { share } investment { key } spans { text } } } }`,
			`{"path": {"steps": [`+step("POST", `{"title": "Minister for Trade"}`, "null", "null", "")+`,`+step("SAME_PERSON", "null", "null", "null", "")+`,`+
				step("OWNERSHIP", "null", `{"share": 30}`, "null", "")+`,`+step("INVESTMENT", "null", "null", `{"key": "seed"}`, "")+`,`+
				step("MENTION", "null", "null", "null", `{"text": "Orrowmere Fund"}`)+`]}}`)
		a.expect(`{ path(from: "Company:trade", to: "Company:acme", through: [POST, OWNERSHIP]) { steps { kind } } }`, `{"path": null}`)
	})
}

func TestIdentifiers(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.expect(`mutation {
			upsertCompanies(inputs: [{key: "a", name: "A", identifiers: [
				{scheme: "CIK", value: " 0000123 "}, {scheme: "cik", value: "123"}, {scheme: "crm", value: "x:Y \"*\""}, {scheme: "ticker", value: "KSTW"}]}]) { identifiers { scheme value } }
			upsertPeople(inputs: [{key: "p", name: "P", identifiers: [{scheme: "cik", value: "123"}]}]) { key }
		}`, `{"upsertPeople": [{"key": "p"}], "upsertCompanies": [{"identifiers": [
			{"scheme": "cik", "value": "0000123"}, {"scheme": "crm", "value": "x:Y \"*\""}, {"scheme": "ticker", "value": "KSTW"}]}]}`)
		const lookups = `{ cik: identified(scheme: "Cik", value: "0123") { id } ticker: identified(scheme: "ticker", value: "kstw") { id }
			own: identified(scheme: "crm", value: "x:Y \"*\"") { id } other: identified(scheme: "crm", value: "x:y \"*\"") { id } }`
		a.expect(lookups, `{"cik": [{"id": "Company:a"}, {"id": "Person:p"}], "ticker": [{"id": "Company:a"}], "own": [{"id": "Company:a"}], "other": []}`)
		a.data(`mutation { upsertCompanies(inputs: [{key: "a", identifiers: [{scheme: "ticker", value: "KSTW"}]}]) { key } erasePerson(key: "p") }`, nil)
		a.expect(lookups, `{"cik": [], "ticker": [{"id": "Company:a"}], "own": [], "other": []}`)
		for _, bad := range []string{`{scheme: "a:b", value: "c"}`, `{scheme: "", value: "c"}`, `{scheme: "cik", value: " "}`} {
			a.refuse(`mutation { upsertCompanies(inputs: [{key: "a", identifiers: [`+bad+`]}]) { key } }`, domain.CodeBadInput, "inputs[0].identifiers")
		}
	})
}
