package neo4j

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// maxTerms leaves room, below Lucene's 1,024 clauses to a query, for the kinds.
const maxTerms = 1000

var termQuoter = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// quoteTerm keeps Lucene from reading a term as syntax.
func quoteTerm(term string) string { return `"` + termQuoter.Replace(term) + `"` }

// anyOf is the Lucene clause that requires one of the terms.
func anyOf(terms []string) string {
	return "+(" + strings.Join(domain.Map(terms, quoteTerm), " ") + ")"
}

// alternatives are the queries that between them match any of the terms.
func alternatives(terms []string) []string {
	return domain.Map(slices.Collect(slices.Chunk(terms, maxTerms)), anyOf)
}

// kindTerm is stored with an entity's terms, so that the index can pick by kind. No other term has an @.
func kindTerm(kind domain.Kind) string { return "@" + string(kind) }

func termsProperty(terms store.Terms) any {
	if len(terms.Terms) == 0 {
		return nil
	}
	return kindTerm(terms.Node.Kind) + " " + strings.Join(terms.Terms, " ")
}

// planMatch gives Lucene as many groups as it takes, smallest first, and leaves the rest to be checked on each hit.
func planMatch(query store.TermQuery) any {
	groups := slices.SortedFunc(slices.Values(query.Groups), func(a, b []string) int { return cmp.Compare(len(a), len(b)) })
	lucene, limit := []string{}, cmp.Or(query.Limit, domain.Everything.First)
	if len(groups) == 0 || len(groups[0]) == 0 {
		return params{"lucene": lucene, "limit": limit}
	}
	var clauses []string
	if len(query.Kinds) > 0 {
		clauses = append(clauses, anyOf(domain.Map(domain.Distinct(query.Kinds), kindTerm)))
	}
	rest := groups[1:]
	for room := maxTerms - len(groups[0]); len(rest) > 0 && len(rest[0]) <= room; rest = rest[1:] {
		clauses = append(clauses, anyOf(rest[0]))
		room -= len(rest[0])
	}
	for terms := range slices.Chunk(groups[0], maxTerms) {
		// With every score 0 no later hit can do better, so Lucene stops at the limit.
		lucene = append(lucene, "("+anyOf(terms)+" "+strings.Join(clauses, " ")+")^0")
	}
	options := params{}
	if query.Limit > 0 && len(rest) == 0 {
		options["limit"] = query.Limit
	}
	return params{"lucene": lucene, "options": options, "rest": rest, "limit": limit}
}

var matchEntities = `UNWIND COLLECT {
    UNWIND key.lucene AS lucene
    CALL db.index.fulltext.queryNodes('entity_terms', lucene, key.options) YIELD node
    WITH DISTINCT node WHERE all(terms IN key.rest WHERE any(term IN split(node.terms, ' ') WHERE term IN terms))
    RETURN node
  }[..key.limit] AS n
  WITH n, ` + kindOf("n") + ` AS kind
  RETURN [n.key, kind, CASE kind` + strings.Join(domain.Map(domain.EntityKinds, func(kind domain.Kind) string {
	return "\n    WHEN " + quoted(kind) + " THEN " + shapes[kinds.Named(kind)].columns
}), "") + ` END]`

// MatchEntities implements store.TextIndex.
func (s *Store) MatchEntities(ctx context.Context, queries []store.TermQuery) ([][]kinds.Entity, error) {
	matches, err := eachList(ctx, s, "match entities", owners{keys: domain.Map(queries, planMatch)}, matchEntities, nil, func(row list) kinds.Entity {
		return shapes[kinds.Named(domain.Kind(row.text(1)))].decode(row.list(2)).(kinds.Entity)
	})
	for _, entities := range matches {
		slices.SortFunc(entities, func(a, b kinds.Entity) int { return a.ID().Compare(b.ID()) })
	}
	return matches, err
}

// MatchStories implements store.TextIndex.
func (s *Store) MatchStories(ctx context.Context, terms []string, window domain.Window) (domain.Page[string], error) {
	if len(terms) == 0 {
		return domain.Page[string]{}, nil
	}
	rows, err := s.read(ctx, statement{
		name: "match stories",
		cypher: `
UNWIND $queries AS query
CALL db.index.fulltext.queryNodes('story_terms', query) YIELD node
WITH DISTINCT node
WITH node.key AS key WHERE key > $after
WITH key ORDER BY key LIMIT $limit
RETURN collect(key)`,
		params: merged(windowParams(window, kinds.Order{}), params{"queries": alternatives(terms)}),
	})
	return domain.Cut(mapList(rows, list.key), window, 0), err
}
