package document_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/99designs/gqlgen/graphql/introspection"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"

	"interlock/domain"
	"interlock/server/document"
)

var defaults = document.Limits{Tokens: 5000, Depth: 20, WorstCaseNodes: 10_000_000}

func newLibrary(t testing.TB, limits document.Limits) *document.Library {
	text, err := os.ReadFile("../../schema.graphqls")
	require.NoError(t, err)
	return document.NewLibrary(gqlparser.MustLoadSchema(&ast.Source{Input: string(text)}), limits, domain.DefaultLimits())
}

// repeat joins n copies of a pattern, in which # is the copy's number and ^ the next one.
func repeat(n int, pattern string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.NewReplacer("#", fmt.Sprint(i), "^", fmt.Sprint(i+1)).Replace(pattern) + " ")
	}
	return text.String()
}

func requireExceeded(t *testing.T, err error, names string) {
	t.Helper()
	require.ErrorContains(t, err, names)
	require.Equal(t, domain.CodeLimitExceeded, domain.CodeOf(err))
}

// costly are short documents that would take far more than their length to check or to run.
var costly = map[string]struct{ query, limit string }{
	"tokens":          {"{" + repeat(2000, "a#: __typename") + "}", "max-tokens"},
	"long alias":      {"{" + strings.Repeat("a", 1<<20) + ": __typename}", "name of more than"},
	"repeated field":  {"{" + repeat(4000, "__typename") + "}", "steps"},
	"conflicts":       {"{" + repeat(500, "a: __typename a: status { store }") + "}", "steps"},
	"nested inline":   {"{" + repeat(900, "... {") + repeat(100, "__typename") + repeat(901, "}"), "steps"},
	"sibling spreads": {"{" + repeat(500, "...F#") + "}" + repeat(500, "fragment F# on Query { __typename }"), "steps"},
	"many operations": {repeat(300, "query Q# { ...F }") + "fragment F on Query {" + repeat(1000, "a#: __typename") + "}", "steps"},
	"multiplying fragments": {
		`{ company(key: "a") { ...F0 } } fragment F9 on Company { id }` +
			repeat(9, "fragment F# on Company {"+strings.ReplaceAll(repeat(8, "a#: competitors { nodes { ...NEXT } }"), "NEXT", "F^")+"}"), "steps"},
	"aliased introspection": {"{" + repeat(300, "a#: __schema { types { fields { name } } }") + "}", "introspection fields"},
}

func TestCostlyDocumentsAreRefused(t *testing.T) {
	library := newLibrary(t, defaults)
	for name, test := range costly {
		t.Run(name, func(t *testing.T) {
			_, err := library.Load(test.query)
			requireExceeded(t, err, test.limit)
		})
	}
}

func BenchmarkRefusal(b *testing.B) {
	library := newLibrary(b, defaults)
	for name, test := range costly {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, err := library.Load(test.query)
				require.Error(b, err)
			}
		})
	}
}

func TestLargeOrdinaryDocumentsPass(t *testing.T) {
	library := newLibrary(t, defaults)
	for _, query := range []string{
		"{" + repeat(1666, "a#: __typename") + "}",
		`{ company(key: "a") {` + repeat(100, "...F#") + "} }" + repeat(100, "fragment F# on Company { id __typename name }"),
		"{" + repeat(300, `c#: company(key: "#") { ...F }`) + "} fragment F on Company { id name employees { nodes { id name } } }",
	} {
		_, err := library.Load(query)
		assert.NoError(t, err)
	}
}

func TestInvalidDocuments(t *testing.T) {
	library := newLibrary(t, defaults)
	for query, code := range map[string]string{
		`{`:                                     "GRAPHQL_PARSE_FAILED",
		`{ "a`:                                  "GRAPHQL_PARSE_FAILED",
		`{ nope }`:                              "GRAPHQL_VALIDATION_FAILED",
		`subscription { status { store } }`:     "GRAPHQL_VALIDATION_FAILED",
		`{ ...F } fragment F on Query { ...F }`: "GRAPHQL_VALIDATION_FAILED",
		`{ a: __typename a: status { store } }`: "GRAPHQL_VALIDATION_FAILED",
		"{" + repeat(1000, "nope#") + "}":       "GRAPHQL_VALIDATION_FAILED",
		"{" + repeat(200, `a: story(key: "#") { id }`) + "}":                                 "GRAPHQL_VALIDATION_FAILED",
		`{ __schema { types { fields { type { fields { type { fields { name } } } } } } } }`: "GRAPHQL_VALIDATION_FAILED",
	} {
		_, err := library.Load(query)
		list, ok := errors.AsType[gqlerror.List](err)
		require.True(t, ok, "%.50s: %v", query, err)
		assert.Equal(t, code, list[0].Extensions["code"])
		assert.LessOrEqual(t, len(list), 20)
	}
}

func TestDepth(t *testing.T) {
	library := newLibrary(t, document.Limits{Tokens: 5000, Depth: 4, WorstCaseNodes: 10_000_000})
	_, err := library.Load(`{ companies { nodes { industries { name } } } }`)
	require.NoError(t, err)
	_, err = library.Load(introspection.Query)
	require.NoError(t, err)
	_, err = library.Load(`{ companies { edges { node { ...F } } } } fragment F on Company { industries { name } }`)
	requireExceeded(t, err, "max-depth")
}

func TestReads(t *testing.T) {
	library := newLibrary(t, defaults)
	for query, reads := range map[string]bool{
		`{ __typename }`:                    true,
		`mutation { deleteNodes(ids: []) }`: false,
		`mutation { upsertPeople(inputs: []) { id ... { key __typename } } }`:                                 false,
		`mutation { upsertPeople(inputs: []) { key: name } }`:                                                 true,
		`mutation { ...M } fragment M on Mutation { upsertPeople(inputs: []) { ... on Entity { aliases } } }`: true,
	} {
		doc, err := library.Load(query)
		require.NoError(t, err)
		assert.Equal(t, reads, document.Reads(doc.Operations[0]), query)
	}
}

func FuzzLoad(f *testing.F) {
	library := newLibrary(f, defaults)
	f.Add(`query($n: Int = 2, $f: CompanyFilter = {domains: ["a"]}) { companies(first: $n, filter: $f) { nodes { ...F @skip(if: false) } } } fragment F on Company { id }`)
	f.Add(`mutation($k: String!) { upsertPeople(inputs: [{key: $k, skills: "go"}]) { ... @defer { id } } }`)
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := library.Load(text)
		if err != nil {
			return
		}
		for _, operation := range doc.Operations {
			nodes, _ := estimate(library, doc, operation, nil)
			require.True(t, nodes >= 0 && nodes <= defaults.WorstCaseNodes)
		}
	})
}
