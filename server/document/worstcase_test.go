package document_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"

	"interlock/domain"
	"interlock/server/document"
)

type vars = map[string]any

func worstCase(t testing.TB, library *document.Library, query string, variables vars) (int, error) {
	doc, err := library.Load(query)
	require.NoError(t, err, query)
	return estimate(library, doc, doc.Operations[0], variables)
}

func estimate(library *document.Library, doc *document.Document, operation *ast.OperationDefinition, given vars) (int, error) {
	variables, err := library.Variables(operation, given)
	if err != nil {
		return 0, err
	}
	estimate, err := library.Estimate(doc, operation, variables)
	return estimate.WorstCase, err
}

func list(n int, item any) []any { return slices.Repeat([]any{item}, n) }

func TestWorstCase(t *testing.T) {
	library := newLibrary(t, defaults)
	for _, test := range []struct {
		query     string
		variables vars
		nodes     int
	}{
		{`{ company(key: "a") { name aliases } }`, nil, 1},
		{`{ companies { totalCount pageInfo { endCursor } nodes { id } } }`, nil, 20},
		{`{ companies(first: 7) { edges { cursor node { id } } } }`, nil, 7},
		{`{ companies(first: 7) { edges { cursor } } }`, nil, 7},
		{`{ companies(first: 3) { nodes { industries { name } employees(first: 4) { nodes { id } } } } }`, nil, 3 * (1 + 5 + 4)},
		{`{ companies(first: 0) { facets(kind: INDUSTRY, first: 9) { count } nodes { id } } }`, nil, 9},
		{`{ a: people(first: 2) { nodes { id } } b: people(first: 3) { ...P } } fragment P on PersonConnection { nodes { id } }`, nil, 5},
		{`query($n: Int!) { search(text: "a", first: $n) { score } }`, vars{"n": json.Number("40")}, 40},
		{`query($n: Int!) { search(text: "a", first: $n) { score } }`, vars{"n": json.Number("41.0")}, 41},
		{`query($n: Int) { people(first: $n) { nodes { id } } }`, nil, 20},
		{`query A($n: Int = 9) { ...F } query B($n: Int = 1) { ...F } fragment F on Query { people(first: $n) { nodes { id } } }`, nil, 9},
		{`query($ids: [ID!]!) { nodes(ids: $ids) { id } }`, vars{"ids": list(12, "Person:a")}, 12},
		{`{ nodes(ids: "Person:a") { id } }`, nil, 1},
		{`{ similarCompanies(to: ["a", "b"]) { company { id } } }`, nil, 10 * 2},
		{`mutation { upsertPeople(inputs: [{key: "a"}, {key: "b"}]) { maids { id } } }`, nil, 2 * (1 + 5)},
		{`query($on: Boolean!) { people @include(if: $on) { nodes { id } } ... @skip(if: $on) { status { store } } }`, vars{"on": false}, 1},
	} {
		nodes, err := worstCase(t, library, test.query, test.variables)
		require.NoError(t, err, test.query)
		assert.Equal(t, test.nodes, nodes, test.query)
	}
}

func TestLimitsOfAnOperation(t *testing.T) {
	library := newLibrary(t, defaults)
	const (
		similar = `query($keys: [String!]) { similarCompanies(to: ["a"], exclude: $keys) { score } }`
		upsert  = `mutation($inputs: [CompanyInput!]!) { upsertCompanies(inputs: $inputs) { id } }`
	)
	reusing := func(aliases int) string {
		return `query($keys: [String!]) {` + repeat(aliases, `a#: people(filter: {employers: $keys}) { totalCount }`) + `}`
	}
	for _, test := range []struct {
		query     string
		variables vars
		limit     string
	}{
		{`{ people(first: 500) { totalCount } }`, nil, ""},
		{`{ people(first: 501) { totalCount } }`, nil, "max-first"},
		{`query($n: Int = 501) { people(first: $n) { totalCount } }`, nil, "max-first"},
		{similar, vars{"keys": list(100_000, "a")}, ""},
		{similar, vars{"keys": list(100_001, "a")}, "max-key-list-items"},
		{reusing(20), vars{"keys": list(99_000, "acme-0001")}, ""},
		{reusing(100), vars{"keys": list(99_000, "acme-0001")}, "max-argument-bytes"},
		{`{` + repeat(100, `a#: company(key: "a") { ...S }`) + `} fragment S on Company { stories(after: "` + strings.Repeat("x", 1<<20) + `") { totalCount } }`, nil, "max-argument-bytes"},
		{upsert, vars{"inputs": list(1000, vars{"key": "a", "competitors": list(2, "a")})}, ""},
		{upsert, vars{"inputs": list(1001, vars{"key": "a"})}, "max-input-items"},
		{upsert, vars{"inputs": vars{"key": "a", "aliases": list(1001, "a")}}, "max-input-items"},
		{`query($all: [String!]) { companies(filter: {domains: $all}) { totalCount } }`, vars{"all": list(1001, "a")}, "max-input-items"},
		{`query($all: [String!]) { companies(filter: {not: {keys: $all}}) { totalCount } }`, vars{"all": list(100_001, "a")}, "max-key-list-items"},
		{`mutation($all: [String!]!) { deletePosts(keys: $all) }`, vars{"all": list(1001, "a")}, "max-input-items"},
		{`{ resolveMaids(maids: [` + repeat(1001, `"#"`) + `]) { id } }`, nil, "max-input-items"},
		{`{ company(key: "a") {` + repeat(9, "competitors(first: 500) { nodes {") + "id" + repeat(20, "}"), nil, "max-worst-case-nodes"},
		{`{ ...F0 } fragment F40 on Query { status { store } }` + repeat(40, "fragment F# on Query { ...F^ ...F^ }"), nil, "max-worst-case-nodes"},
		{`{ stories(first: 500) { nodes {` + repeat(1000, "a#: body") + `} } }`, nil, "aliases"},
	} {
		doc, err := library.Load(test.query)
		if err == nil {
			_, err = estimate(library, doc, doc.Operations[0], test.variables)
		}
		if test.limit == "" {
			require.NoError(t, err, test.query)
		} else {
			requireExceeded(t, err, test.limit)
		}
	}
	_, err := worstCase(t, library, `{ people(first: -1) { totalCount } }`, nil)
	assert.Equal(t, domain.CodeBadInput, domain.CodeOf(err))
}
