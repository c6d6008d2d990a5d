package neo4j

import (
	"context"
	"fmt"
	"slices"

	"interlock/domain"
	"interlock/store"
)

const (
	entitySize = `size(coalesce(n.name, '')) + size(coalesce(n.description, ''))
  + reduce(sum = 0, text IN coalesce(n.aliases, []) + coalesce(n.skills, []) | sum + size(text))`
	storySize = `size(coalesce(n.title, '')) + size(coalesce(n.body, '')) + size(coalesce(n.ambiguities, ''))
  + reduce(sum = 0, text IN coalesce(n.topics, []) | sum + size(text))
  + reduce(sum = 0, length IN [(n)-[r:MENTIONS|BLOCKED]->() | size(coalesce(r.spans, ''))] | sum + length + $linkBytes)`
)

// Sizes implements store.Sizer.
func (s *Store) Sizes(ctx context.Context, kind domain.Kind, among []string, window domain.Window) (domain.Page[store.Sized], error) {
	if among != nil && len(among) == 0 {
		return domain.Page[store.Sized]{}, nil
	}
	match, size := `MATCH (n:%s) WHERE n.key > $after WITH n ORDER BY n.key`, entitySize
	if among != nil {
		match = `UNWIND $among AS key MATCH (n:%s {key: key}) ` + byKey("n").cypher
	}
	if kind == domain.KindStory {
		size = storySize
	}
	rows, err := s.read(ctx, statement{
		name:   "sizes",
		cypher: fmt.Sprintf(match, kind) + " LIMIT $limit\nRETURN collect([n.key, " + size + "])",
		params: merged(windowParams(window), keyParams(window.After), params{"among": escapeAll(domain.Distinct(among)), "linkBytes": store.LinkBytes}),
	})
	return domain.Cut(decodeAll(rows, func(row list) store.Sized {
		return store.Sized{ID: domain.ID{Kind: kind, Key: row.key(0)}, Bytes: row.whole(1)}
	}), window, 0), err
}

// MatchSizes implements store.Sizer.
func (s *Store) MatchSizes(ctx context.Context, terms []string, limit int) ([]store.Sized, error) {
	if len(terms) == 0 {
		return nil, nil
	}
	rows, err := s.read(ctx, statement{
		name: "match sizes",
		cypher: `
UNWIND $queries AS query
CALL db.index.fulltext.queryNodes('entity_terms', query) YIELD node AS n
WITH DISTINCT n LIMIT $limit
RETURN collect([` + idOf("n") + `, ` + entitySize + `])`,
		params: params{"queries": alternatives(terms), "limit": limit},
	})
	sizes := decodeAll(rows, func(row list) store.Sized { return store.Sized{ID: row.id(0), Bytes: row.whole(1)} })
	slices.SortFunc(sizes, func(a, b store.Sized) int { return a.ID.Compare(b.ID) })
	return sizes, err
}
