package resolvers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
)

const firmsToFilter = `mutation {
	upsertCompanies(inputs: [
		{key: "fund", name: "Harbour Fund", investments: [{company: "pay"}]},
		{key: "old", name: "Harbour Partners"},
		{key: "pay", name: "Quillpay", city: "London, UK", country: "GB", industries: ["Fin-Tech"], hashtags: ["robo"], competitors: ["coin"],
			description: "Payments for <b>small</b> shops"},
		{key: "coin", name: "Tarn Coin", city: "Paris", country: "FR", hashtags: ["fintech", "crypto"], products: ["Global Patent Search", "General Price Survey", "Prices"], description: "Shops, small and large"},
		{key: "jet", name: "Orrel Jets", industries: ["Aerospace & Defense"], hashtags: ["drones", "uav"], technologies: ["Unmanned Aerial Systems"]}
	]) { key }
	upsertPeople(inputs: [{key: "ada", name: "Ada Voss"}, {key: "bo", name: "Bo Lind"}, {key: "bo2", name: "B. Lind"}]) { key }
	upsertEmployments(inputs: [
		{key: "1", person: "ada", company: "pay", title: "Chief Technology Officer", start: "2020", current: true},
		{key: "2", person: "ada", company: "pay", title: "Director", start: "2015", end: "2017"},
		{key: "3", person: "ada", company: "jet", title: "Director", start: "2016", current: true},
		{key: "4", person: "bo", company: "coin", title: "CTO"},
		{key: "5", person: "bo", company: "pay", title: "Director of Sales", current: true}
	]) { key }
	upsertMinisters(inputs: [{key: "m1", name: "Rhea Holt", party: "Social Democrats"}, {key: "m2", name: "Ivo Marsh", party: "Greens"}]) { key }
	upsertPosts(inputs: [{minister: "m1", title: "Minister for Water", start: "2010", end: "2012"}]) { key }
	upsertStories(inputs: [{key: "s1", title: "A merger", body: "<p class=\"lead\">Talks with the Bank of Tarn</p>"}, {key: "s2", title: "Tarn's bank"}]) { key }
	a: setMention(story: "s1", entity: "Person:bo", verdict: PINNED) { key }
	b: setMention(story: "s1", entity: "Company:pay", verdict: PINNED) { key }
	c: setMention(story: "s2", entity: "Company:pay", verdict: PINNED) { key }
	d: mergeEntities(keep: "Company:fund", others: ["Company:old"]) { key }
	e: mergeEntities(keep: "Person:bo", others: ["Person:bo2"]) { key }
	f: mergeTraits(keep: "Product:prices", others: ["Product:general price survey"]) { key }
	mergeTraits(keep: "Hashtag:uav", others: ["Hashtag:drones"]) { key }
}`

// keysIn gives the keys that a list has, at the root or below one node.
func (a *api) keysIn(list string) string {
	a.t.Helper()
	query := "{ " + list + " { nodes { key } } }" + strings.Repeat(" }", strings.Count(list, "{")-strings.Count(list, "}"))
	parts := strings.Split(a.data(query, nil), `"key":"`)[1:]
	return strings.Join(domain.Map(parts, func(part string) string { return part[:strings.Index(part, `"`)] }), " ")
}

func TestFiltersCompose(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(firmsToFilter, nil)
		for list, want := range map[string]string{
			`companies(filter: {about: ["fintech"], not: {about: ["crypto"]}})`:             "pay",
			`companies(filter: {about: ["drone"]})`:                                         "jet",
			`companies(filter: {any: [{cities: ["london"]}, {about: ["aerospace"]}]})`:      "jet pay",
			`companies(filter: {not: {countries: ["France"]}})`:                             "fund jet pay",
			`companies(filter: {countries: ["GB"], not: {keys: []}})`:                       "pay",
			`companies(filter: {about: ["GPS", "UAS"]})`:                                    "jet",
			`companies(filter: {about: ["survey"]})`:                                        "coin",
			`companies(filter: {text: "\"small shops\""})`:                                  "pay",
			`companies(filter: {any: [{backedBy: ["old"]}, {competitorOf: ["pay"]}]})`:      "coin pay",
			`companies(filter: {not: {any: [{keys: ["old"]}, {name: "quilpay"}]}})`:         "coin jet",
			`companies(filter: {all: [{name: "Nobody Suchlike"}]})`:                         "",
			`companies(filter: {job: {seniorities: [BOARD], asOf: "2019"}})`:                "jet",
			`people(filter: {job: {titles: ["cto"], company: {cities: ["London"]}}})`:       "ada",
			`people(filter: {job: {titles: ["cto"], company: {name: "Tarn Coin"}}})`:        "bo",
			`people(filter: {mentionedIn: {text: "merger"}})`:                               "bo",
			`employments(filter: {functions: [SALES, ENGINEERING], status: [CURRENT]})`:     "1 5",
			`stories(filter: {text: "tarn bank"})`:                                          "s1 s2",
			`stories(filter: {text: "\"bank of tarn\""})`:                                   "s1",
			`stories(filter: {text: "lead"})`:                                               "",
			`stories(filter: {mentions: ["Company:pay", "Person:bo2"]})`:                    "s1",
			`ministers(filter: {parties: ["social-democrats", "greens"], asOf: "2011"})`:    "m1",
			`ministers(filter: {name: "ivo marsh"})`:                                        "m2",
			`company(key: "pay") { stories(filter: {mentions: ["Person:bo2"]})`:             "s1",
			`company(key: "pay") { employments(filter: {seniorities: [BOARD]})`:             "2",
			`company(key: "pay") { employments(filter: {company: {countries: ["FR"]}})`:     "",
			`company(key: "pay") { employees(filter: {seniorities: [BOARD], asOf: "2016"})`: "ada",
			// She is still there, but no longer on the board.
			`company(key: "pay") { employees(status: [CURRENT], filter: {seniorities: [BOARD]})`: "",
			`person(key: "ada") { employers(filter: {company: {about: ["fintech"]}})`:            "pay",
		} {
			assert.Equal(t, want, a.keysIn(list), list)
		}
		a.expect(`{ person(key: "bo") { employments(first: 9) { nodes { seniorities functions } } } }`, `{"person": {"employments": {"nodes": [
			{"seniorities": ["CHIEF"], "functions": ["ENGINEERING"]}, {"seniorities": ["DIRECTOR"], "functions": ["SALES"]}]}}}`)

		a.data(`mutation {
			upsertStories(inputs: [{key: "s1", body: "Talks ended"}]) { key }
			upsertEmployments(inputs: [{key: "4", person: "bo", company: "coin", title: "Adviser"}]) { key }
		}`, nil)
		assert.Equal(t, "s2", a.keysIn(`stories(filter: {text: "tarn bank"})`))
		assert.Equal(t, "4", a.keysIn(`employments(filter: {seniorities: [ADVISER]})`))
	})
}

func TestAFilterIsReadiedOnceForAWholeList(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(firmsToFilter, nil)
		statements := func(companies int) int64 {
			a.statements.Store(0)
			a.data(fmt.Sprintf(`{ companies(first: %d) { nodes {
				employees(filter: {company: {not: {keys: ["old"]}}}) { totalCount }
				stories(filter: {mentions: ["Person:bo2"]}) { totalCount }
			} } }`, companies), nil)
			return a.statements.Load()
		}
		require.Equal(t, statements(1), statements(4))
	})
}

func TestAFilterPastItsLimitsIsRefusedBeforeAnyRead(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		nested := func(depth int) string {
			return strings.Repeat("{not: ", depth-1) + `{countries: ["GB"]}` + strings.Repeat("}", depth-1)
		}
		for filter, message := range map[string]string{
			nested(9): "nested 8 deep",
			`{any: [` + strings.Repeat(`{}, `, 64) + `]}`:                   "64 conditions",
			`{job: {titles: ["` + strings.Repeat("head ", 251) + `"]}}`:     "250 words",
			`{mentionedIn: {text: "` + strings.Repeat("x", 100_000) + `"}}`: "250 words",
		} {
			a.refuse(`{ companies(filter: `+filter+`) { totalCount } }`, domain.CodeLimitExceeded, message)
		}
		a.refuse(`{ stories(filter: {mentions: ["Story:s1"]}) { totalCount } }`, domain.CodeBadInput, "only companies, people and ministers")
		require.Zero(t, a.statements.Load())
		assert.Empty(t, a.keysIn(`companies(filter: `+nested(8)+`)`))
	})
}
