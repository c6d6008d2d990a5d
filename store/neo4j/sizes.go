package neo4j

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

var (
	entitySize = sizeOf("name", domain.Map(domain.EntityKinds, kinds.Named)...)
	storySize  = sizeOf("title", kinds.Stories, kinds.Doubts) + `
  + reduce(sum = 0, length IN [(n)-[r:MENTIONS|CITES|BLOCKED]->() | size(coalesce(r.spans, ''))] | sum + length + $linkBytes)
  + reduce(sum = 0, length IN [(n)-[r:SETTLED]->() | size(coalesce(r.name, ''))] | sum + length + $linkBytes)`
)

// sizeOf adds up the name, the lists and the long texts of a node n that has any of the kinds.
func sizeOf(name string, of ...*kinds.Kind) string {
	var lengths []string
	for _, kind := range of {
		for _, f := range kind.Fields {
			if f.Name == name || f.Type == kinds.List || f.Type == kinds.LongText {
				lengths = append(lengths, "coalesce("+lengthOf("n", f)+", 0)")
			}
		}
	}
	return strings.Join(domain.Distinct(lengths), " + ")
}

// Sizes implements store.Sizer.
func (s *Store) Sizes(ctx context.Context, kind domain.Kind, among []string, window domain.Window) (domain.Page[store.Sized], error) {
	if among != nil && len(among) == 0 {
		return domain.Page[store.Sized]{}, nil
	}
	match, size := `MATCH (n:%s) WHERE n.key > $after WITH n ORDER BY n.key`, entitySize
	if among != nil {
		match = `UNWIND $among AS key MATCH (n:%s {key: key}) ` + sorted("n", kinds.Order{})
	}
	if kind == domain.KindStory {
		size = storySize
	}
	rows, err := s.read(ctx, statement{
		name:   "sizes",
		cypher: fmt.Sprintf(match, kind) + " LIMIT $limit\nRETURN collect([n.key, " + size + "])",
		params: merged(windowParams(window, kinds.Order{}), params{"among": escapeAll(domain.Distinct(among)), "linkBytes": store.LinkBytes}),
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
