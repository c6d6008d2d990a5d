package neo4j

import (
	"context"
	"fmt"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

const cardLabel = "Card"

// cardBodies is the source of the stubs that stand for long ones.
const cardBodies = "Card.body"

// Cards implements store.CardReader. Most tags have none, so only the cards take rows.
func (s *Store) Cards(ctx context.Context, place int, tags []int64) ([][]store.Card, error) {
	if len(tags) == 0 {
		return nil, nil
	}
	rows, err := s.readRows(ctx, statement{name: "cards", params: params{"tags": tags}, cypher: fmt.Sprintf(`
UNWIND range(0, size($tags) - 1) AS place
WITH place, $tags[place] AS tag
MATCH (c:Card {tag%[1]d: tag}) USING INDEX SEEK c:Card(tag%[1]d)
WITH [c.key, place, CASE WHEN size(c.body) > %[2]d THEN {source: '%[3]s', key: c.key, chars: size(c.body)} ELSE c.body END] AS row`, place, longChars, cardBodies)})
	cards := make([][]store.Card, len(tags))
	for i := range rows {
		// One that is deleted meanwhile reads as null.
		if row := rows.list(i); row[0] != nil && row[2] != nil {
			cards[row.whole(1)] = append(cards[row.whole(1)], store.Card{Key: row.key(0), Body: row.text(2)})
		}
	}
	return cards, err
}

// CardKeys implements store.CardReader.
func (s *Store) CardKeys(ctx context.Context, prefix string, window domain.Window) (domain.Page[string], error) {
	return unchargedPrefixed(ctx, s, cardLabel, escape(prefix), `[n.key]`, window, func(row list) string { return row.key(0) })
}

func cardRow(c store.Card) row {
	return nodeRow(c.Key, params{"tag0": c.TagAt(0), "tag1": c.TagAt(1), "tag2": c.TagAt(2), "body": c.Body})
}

// putCards keeps them in their order.
func putCards(cards []store.Card) step {
	s := putNodes(cardLabel, domain.Map(cards, cardRow))
	s.schedule = serially
	return s
}

// owned gives, for the records of a kind at a node n, what leads from n to them, and the tests that they pass.
func (s *shape) owned() (match string, tests []string) {
	switch s.Kind {
	case kinds.Maids:
		tests = []string{"n.maids IS NOT NULL"}
	case kinds.StoryLinks:
		tests = []string{"(r.synced OR r.verdict IS NOT NULL)"}
	}
	if s.IsLink() {
		return "MATCH (n)-[r:" + strings.Join(typesOf(s.Kind), "|") + "]->()", tests
	}
	return "WITH n", tests
}

func (s *shape) provenance() string {
	return fmt.Sprintf(`coalesce(%s.%s, '.')`, s.item, s.Provenance.Neo4j)
}

// bearers are the labels of the nodes that records of the kind are, or start from.
func (s *shape) bearers() []domain.Kind {
	if s.IsNode() {
		return []domain.Kind{s.Name}
	}
	return s.From.Of
}

// nodesAtOnce is how many WalkOwned passes at a time, with their links.
const nodesAtOnce = 10_000

// WalkOwned implements store.CardReader.
func (s *Store) WalkOwned(ctx context.Context, kind *kinds.Kind, prefix string, visit func([]string) error) error {
	shape := shapes[kind]
	match, tests := shape.owned()
	key := shape.item + ".key"
	if kind.Key == nil {
		key = `n.key + '\n' + ` + shape.column(kind.To)
	}
	for _, label := range shape.bearers() {
		cypher := fmt.Sprintf(`MATCH (n:%[1]s) USING INDEX SEEK n:%[1]s(key) WHERE n.key > $after WITH n ORDER BY n.key LIMIT $limit
WITH collect(n) AS nodes, max(n.key) AS last
RETURN [last, COLLECT { UNWIND nodes AS n %s%s RETURN %s }]`, label, match, where(append(tests, shape.provenance()+" STARTS WITH $prefix")...), key)
		for after := any(""); after != nil; {
			row, err := s.read(ctx, statement{name: "owned", cypher: cypher, params: params{"after": after, "limit": nodesAtOnce, "prefix": prefix}})
			if err != nil {
				return err
			}
			if keys := those(mapList(row.list(1), list.key), func(key string) bool { return key != "" }); keys != nil {
				if err := visit(keys); err != nil {
					return err
				}
			}
			after = row[0]
		}
	}
	return nil
}

// CountOwned implements store.CardReader.
func (s *Store) CountOwned(ctx context.Context, kind *kinds.Kind) (map[string]int, error) {
	shape := shapes[kind]
	match, tests := shape.owned()
	rows, err := s.read(ctx, statement{name: "count owned", cypher: fmt.Sprintf(`MATCH (n:%s) %s%s
WITH split(%s, '.')[0] AS owner, count(*) AS records
RETURN collect([owner, records])`, strings.Join(names(shape.bearers()), "|"), match, where(tests...), shape.provenance())})
	counts := map[string]int{}
	for i := range rows {
		counts[rows.list(i).text(0)] = rows.list(i).whole(1)
	}
	return counts, err
}
