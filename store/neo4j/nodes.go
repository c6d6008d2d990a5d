package neo4j

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/store"
)

// A shape is how one kind of node is read.
type shape struct {
	columns string
	decode  func(list) domain.Node
}

func shapeOf[T domain.Node](columns string, decode func(list) T) shape {
	return shape{columns, func(row list) domain.Node { return decode(row) }}
}

var shapes = map[domain.Kind]shape{
	domain.KindCompany:    shapeOf(companyColumns, decodeCompany),
	domain.KindPerson:     shapeOf(personColumns, decodePerson),
	domain.KindMinister:   shapeOf(ministerColumns, decodeMinister),
	domain.KindStory:      shapeOf(storyColumns, decodeStory),
	domain.KindHashtag:    shapeOf(traitColumns, traitDecoder(domain.KindHashtag)),
	domain.KindIndustry:   shapeOf(traitColumns, traitDecoder(domain.KindIndustry)),
	domain.KindProduct:    shapeOf(traitColumns, traitDecoder(domain.KindProduct)),
	domain.KindTechnology: shapeOf(traitColumns, traitDecoder(domain.KindTechnology)),
}

var storedKinds = slices.Sorted(maps.Keys(shapes))

// Nodes implements store.NodeReader.
func (s *Store) Nodes(ctx context.Context, ids []domain.ID) ([]domain.Node, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	kinds := storedKinds
	if _, stored := shapes[ids[0].Kind]; stored && !slices.ContainsFunc(ids, func(id domain.ID) bool { return id.Kind != ids[0].Kind }) {
		kinds = []domain.Kind{ids[0].Kind}
	}
	keys := params{}
	lookups := domain.Map(kinds, func(kind domain.Kind) string {
		keys[string(kind)] = escapeAll(domain.KeysOf(kind, ids))
		return fmt.Sprintf(`[0] + COLLECT { UNWIND $%[1]s AS key MATCH (n:%[1]s {key: key}) RETURN %[2]s }`, kind, shapes[kind].columns)
	})
	groups, err := s.readGroups(ctx, statement{name: "nodes", cypher: "UNWIND " + strings.Join(lookups, "\n  + ") + " AS row", params: keys})
	if err != nil {
		return nil, err
	}
	found := make(map[domain.ID]domain.Node, len(ids))
	for i, kind := range kinds {
		for _, node := range decodeAll(groups[i].rows, shapes[kind].decode) {
			found[node.ID()] = node
		}
	}
	return domain.Map(ids, func(id domain.ID) domain.Node { return found[id] }), nil
}

// Exist implements store.NodeReader.
func (s *Store) Exist(ctx context.Context, kind domain.Kind, keys []string) ([]bool, error) {
	if _, stored := shapes[kind]; !stored {
		return make([]bool, len(keys)), nil
	}
	return s.exist(ctx, keyed(kind, keys))
}

func (s *Store) exist(ctx context.Context, nodes owners) ([]bool, error) {
	return each(ctx, s, "exist", nodes, `[owner IS NOT NULL]`, nil, func(row list) bool { return row.flag(0) })
}

// Articles implements store.NodeReader.
func (s *Store) Articles(ctx context.Context, stories []string) ([]*domain.Article, error) {
	of := keyed(domain.KindStory, stories)
	of.lookup += " WITH owner AS n"
	return each(ctx, s, "articles", of, `[`+bodyColumn+`, `+storyColumns+`]`, nil, func(row list) *domain.Article {
		if row.list(1)[0] == nil {
			return nil
		}
		return &domain.Article{Story: *decodeStory(row.list(1)), Body: row.text(0)}
	})
}

// Maids implements store.NodeReader.
func (s *Store) Maids(ctx context.Context, people []string) ([][]string, error) {
	return each(ctx, s, "maids", keyed(domain.KindPerson, people), `[owner.maids]`, nil, func(row list) []string { return row.texts(0) })
}

// MaidHolders implements store.NodeReader.
func (s *Store) MaidHolders(ctx context.Context, maids []string) ([][]*domain.Person, error) {
	queries := owners{keys: domain.Map(maids, func(maid string) any { return quoteTerm(maid) })}
	return eachList(ctx, s, "maid holders", queries,
		`CALL db.index.fulltext.queryNodes('person_maids', key) YIELD node AS n RETURN `+personColumns+` ORDER BY n.key`, nil, decodePerson)
}

// Counts implements store.NodeReader, from Neo4j's count store.
func (s *Store) Counts(ctx context.Context) (store.Counts, error) {
	row, err := s.read(ctx, statement{name: "counts", cypher: `
CALL () { MATCH (:Company) RETURN count(*) AS companies }
CALL () { MATCH (:Person) RETURN count(*) AS people }
CALL () { MATCH (:Minister) RETURN count(*) AS ministers }
CALL () { MATCH (:Story) RETURN count(*) AS stories }
CALL () { MATCH ()-[:WORKED_AT]->() RETURN count(*) AS employments }
CALL () { MATCH ()-[:MENTIONS]->() RETURN count(*) AS mentions }
RETURN [companies, people, ministers, stories, employments, mentions]`})
	if err != nil {
		return store.Counts{}, err
	}
	return store.Counts{
		Companies: row.whole(0), People: row.whole(1), Ministers: row.whole(2),
		Stories: row.whole(3), Employments: row.whole(4), Mentions: row.whole(5),
	}, nil
}
