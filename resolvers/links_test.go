package resolvers_test

import (
	"fmt"
	"testing"

	"interlock/domain"
)

const threeFirms = `mutation { upsertCompanies(inputs: [{key: "a", name: "A"}, {key: "b", name: "B"}, {key: "c", name: "C"}], dataset: "register") { key } }`

func TestALinkIsFoundByEachOfItsKeys(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(threeFirms, nil)
		a.data(`mutation {
			upsertPeople(inputs: [{key: "p", name: "P"}]) { key }
			upsertMinisters(inputs: [{key: "m", name: "M"}]) { key }
			upsertEmployments(inputs: [{key: "j1", person: "p", company: "a", title: "Clerk"}], dataset: "register") { key }
			twin: upsertEmployments(inputs: [{key: "j2", person: "p", company: "a", title: "Clerk"}], dataset: "crm") { key }
			upsertOwnerships(inputs: [{key: "k", owner: "Person:p", company: "a", share: 5}]) { key }
			upsertPosts(inputs: [{key: "k", minister: "m", title: "Envoy"}]) { key }
			upsertInvestments(investor: "a", inputs: [{key: "k", company: "b", amount: 7}]) { key }
		}`, nil)
		a.expect(`{
			employment(key: "j2") { key person { key } } ownership(key: "k") { share } post(key: "k") { title } investment(key: "k") { investor { key } }
			none: employment(key: "k") { key } odd: post(key: "\u0000") { key }
		}`, `{
			"employment": {"key": "j1", "person": {"key": "p"}}, "ownership": {"share": 5}, "post": {"title": "Envoy"}, "investment": {"investor": {"key": "a"}},
			"none": null, "odd": null
		}`)
	})
}

func TestOneInvestmentChangesAndTheOthersStay(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(threeFirms, nil)
		a.data(`mutation { upsertInvestments(investor: "a", inputs: [{key: "1", company: "b", amount: 1}, {key: "2", company: "c", amount: 2}], dataset: "register") { key } }`, nil)
		version := decode[struct{ Investment versioned }](a, `{ investment(key: "1") { version } }`, nil).Investment.Version
		correct := fmt.Sprintf(`mutation { upsertInvestments(investor: "a", inputs: [{key: "1", company: "b", amount: 9%s}]) { key } }`, ifVersion(version))
		a.data(correct, nil)
		a.refuse(correct, domain.CodeConflict, "has changed")
		const amounts = `{ company(key: "a") { investments { nodes { amount } } } }`
		a.expect(amounts, `{"company": {"investments": {"nodes": [{"amount": 9}, {"amount": 2}]}}}`)

		a.expect(`mutation { deleteInvestments(keys: ["1", "none"]) }`, `{"deleteInvestments": 1}`)
		a.refuse(correct, domain.CodeConflict, "deleted")
		a.refuse(`mutation { upsertInvestments(investor: "none", inputs: [{company: "b"}]) { key } }`, domain.CodeNotFound, "none")
		a.expect(amounts, `{"company": {"investments": {"nodes": [{"amount": 2}]}}}`)
	})
}

func TestACompetitionEndsWhicheverSideStatedIt(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		const stated = `mutation { upsertCompanies(inputs: [{key: "b", competitors: ["a"]}], dataset: "register") { key } }`
		expect := func(nodes string) {
			t.Helper()
			a.expect(`{ company(key: "a") { competitors { nodes { key } } } }`, `{"company": {"competitors": {"nodes": [`+nodes+`]}}}`)
		}
		a.data(threeFirms, nil)
		a.data(stated, nil)
		a.expect(`mutation { setCompetition(a: "a", b: "c") }`, `{"setCompetition": true}`)
		expect(`{"key": "b"}, {"key": "c"}`)
		a.expect(`mutation { setCompetition(a: "a", b: "b", compete: false) }`, `{"setCompetition": false}`)
		a.data(stated, nil)
		expect(`{"key": "c"}`)

		a.data(`mutation { upsertCompanies(inputs: [{key: "d", name: "D"}]) { key } mergeEntities(keep: "Company:d", others: ["Company:c"]) { key } }`, nil)
		a.data(`mutation { setCompetition(a: "c", b: "a", compete: false) }`, nil)
		expect(``)
		a.data(`mutation { setCompetition(a: "a", b: "c") }`, nil)
		expect(`{"key": "d"}`)
		a.data(`mutation { setCompetition(a: "d", b: "a", compete: false) }`, nil)
		expect(``)

		a.data(`mutation { setCompetition(a: "a", b: "c", dataset: "crm") }`, nil)
		a.data(`mutation { setCompetition(a: "d", b: "a", compete: false, dataset: "crm") }`, nil)
		expect(``)
		a.refuse(`mutation { setCompetition(a: "a", b: "a") }`, domain.CodeBadInput, "its own competitor")
		a.refuse(`mutation { setCompetition(a: "a", b: "none") }`, domain.CodeNotFound, "none")
	})
}

func TestAFormerProductCanBeRemoved(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.data(`mutation { upsertCompanies(inputs: [{key: "a", name: "A", products: ["Widgte", "Bolt"]}, {key: "a", products: ["Widget"]}]) { key } }`, nil)
		a.expect(`mutation { upsertCompanies(inputs: [{key: "a", formerProducts: ["Bolt"]}]) { products { name } formerProducts { name } } }`,
			`{"upsertCompanies": [{"products": [{"name": "Widget"}], "formerProducts": [{"name": "Bolt"}]}]}`)
	})
}

func TestACallerIsToldTheirScopes(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		a.scopes = []domain.Scope{domain.ScopeRead, domain.ScopeContact}
		a.expect(`{ caller { scopes dataset } }`, `{"caller": {"scopes": ["read", "contact"], "dataset": null}}`)
	})
}
