package server_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"interlock/domain"
)

const invalid domain.Code = "GRAPHQL_VALIDATION_FAILED"

// askWith sends variables as they are written, since Go would respell their numbers.
func (s *site) askWith(query, variables string) *reply {
	return s.send(http.MethodPost, "/graphql", `{"query": "`+strings.ReplaceAll(query, `"`, `\"`)+`", "variables": `+variables+`}`)
}

// A place is an operation with a value V of one input type, and what the operation shows of it.
type place struct {
	kind, inputType, selection string
}

func (p place) literal(value string) string {
	return p.kind + "{" + strings.Replace(p.selection, "V", value, 1) + "}"
}

func (p place) variable(rest string) string {
	return p.kind + "($v: " + p.inputType + rest + ") {" + strings.Replace(p.selection, "V", "$v", 1) + "}"
}

func TestEachInputTypeIsCoercedAlikeAsLiteralDefaultAndVariable(t *testing.T) {
	var (
		integer = place{"mutation", "Int", `upsertCompanies(inputs: {key: "acme", headcount: V}) { headcount }`}
		float   = place{"mutation", "Float", `upsertCompanies(inputs: {key: "acme", revenue: V}) { revenue }`}
		text    = place{"mutation", "String", `upsertCompanies(inputs: {key: "acme", city: V}) { city }`}
		list    = place{"mutation", "[String!]", `upsertCompanies(inputs: {key: "acme", aliases: V}) { aliases }`}
		instant = place{"mutation", "Time", `upsertStories(inputs: {key: "s", published: V}) { published }`}
		date    = place{"mutation", "PartialDate", `upsertEmployments(inputs: {key: "j", person: "bo", company: "globex", start: V}) { start }`}
		boolean = place{"mutation", "Boolean", `upsertEmployments(inputs: {key: "j", person: "bo", company: "globex", current: V}) { current }`}
		id      = place{"query", "ID!", `node(id: V) { key }`}
		enums   = place{"query", "[JobStatus!]", `company(key: "acme") { employees(status: V) { totalCount } }`}
		order   = place{"query", "CompanyOrder", `companies(first: 1, orderBy: V) { nodes { key } }`}
	)
	// An empty literal or JSON has no counterpart in the other language.
	tests := []struct {
		place
		literal, json, shows string
		refusal              domain.Code
	}{
		{integer, `20`, `20`, `"headcount":20}`, ""},
		{integer, ``, `21.0`, `"headcount":21}`, ""},
		{integer, ``, `2.2e1`, `"headcount":22}`, ""},
		{integer, `null`, `null`, `"headcount":null`, ""},
		{integer, `20.0`, `20.5`, "", invalid},
		{integer, `"20"`, `"20"`, "", invalid},
		{integer, `true`, `true`, "", invalid},
		{integer, `{}`, `{}`, "", invalid},
		{integer, `[20]`, `[20]`, "", invalid},
		{integer, `2147483648`, `2147483648`, "", domain.CodeBadInput},
		{float, `5`, `5`, `"revenue":5}`, ""},
		{float, `100000000000000000000`, `100000000000000000000`, `"revenue":100000000000000000000}`, ""},
		{float, `"5"`, `"5"`, "", invalid},
		{float, `1e999`, ``, "", invalid},
		{float, ``, `1e999`, "", domain.CodeBadInput},
		{text, `"7"`, `"7"`, `"city":"7"`, ""},
		{text, `7`, `7`, "", invalid},
		{text, `true`, `true`, "", invalid},
		{text, `{}`, `{}`, "", invalid},
		{list, `"A"`, `"A"`, `"aliases":["A"]`, ""},
		{list, `[]`, `[]`, `"aliases":[]`, ""},
		{list, `[null]`, `[null]`, "", invalid},
		{list, `[["A"]]`, `[["A"]]`, "", invalid},
		{list, `[7]`, `[7]`, "", invalid},
		{instant, `"2020-02-03"`, `"2020-02-03"`, `"2020-02-03T00:00:00Z"`, ""},
		{instant, `"soon"`, `"soon"`, "", domain.CodeBadInput},
		{instant, `1580688000`, `1580688000`, "", invalid},
		{instant, `["2020-02-03"]`, `["2020-02-03"]`, "", invalid},
		{date, `2019`, `2019`, `"start":"2019"`, ""},
		{date, `2018.0`, `2018.0`, `"start":"2018"`, ""},
		{date, `2019.04`, `2019.04`, "", invalid},
		{date, `99999999999999999999`, ``, "", invalid},
		{date, `20190`, `20190`, "", domain.CodeBadInput},
		{date, `SOON`, `true`, "", invalid},
		{boolean, `true`, `true`, `"current":true`, ""},
		{boolean, `"true"`, `"true"`, "", invalid},
		{boolean, `1`, `1`, "", invalid},
		{id, `"Person:bo"`, `"Person:bo"`, `"key":"bo"`, ""},
		{id, `99999999999999999999`, `99999999999999999999`, "", domain.CodeBadInput}, // An ID, though no global one.
		{id, `1.5`, `1.5`, "", invalid},
		{id, `null`, `null`, "", invalid},
		{enums, `[CURRENT]`, `["CURRENT"]`, `"totalCount":3`, ""},
		{enums, `FORMER`, `"FORMER"`, `"totalCount":0`, ""},
		{enums, `[current]`, `["current"]`, "", invalid},
		{enums, `["CURRENT"]`, `[0]`, "", invalid},
		{enums, `[{}]`, `[{}]`, "", invalid},
		{order, `{field: NAME}`, `{"field": "NAME"}`, `"acme"`, ""},
		{order, `{field: NAME, descending: true}`, `{"field": "NAME", "descending": true}`, `"globex"`, ""},
		{order, `{field: name}`, `{"field": "name"}`, "", invalid},
		{order, `{}`, `{}`, "", invalid},
		{order, `{field: NAME, descending: null}`, `{"field": "NAME", "descending": null}`, "", invalid},
		{order, `{field: NAME, __typename: "CompanyOrder"}`, `{"field": "NAME", "__typename": "CompanyOrder"}`, "", invalid},
		{order, `[{field: NAME}]`, `[{"field": "NAME"}]`, "", invalid},
	}
	eachSite(t, func(t *testing.T, s *site) {
		for _, test := range tests {
			requests := map[string]string{}
			if test.literal != "" {
				requests[test.place.literal(test.literal)], requests[test.variable(" = "+test.literal)] = `{}`, `{}`
			}
			if test.json != "" {
				requests[test.variable("")] = `{"v": ` + test.json + `}`
			}
			for query, variables := range requests {
				switch r := s.askWith(query, variables); {
				case test.refusal == "":
					assert.Contains(t, string(r.Data), test.shows, "%s %s: %s", query, variables, r.Body)
				case assert.NotEmpty(t, r.Errors, "%s %s", query, variables):
					assert.EqualValues(t, test.refusal, r.Errors[0].Extensions["code"], "%s %s: %s", query, variables, r.Body)
				}
			}
		}
	})
}

func TestAWrongValueKeepsEveryFieldOfAMutationFromWriting(t *testing.T) {
	const (
		judge   = `mutation($v: MentionVerdict!) { setMention(story: "s", entity: "Company:acme", verdict: $v) { key } }`
		twoPart = `upsertPeople(inputs: {key: "di", name: "Di"}) { key } upsertStories(inputs: {key: "s", published: `
	)
	eachSite(t, func(t *testing.T, s *site) {
		s.ask(`mutation { upsertStories(inputs: {key: "s"}) { key } }`).ok()
		s.askWith(judge, `{"v": "BLOCKED"}`).ok()
		assert.Equal(t, "variable $v: a MentionVerdict is one of PINNED, BLOCKED, AUTOMATIC", s.askWith(judge, `{"v": "blocked"}`).fails(http.StatusOK, invalid))
		s.ask(`mutation {`+twoPart+`"soon"}) { key } }`).fails(http.StatusOK, domain.CodeBadInput)
		s.askWith(`mutation($v: Time) {`+twoPart+`$v}) { key } }`, `{"v": "soon"}`).fails(http.StatusOK, domain.CodeBadInput)
		assert.JSONEq(t, `{"story": {"blockedMentions": [{"key": "acme"}]}, "person": null}`,
			s.ask(`{ story(key: "s") { blockedMentions { key } } person(key: "di") { key } }`).ok())
	})
}

func TestANullVariableIsNoZeroAndNoDefault(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		for _, query := range []string{
			`query($v: Int) { people(first: $v) { totalCount } }`,
			`query($v: Int = 2) { search(text: "acme", first: $v) { score } }`,
			`query($v: Boolean) { companies(orderBy: {field: NAME, descending: $v}) { totalCount } }`,
			`query($v: String = "Tools") { companies(filter: {industries: [$v]}) { totalCount } }`,
			`query($v: Boolean = true) { status @include(if: $v) { people } }`,
			`query($v: Boolean = true) { ... @skip(if: $v) { status { people } } }`,
			`mutation($v: DroppedProducts) { upsertCompanies(inputs: {key: "acme"}, droppedProducts: $v) { key } }`,
		} {
			s.askWith(query, `{}`).ok()
			assert.Contains(t, s.askWith(query, `{"v": null}`).fails(http.StatusOK, domain.CodeBadInput), "cannot be null", query)
		}
		r := s.askWith(`query($v: Int) { person(key: "ana") { name colleagues(first: $v) { totalCount } } }`, `{"v": null}`)
		assert.Equal(t, []any{"person", "colleagues"}, r.Errors[0].Path)
		assert.JSONEq(t, `{"person": {"name": "Ana Lima", "colleagues": null}}`, string(r.Data))
	})
}

func TestAnOperationHasOnlyItsOwnDefaults(t *testing.T) {
	const query = `mutation Keep($city: String) { ...Edit } mutation Move($city: String = "Oslo") { ...Edit }
		fragment Edit on Mutation { upsertCompanies(inputs: {key: "acme", city: $city}) { city } }`
	eachSite(t, func(t *testing.T, s *site) {
		s.ask(`mutation { upsertCompanies(inputs: {key: "acme", city: "Lima"}) { key } }`).ok()
		assert.Contains(t, s.post(object{"query": query, "operationName": "Keep"}).ok(), "Lima")
		assert.Contains(t, s.post(object{"query": query, "operationName": "Move"}).ok(), "Oslo")
	})
}
