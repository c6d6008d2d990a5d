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

// Records implements store.RecordReader.
func (s *Store) Records(ctx context.Context, kind *kinds.Kind, keys []string) ([]kinds.Record, error) {
	if kind.Key == nil && len(keys) > 0 {
		return nil, fmt.Errorf("%s has no key to be read by", kind.Name)
	}
	shape := shapes[kind]
	found, present := keyed(shape.label, keys), shape.item
	if found.lookup = "OPTIONAL " + shape.seek(); !kind.IsNode() && !kind.IsLink() {
		present = "coalesce(" + strings.Join(domain.Map(shape.stored, func(f *kinds.Field) string { return "n." + f.Neo4j }), ", ") + ")"
	}
	row := `CASE WHEN ` + present + ` IS NULL THEN [null] ELSE ` + shape.whole + ` END`
	return each(ctx, s, string(kind.Name)+" records", found, row, nil, orNil(shape.decode))
}

// seek binds the item whose identity is key.
func (s *shape) seek() string {
	switch {
	case !s.IsLink():
		return fmt.Sprintf(`MATCH (n:%s {key: key})`, s.label)
	case s.Key != nil:
		return seekLink(s.Kind, "key")
	}
	return fmt.Sprintf(`MATCH (:%s {key: key[0]})-[r:%s]->() WHERE %s = key`, strings.Join(names(s.From.Of), "|"), strings.Join(typesOf(s.Kind), "|"), s.identity())
}

func (s *shape) identity() string {
	if s.Key != nil {
		return s.column(s.Key)
	}
	return listOf([]string{"startNode(r).key", s.column(s.From), s.column(s.To)})
}

var nodeKinds = those(kinds.All, (*kinds.Kind).IsNode)

// Nodes implements store.RecordReader. It has one statement for each kind, and one for any mixture.
func (s *Store) Nodes(ctx context.Context, ids []domain.ID) ([]kinds.Record, error) {
	return s.nodes(ctx, ids, nil)
}

func (s *Store) nodes(ctx context.Context, ids []domain.ID, selection *store.Selection) ([]kinds.Record, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	sought := those(nodeKinds, func(kind *kinds.Kind) bool {
		return slices.ContainsFunc(ids, func(id domain.ID) bool { return id.Kind == kind.Name })
	})
	if len(sought) != 1 {
		sought = nodeKinds
	}
	keys := params{}
	read := domain.Map(sought, func(kind *kinds.Kind) *shape { return shapes[kind].narrowed(selection, "of"+string(kind.Name), keys) })
	lookups := domain.Map(read, func(kind *shape) string {
		keys[string(kind.Name)] = escapeAll(domain.KeysOf(kind.Name, ids))
		return fmt.Sprintf(`[0] + COLLECT { UNWIND $%s AS key %s RETURN %s }`, kind.Name, kind.seek(), kind.columns)
	})
	groups, err := s.readGroups(ctx, statement{name: "nodes", cypher: "UNWIND " + strings.Join(lookups, "\n  + ") + " AS row", params: keys})
	if err != nil {
		return nil, err
	}
	found := make(map[domain.ID]kinds.Record, len(ids))
	for i, kind := range read {
		for _, node := range decodeAll(groups[i].rows, kind.decode) {
			found[node.(domain.Node).ID()] = node
		}
	}
	return domain.Map(ids, func(id domain.ID) kinds.Record { return found[id] }), nil
}

// Exist implements store.RecordReader.
func (s *Store) Exist(ctx context.Context, kind *kinds.Kind, keys []string) ([]bool, error) {
	return s.exist(ctx, keyed(kind.Name, keys))
}

func (s *Store) exist(ctx context.Context, nodes owners) ([]bool, error) {
	return each(ctx, s, "exist", nodes, `[owner IS NOT NULL]`, nil, func(row list) bool { return row.flag(0) })
}

// MaidHolders implements store.RecordReader.
func (s *Store) MaidHolders(ctx context.Context, maids []string) ([][]*kinds.Person, error) {
	queries := owners{keys: domain.Map(maids, func(maid string) any { return quoteTerm(maid) })}
	return eachList(ctx, s, "maid holders", queries,
		`CALL db.index.fulltext.queryNodes('person_maids', key) YIELD node AS n RETURN `+personShape.columns+` ORDER BY n.key`, nil, decodePerson)
}

// Counts implements store.RecordReader, from Neo4j's count store.
func (s *Store) Counts(ctx context.Context) (store.Counts, error) {
	row, err := s.read(ctx, statement{name: "counts", cypher: `
CALL () { MATCH (:Company) RETURN count(*) AS companies }
CALL () { MATCH (:Person) RETURN count(*) AS people }
CALL () { MATCH (:Minister) RETURN count(*) AS ministers }
CALL () { MATCH (:Story) RETURN count(*) AS stories }
CALL () { MATCH ()-[:WORKED_AT]->() RETURN count(*) AS employments }
CALL () { MATCH ()-[:MENTIONS]->() RETURN count(*) AS mentions }
CALL () { MATCH ()-[:CITES]->() RETURN count(*) AS citations }
RETURN [companies, people, ministers, stories, employments, mentions + citations]`})
	if err != nil {
		return store.Counts{}, err
	}
	return store.Counts{
		Companies: row.whole(0), People: row.whole(1), Ministers: row.whole(2),
		Stories: row.whole(3), Employments: row.whole(4), Mentions: row.whole(5),
	}, nil
}
