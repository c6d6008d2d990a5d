package resolvers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store/testdb"
)

// hire stores jobs, each given as "person company" and the rest of its input, with their people and companies.
func hire(a *api, jobs ...string) {
	var people, companies, inputs []string
	for _, job := range jobs {
		parts := strings.SplitN(job+" ", " ", 3)
		people, companies = append(people, fmt.Sprintf("{key: %q, name: %[1]q}", parts[0])), append(companies, fmt.Sprintf("{key: %q, name: %[1]q}", parts[1]))
		inputs = append(inputs, fmt.Sprintf("{person: %q, company: %q %s}", parts[0], parts[1], parts[2]))
	}
	a.data(fmt.Sprintf(`mutation { upsertPeople(inputs: %v) { key } upsertCompanies(inputs: %v) { key } upsertEmployments(inputs: %v) { key } }`, people, companies, inputs), nil)
}

func TestIntroductionsShowWhatTheyRestOn(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		hire(a, `ann us current: true`, `ann old start: "2010", end: "2011", current: false`, `ann club current: true`,
			`bo them current: true`, `bo old start: "2011", end: "2015", current: false`, `bo club start: "2001", current: true`,
			`cy them current: true`, `cy club current: true`,
			`di us current: true`, `di them start: "2999", current: true`)
		a.expect(`{ introductions(from: "us", to: "them") { totalCount nodes { contact { key } kind daysTogether dated together { company { key } days } } } }`,
			`{"introductions": {"totalCount": 2, "nodes": [
				{"contact": {"key": "bo"}, "kind": "WORKED_TOGETHER", "daysTogether": 366, "dated": true,
					"together": [{"company": {"key": "old"}, "days": 365}, {"company": {"key": "club"}, "days": null}]},
				{"contact": {"key": "cy"}, "kind": "WORKED_TOGETHER", "daysTogether": 1, "dated": false, "together": [{"company": {"key": "club"}, "days": null}]}]}}`)
	})
}

func TestIntroductionsOfUnknownStatus(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		hire(a, `ann us`, `ann them start: "1990", end: "1991", current: false`, `founder them`, `since them start: "2020"`,
			`left them current: false`, `ended them end: "2020", current: null`, `later them start: "2999"`, `due them start: "2999", current: true`)
		a.expect(`{
			known: introductions(from: "us", to: "them") { totalCount }
			all: introductions(from: "us", to: "them", includeUnknown: true) { nodes { contact { key } kind together { days } } }
		}`, `{"known": {"totalCount": 0}, "all": {"nodes": [
			{"contact": {"key": "founder"}, "kind": "ALUMNUS", "together": []}, {"contact": {"key": "since"}, "kind": "ALUMNUS", "together": []}]}}`)
	})
}

func TestIntroductionsToAJob(t *testing.T) {
	onEachStore(t, func(_ *testing.T, a *api) {
		hire(a, `ann us current: true`, `ann them current: false`, `bo club title: "Chair", current: true`,
			`bo them title: "V.P., C++ Engineering (Zürich)", current: true`, `bo them title: "Adviser", current: true`, `bo them title: "CTO", current: false`)
		for arguments, want := range map[string]int{
			`title: " "`: 1, `title: "vp"`: 1, `title: "engineering vice president"`: 1, `title: "c++"`: 1, `title: "ZURICH"`: 1,
			`title: "engineer"`: 0, `title: "C#"`: 0, `title: "vp sales"`: 0, `title: "chair"`: 0, `title: "*"`: 0, `title: "cto"`: 0,
			`filter: {seniorities: [VICE_PRESIDENT]}`: 1, `filter: {seniorities: [ADVISER]}, title: "vp"`: 0, `filter: {status: [FORMER]}`: 0,
			`filter: {company: {keys: ["them"]}}`: 1, `filter: {company: {keys: ["us"]}}`: 0,
		} {
			a.expect(fmt.Sprintf(`{ introductions(from: "us", to: "them", %s) { totalCount } }`, arguments), fmt.Sprintf(`{"introductions": {"totalCount": %d}}`, want))
		}
		from := func(id string) string {
			return fmt.Sprintf(`{ company(key: "them") { introductions(from: %q, filter: {titles: ["advisor"]}) { nodes { via { title } } } } }`, id)
		}
		for _, id := range []string{"Company:us", "Person:ann"} {
			a.expect(from(id), `{"company": {"introductions": {"nodes": [{"via": [{"title": null}, {"title": "Adviser"}]}]}}}`)
		}
		a.refuse(from("Person:us"), domain.CodeNotFound, `"us"`)
		a.refuse(from("Story:s"), domain.CodeBadInput, "a company or a person")
		a.refuse(`{ introductions(from: "ann", to: "them") { totalCount } }`, domain.CodeNotFound, `"ann"`)
	})
}

func TestIntroductionsToManyCompaniesAreBatched(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		testdb.Put(t, a.store, firms(12)...)
		run := func(n int) (ways int, statements int64) {
			a.statements.Store(0)
			return strings.Count(a.data(`query ($n: Int!) { companies(first: $n) { nodes { introductions(from: "Company:c001", includeUnknown: true) {
				nodes { dated contact { name } together { company { industries { id } } } via { company { id } } }
			} } } }`, vars{"n": n}), `"dated"`), a.statements.Load()
		}
		run(1) // the embedded store reads its adjacency lists once

		fewWays, few := run(1)
		manyWays, many := run(12)
		require.Greater(t, manyWays, 2*fewWays)
		require.Equal(t, few, many)
	})
}
