package resolvers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/testdb"
)

// firms gives each company 20 people, each of whom also works at the next company.
func firms(count int) []kinds.Record {
	shipping := kinds.NewTrait(domain.KindIndustry, "Shipping")
	records := []kinds.Record{shipping}
	for c := range count {
		company := fmt.Sprintf("c%03d", c)
		records = append(records, &kinds.Company{Naming: kinds.Naming{Key: company, Name: company}}, &kinds.TraitLink{Company: company, Trait: shipping.ID()})
		for p := range 20 {
			person := fmt.Sprintf("%s-p%02d", company, p)
			records = append(records, &kinds.Person{Naming: kinds.Naming{Key: person, Name: person}})
			for _, employer := range []string{company, fmt.Sprintf("c%03d", (c+1)%count)} {
				records = append(records, &kinds.Employment{Key: person + employer, Person: person, Company: employer})
			}
		}
	}
	return records
}

const fourLevels = `
query ($n: Int!) {
  companies(first: $n) {
    nodes {
      id
      jobs: employments(first: $n) { edges { node { person { ...Career } } } }
      staff: employees(first: $n) { totalCount nodes { ... on Person { ...Career } } }
    }
  }
}
fragment Career on Person {
  id
  all: employers(first: $n) { nodes { id industries { id } } }
  latest: employers(first: 1) { totalCount edges { node { id } } }
  colleagues(first: 1) { edges { via { company { id } } } }
}`

func TestStatementsDependOnShapeNotOnRows(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		testdb.Put(t, a.store, firms(25)...)
		run := func(n int) (nodes int, statements int64) {
			a.statements.Store(0)
			return strings.Count(a.data(fourLevels, vars{"n": n}), `"id"`), a.statements.Load()
		}
		run(1) // the embedded store reads its adjacency lists once

		fewNodes, few := run(1)
		manyNodes, many := run(25)
		require.Less(t, fewNodes, 20)
		require.Greater(t, manyNodes, 5000)
		require.Equal(t, few, many)
	})
}

func TestUnselectedPartsCostNoStatement(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		a.data(`mutation { upsertStories(inputs: [{key: "s", title: "T", body: "B"}]) { key } }`, nil)
		for query, want := range map[string]int64{`{ story(key: "s") { title } }`: 1, `{ story(key: "s") { title body } }`: 2} {
			a.statements.Store(0)
			a.data(query, nil)
			require.Equal(t, want, a.statements.Load(), query)
		}
	})
}

func TestOneFragmentMergedWithDifferentSelections(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		testdb.Put(t, a.store, firms(2)...)
		a.expect(`
			{ companies(first: 1) { nodes { ...Staff } edges { node { ...Staff employees(first: 1) { totalCount } } } } }
			fragment Staff on Company { employees(first: 1) { nodes { key } } }`,
			`{"companies": {
				"nodes": [{"employees": {"nodes": [{"key": "c000-p00"}]}}],
				"edges": [{"node": {"employees": {"nodes": [{"key": "c000-p00"}], "totalCount": 40}}}]}}`)
	})
}

func TestEachCopyOfANodeCountsTowardsTheResponse(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		testdb.Put(t, a.store, firms(2)...)
		a.limits.ResponseNodes = 50
		a.data(`{ people(first: 40) { nodes { key } } }`, nil)
		a.refuse(`{ people(first: 40) { a: nodes { key } b: nodes { key } } }`, domain.CodeLimitExceeded, "max-response-nodes")
	})
}

func TestSentencesAndDoubtsAreBatched(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		credited(a, 30)
		run := func(n int, ofSpan string) int64 {
			a.statements.Store(0)
			a.data(`query ($n: Int!) {
				storiesToReview(first: $n) {
					totalCount
					nodes { mentions { edges { spans { ...Span } } } ambiguousMentions { span { ...Span } } suggestedMentions { node { id } spans { ...Span } } }
				}
				unknownNames(minStories: 1, first: $n) { nodes { stories { body } candidates { node { stories { totalCount } } } } }
			}
			fragment Span on TextSpan { `+ofSpan+` }`, vars{"n": n})
			return a.statements.Load()
		}
		run(1, "text") // the unknown names are added up once
		require.Equal(t, run(2, "sentence"), run(30, "sentence"))
		require.Equal(t, run(30, "text")+3, run(30, "sentence"))
	})
}
