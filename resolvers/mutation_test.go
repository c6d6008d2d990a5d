package resolvers_test

import (
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
)

const cast = `mutation {
  upsertCompanies(inputs: [
    {key: "acme", name: "Acme Freight", city: "Leeds", domain: "https://www.Acme.example/about", country: "uk", revenue: 3000000000, competitors: ["zenith"]},
    {key: "zenith", name: "Zenith Marine"}]) { key }
  upsertPeople(inputs: [{key: "ann", name: "Ann Okoro"}, {key: "bo", name: "Bo Lindqvist"}]) { key }
}`

func withCast(t *testing.T, test func(*testing.T, *api)) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(cast, nil)
		test(t, a)
	})
}

func TestNullClearsAndAbsentKeeps(t *testing.T) {
	withCast(t, func(t *testing.T, a *api) {
		a.data(`mutation { upsertCompanies(inputs: [{key: "acme", city: null}]) { key } }`, nil)
		require.Equal(t, `{"company":{"name":"Acme Freight","city":null,"domain":"acme.example","country":"GB","revenue":3000000000}}`,
			a.data(`{ company(key: "acme") { name city domain country revenue } }`, nil))
	})
}

func TestEachMutationFieldShowsItsOwnWrite(t *testing.T) {
	withCast(t, func(_ *testing.T, a *api) {
		a.expect(`mutation {
			a: upsertCompanies(inputs: [{key: "acme", hashtags: ["One"]}]) { ...Tags }
			b: upsertCompanies(inputs: [{key: "acme", hashtags: ["Two", " TWO "]}]) { ...Tags }
		} fragment Tags on Company { hashtags { key name } }`,
			`{"a": [{"hashtags": [{"key": "one", "name": "One"}]}], "b": [{"hashtags": [{"key": "two", "name": "Two"}]}]}`)
	})
}

func TestAnInvalidInputIsNamedAndNothingIsWritten(t *testing.T) {
	withCast(t, func(_ *testing.T, a *api) {
		for bad, want := range map[string]string{
			`{key: "x"}`:                                                    "inputs[1].name: a name is required",
			`{key: "acme", name: null}`:                                     "inputs[1].name: a name can be changed but not cleared",
			`{key: " ", name: "X"}`:                                         "inputs[1].key",
			`{key: "acme", headcount: -1}`:                                  "inputs[1].headcount",
			`{key: "acme", country: "Atlantis"}`:                            "inputs[1].country",
			`{key: "acme", city: "a\u0000"}`:                                "inputs[1].city",
			`{key: "acme", competitors: ["acme"]}`:                          "inputs[1].competitors",
			`{key: "acme", investments: [{company: "zenith", amount: -5}]}`: "inputs[1].investments[0].amount",
		} {
			a.refuse(`mutation { upsertCompanies(inputs: [{key: "new", name: "New"}, `+bad+`]) { key } }`, domain.CodeBadInput, want)
		}
		a.refuse(`mutation { upsertPeople(inputs: [{key: "`+strings.Repeat("k", 257)+`", name: "K"}]) { key } }`, domain.CodeLimitExceeded, "max-key-bytes")
		a.refuse(`mutation { upsertEmployments(inputs: [{person: "ann", company: "nope"}]) { key } }`, domain.CodeNotFound, "inputs[0].company")
		a.refuse(`mutation { upsertEmployments(inputs: [{person: "ann", company: "acme", start: "2020", end: "2019-12"}]) { key } }`, domain.CodeBadInput, "inputs[0].end")
		a.expect(`{ status { companies people employments } }`, `{"status": {"companies": 2, "people": 2, "employments": 0}}`)
	})
}

func TestDroppedProducts(t *testing.T) {
	withCast(t, func(_ *testing.T, a *api) {
		for _, step := range []struct{ products, policy, present, former string }{
			{`"a", "b"`, "ARCHIVE", `{"key":"a"},{"key":"b"}`, ``},
			{`"b"`, "ARCHIVE", `{"key":"b"}`, `{"key":"a"}`},
			{`"c"`, "KEEP", `{"key":"b"},{"key":"c"}`, `{"key":"a"}`},
			{`"c"`, "DELETE", `{"key":"c"}`, `{"key":"a"}`},
			{`"A"`, "ARCHIVE", `{"key":"a"}`, `{"key":"c"}`},
		} {
			a.expect(`mutation { c: upsertCompanies(inputs: [{key: "acme", products: [`+step.products+`]}], droppedProducts: `+step.policy+`) { products { key } formerProducts { key } } }`,
				`{"c": [{"products": [`+step.present+`], "formerProducts": [`+step.former+`]}]}`)
		}
	})
}

func TestCompetitorsAndInvestmentsReplaceOnlyWhatTheCompanyStated(t *testing.T) {
	withCast(t, func(_ *testing.T, a *api) {
		a.expect(`mutation { c: upsertCompanies(inputs: [{key: "zenith", competitors: [], investments: [{company: "acme", date: "2019"}, {company: "acme", date: "2020", amount: 5}]}]) {
			competitors { nodes { key } } investments { totalCount } } }`,
			`{"c": [{"competitors": {"nodes": [{"key": "acme"}]}, "investments": {"totalCount": 2}}]}`)
		a.expect(`mutation { c: upsertCompanies(inputs: [{key: "acme", competitors: null}, {key: "zenith", investments: [{company: "acme", date: "2020"}]}]) {
			competitors { totalCount } funding { nodes { date amount investor { key } } } } }`,
			`{"c": [{"competitors": {"totalCount": 0}, "funding": {"nodes": [{"date": "2020", "amount": 5, "investor": {"key": "zenith"}}]}},
			        {"competitors": {"totalCount": 0}, "funding": {"nodes": []}}]}`)
	})
}

func TestJobsAreNeverDuplicated(t *testing.T) {
	withCast(t, func(_ *testing.T, a *api) {
		career := func(want string) {
			a.t.Helper()
			a.expect(`{ person(key: "ann") { employments { nodes { title current } } } }`, `{"person": {"employments": {"nodes": [`+want+`]}}}`)
		}
		twice := func(mutation string) {
			a.data(`mutation { a: `+mutation+` { key } b: `+mutation+` { key } }`, nil)
		}
		twice(`upsertPeople(inputs: [{key: "ann", addEmployer: "acme"}])`)
		career(`{"title": null, "current": true}`)

		twice(`upsertEmployments(inputs: [{key: "j", person: "ann", company: "acme", title: "Clerk", start: "2010", end: "2012"}])`)
		twice(`upsertEmployments(inputs: [{person: "ann", company: "acme", title: "Clerk", start: "2010"}])`)
		career(`{"title": "Clerk", "current": false}`)

		twice(`upsertEmployments(inputs: [{person: "ann", company: "acme", title: "Chief", start: "2020", current: true}, {person: "bo", company: "acme"}])`)
		twice(`upsertPeople(inputs: [{key: "ann", addEmployer: "acme"}])`)
		career(`{"title": "Chief", "current": true}, {"title": "Clerk", "current": false}`)
		a.expect(`{ person(key: "bo") { colleagues { totalCount } } company(key: "acme") { employees { totalCount } } }`,
			`{"person": {"colleagues": {"totalCount": 1}}, "company": {"employees": {"totalCount": 2}}}`)

		twice(`upsertEmployments(inputs: [{key: "j", person: "ann", company: "zenith"}], replace: true)`)
		career(`{"title": "Clerk", "current": false}`)
		a.expect(`mutation { a: deleteEmployments(keys: ["j", "j", "nope"]) b: deleteEmployments(keys: ["j"]) }`, `{"a": 1, "b": 0}`)
		a.expect(`{ status { employments } }`, `{"status": {"employments": 1}}`)
	})
}

func TestTwentyClientsUpsertOneNewKey(t *testing.T) {
	withCast(t, func(t *testing.T, a *api) {
		var clients sync.WaitGroup
		for range 20 {
			clients.Go(func() {
				assert.Empty(t, a.send(`mutation { upsertPeople(inputs: [{key: "cy", name: "Cy", addEmployer: "acme"}]) { key } }`, nil).Errors)
			})
		}
		clients.Wait()
		a.expect(`{ status { people employments } }`, `{"status": {"people": 3, "employments": 1}}`)
	})
}

func TestDeleteNodes(t *testing.T) {
	withCast(t, func(_ *testing.T, a *api) {
		a.refuse(`mutation { deleteNodes(ids: ["Person:ann", "Industry:x"]) }`, domain.CodeBadInput, "ids[1]")
		a.expect(`mutation { none: deleteNodes(ids: []) some: deleteNodes(ids: ["Company:acme", "Company:acme", "Company:ACME"]) }`, `{"none": 0, "some": 1}`)
		a.expect(`{ status { people } company(key: "zenith") { competitors { totalCount } } }`, `{"status": {"people": 2}, "company": {"competitors": {"totalCount": 0}}}`)
	})
}

func TestVerdictsOutrankTheText(t *testing.T) {
	withCast(t, func(_ *testing.T, a *api) {
		a.data(`mutation { upsertStories(inputs: [{key: "s", title: "Acme Freight’s results"}]) { key } }`, nil)
		a.settle()
		verdict := func(entity, verdict, want string) {
			a.expect(`mutation { s: setMention(story: "s", entity: "`+entity+`", verdict: `+verdict+`) {
				mentions { edges { origin node { key } } } blockedMentions { key } } }`, `{"s": `+want+`}`)
		}
		verdict("Company:acme", "BLOCKED", `{"mentions": {"edges": []}, "blockedMentions": [{"key": "acme"}]}`)
		verdict("Company:acme", "AUTOMATIC", `{"mentions": {"edges": [{"origin": "TEXT", "node": {"key": "acme"}}]}, "blockedMentions": []}`)
		verdict("Person:bo", "PINNED", `{"mentions": {"edges": [{"origin": "TEXT", "node": {"key": "acme"}}, {"origin": "EDITOR", "node": {"key": "bo"}}]}, "blockedMentions": []}`)
		a.refuse(`mutation { setMention(story: "s", entity: "Person:nope", verdict: PINNED) { key } }`, domain.CodeNotFound, "entity: no Person")
	})
}
