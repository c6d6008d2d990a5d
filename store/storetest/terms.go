package storetest

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/storetest/model"
)

// checkTerms runs the queries for entities, and the first group of each for stories.
func checkTerms(t *testing.T, r store.Reader, g *model.Graph, queries []store.TermQuery) {
	t.Helper()
	checkEach(t, "MatchEntities", probe(queries, store.TermQuery{}), g.MatchEntities, r.MatchEntities)
	for _, query := range queries {
		terms := query.Groups[0]
		var stories []string
		read := func(window domain.Window) (domain.Page[string], error) {
			return r.MatchStories(t.Context(), terms, window)
		}
		require.NoError(t, store.Walk(7, read, func(key string) domain.Position { return domain.Position{Key: key} }, func(keys []string) error {
			stories = append(stories, keys...)
			return nil
		}))
		require.Equal(t, g.MatchStories(terms), stories, "MatchStories of %.80s", describe(terms))

		sizes := must(r.MatchSizes(t.Context(), terms, domain.Everything.First))
		require.Equal(t, domain.Map(g.MatchEntities(anyOf(terms...)), kinds.Entity.ID), sizedIDs(sizes), "MatchSizes of %.80s", describe(terms))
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
	edits := model.Edits{Put: slices.Concat(companies(append(alike, "many")...), people("last"), stories(append(alike, "many")...))}
	give := func(key string, terms ...string) {
		edits.Terms = append(edits.Terms, store.Terms{Node: companyID(key), Terms: terms}, store.Terms{Node: storyID(key), Terms: terms})
	}
	for _, term := range alike {
		give(term, term, "common")
	}
	give("many", many...)
	edits.Terms = append(edits.Terms, store.Terms{Node: personID("last"), Terms: many[len(many)-1:]})
	f.apply(t, edits)

	queries := domain.Map(alike, func(term string) store.TermQuery { return anyOf(term) })
	checkTerms(t, f, f.model, append(queries,
		anyOf(), anyOf("common", "common"), anyOf(many...), anyOf(numbered("t", 40_000)...),
		store.TermQuery{Groups: [][]string{{"common"}, {}}},
		store.TermQuery{Groups: [][]string{many[:1100], many[1100:]}},
		store.TermQuery{Groups: slices.Collect(slices.Chunk(many[:1100], 1))},
		store.TermQuery{Groups: [][]string{many}, Kinds: []domain.Kind{domain.KindPerson}},
		store.TermQuery{Groups: [][]string{{"common", many[len(many)-1]}}, Kinds: []domain.Kind{domain.KindPerson}, Limit: 2},
		store.TermQuery{Groups: [][]string{{"common"}, {"runs", "the"}}, Limit: 3},
	))

	broad := store.TermQuery{Groups: [][]string{{"common"}}, Limit: 5}
	found := must(f.MatchEntities(t.Context(), []store.TermQuery{broad}))
	require.GreaterOrEqual(t, len(found[0]), broad.Limit)
	require.Subset(t, f.model.MatchEntities(broad), found[0])
	require.True(t, slices.IsSortedFunc(found[0], func(a, b kinds.Entity) int { return a.ID().Compare(b.ID()) }))
	sizes := must(f.MatchSizes(t.Context(), broad.Groups[0], broad.Limit))
	require.Len(t, sizes, broad.Limit)

	edits = model.Edits{}
	give("run", "runs")
	give("many")
	f.apply(t, edits)
	checkTerms(t, f, f.model, []store.TermQuery{anyOf("run"), anyOf("runs"), anyOf("common"), anyOf(many...)})
}

func testInterruptedLoadsKeepTerms(t *testing.T, f *fixture) {
	for i, key := range numbered("c", 6) {
		edits := model.Edits{Put: append(companies(key), people(key)...), Terms: []store.Terms{{Node: companyID(key), Terms: []string{key}}}}
		_ = interrupt(t, f.Load, edits.Plan(t.Context()), int32(i+1))
		stored := exists(t, f, key)
		found := must(f.MatchSizes(t.Context(), []string{key}, 1))
		require.True(t, !stored || found != nil, "a company is stored without its terms")
	}
}
