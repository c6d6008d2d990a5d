package storetest

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/storetest/model"
)

// checkTerms runs the queries for entities, and the first group of each for stories.
func checkTerms(t *testing.T, r store.Reader, g *model.Graph, queries []store.TermQuery) {
	t.Helper()
	checkEach(t, "MatchEntities", probe(queries, store.TermQuery{}), g.MatchEntities, r.MatchEntities)
	for _, query := range queries {
		terms := query.Groups[0]
		yields(t, g.MatchStories(terms), "MatchStories of %.80s", describe(terms))(r.MatchStories(t.Context(), terms))
	}
}

func anyOf(terms ...string) store.TermQuery { return store.TermQuery{Groups: [][]string{terms}} }

func testTerms(t *testing.T, f *fixture) {
	// An index that folds, stems, splits, shortens or drops words confuses some of these.
	alike := []string{
		"and", "or", "not", "near", "to", "the", "run", "runs", "e", "é", "É", "ß", "ss", "σ", "ς", "東", "東京", "京", "1", "01", "١", "a1", "𐐨",
		strings.Repeat("x", 63), strings.Repeat("x", 64),
	}
	many := numbered("t", 1500) // more than Lucene's 1,024 clauses
	changes := &store.Changes{Companies: companies(append(alike, "many")...), People: people("last"), Stories: stories(append(alike, "many")...)}
	give := func(key string, terms ...string) {
		changes.Terms = append(changes.Terms, store.Terms{Node: companyID(key), Terms: terms}, store.Terms{Node: storyID(key), Terms: terms})
	}
	for _, term := range alike {
		give(term, term, "common")
	}
	give("many", many...)
	changes.Terms = append(changes.Terms, store.Terms{Node: personID("last"), Terms: many[len(many)-1:]})
	f.apply(t, changes)

	queries := domain.Map(alike, func(term string) store.TermQuery { return anyOf(term) })
	checkTerms(t, f, f.model, append(queries,
		anyOf(), anyOf("common", "common"), anyOf(many...),
		store.TermQuery{Groups: [][]string{{"common"}, {}}},
		store.TermQuery{Groups: [][]string{many[:1100], many[1100:]}},
		store.TermQuery{Groups: slices.Collect(slices.Chunk(many[:1100], 1))},
		store.TermQuery{Groups: [][]string{many}, Kinds: []domain.Kind{domain.KindPerson}},
		store.TermQuery{Groups: [][]string{{"common", many[len(many)-1]}}, Kinds: []domain.Kind{domain.KindPerson}, Limit: 2},
		store.TermQuery{Groups: [][]string{{"common"}, {"runs", "the"}}, Limit: 3},
	))

	broad := store.TermQuery{Groups: [][]string{{"common"}}, Limit: 5}
	found, err := f.MatchEntities(t.Context(), []store.TermQuery{broad})
	require.NoError(t, err)
	require.GreaterOrEqual(t, len(found[0]), broad.Limit)
	require.Subset(t, f.model.MatchEntities(broad), found[0])
	require.True(t, slices.IsSortedFunc(found[0], func(a, b domain.Entity) int { return a.ID().Compare(b.ID()) }))

	changes = &store.Changes{}
	give("run", "runs")
	give("many")
	f.apply(t, changes)
	checkTerms(t, f, f.model, []store.TermQuery{anyOf("run"), anyOf("runs"), anyOf("common"), anyOf(many...)})
}
