package resolvers_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
)

const askedCast = `mutation {
  upsertCompanies(inputs: [
    {key: "acme", name: "Acme Freight", country: "GB", city: "Leeds", revenue: 30, industries: ["Logistics"]},
    {key: "bolt", name: "Bolt Haulage", country: "FR", revenue: 50, industries: ["Freight & Logistics"]},
    {key: "cart", name: "Cartwell", country: "US", revenue: 10, hashtags: ["logistics"]},
    {key: "dray", name: "Drayton", industries: ["Logistics"]}]) { key }
  upsertPeople(inputs: [{key: "ann", name: "Ann Okoro", email: "ann@acme.example"}, {key: "bo", name: "Bo Lindqvist"}]) { key }
  upsertEmployments(inputs: [
    {person: "ann", company: "acme", title: "Chief Technology Officer"},
    {person: "bo", company: "acme", title: "CTO", start: "2001", end: "2005"}]) { key }
  upsertStories(inputs: [
    {key: "old", title: "Acme Freight opens a depot", published: "2008-05-01T00:00:00Z"},
    {key: "new", title: "Acme Freight shuts a depot", published: "2012-05-01T00:00:00Z"}]) { key }
}`

func TestAnAnswerHasTheRowsOfItsSubjectAndOfItsFilter(t *testing.T) {
	type rows *struct{ Nodes []struct{ Key string } }
	keys := func(of rows) (all []string) {
		if of != nil {
			all = domain.Map(of.Nodes, func(node struct{ Key string }) string { return node.Key })
		}
		return all
	}
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(askedCast, nil)
		a.settle()
		for question, want := range map[string]struct {
			subject string
			keys    []string
		}{
			"logistics companies outside the US":     {"COMPANIES", []string{"acme", "bolt"}},
			"top 2 logistics companies by revenue":   {"COMPANIES", []string{"bolt", "acme"}},
			"companies in Leeds or France":           {"COMPANIES", []string{"acme", "bolt"}},
			"CTOs at logistics companies in Leeds":   {"PEOPLE", []string{"ann"}},
			"former CTOs of Acme Freight":            {"PEOPLE", []string{"bo"}},
			"stories about Acme Freight before 2010": {"STORIES", []string{"old"}},
		} {
			got := decode[struct {
				Ask struct {
					Subject                                    string
					Filter, OrderBy, PersonFilter, StoryFilter map[string]any
					Companies, People, Stories                 rows
				}
			}](a, `query($q: String!) { ask(question: $q) { subject filter orderBy personFilter storyFilter
				companies { nodes { key } } people { nodes { key } } stories { nodes { key } } } }`, vars{"q": question}).Ask
			require.Equal(t, want.subject, got.Subject, question)
			require.Equal(t, want.keys, append(append(keys(got.Companies), keys(got.People)...), keys(got.Stories)...), question)

			var again struct{ Rows rows }
			sent := map[string]struct {
				query string
				vars  vars
			}{
				"COMPANIES": {`query($f: CompanyFilter, $o: CompanyOrder) { rows: companies(filter: $f, orderBy: $o) { nodes { key } } }`, vars{"f": got.Filter}},
				"PEOPLE":    {`query($f: PersonFilter) { rows: people(filter: $f) { nodes { key } } }`, vars{"f": got.PersonFilter}},
				"STORIES":   {`query($f: StoryFilter) { rows: stories(filter: $f) { nodes { key } } }`, vars{"f": got.StoryFilter}},
			}[got.Subject]
			if got.OrderBy != nil {
				sent.vars["o"] = got.OrderBy
			}
			require.NoError(t, json.Unmarshal([]byte(a.data(sent.query, sent.vars)), &again))
			require.Equal(t, want.keys, keys(again.Rows), question)
		}

		a.expect(`{ ask(question: "companies like Cartwell in France") { subject filter similarTo { name } companies { totalCount } people { totalCount } } }`,
			`{"ask": {"subject": "SIMILAR", "filter": {"countries": ["FR"]}, "similarTo": [{"name": "Cartwell"}], "companies": {"totalCount": 0}, "people": null}}`)
		a.expect(`{ ask(question: "CTO of Nonesuch") { ignored personFilter people { totalCount } } }`,
			`{"ask": {"ignored": ["CTO of Nonesuch"], "personFilter": null, "people": {"totalCount": 0}}}`)

		a.scopes = []domain.Scope{domain.ScopeRead}
		for _, question := range []string{"people with email ann@acme.example", "companies without ann@acme.example", "top 2 by revenue with ann@acme.example"} {
			a.refuse(`{ ask(question: "`+question+`") { filter } }`, domain.CodeForbidden, "contact")
		}
	})
}
