package neo4j

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// pathRounds is the API's largest maxHops. All shorter searches share its statement, which is slow to plan.
const pathRounds = 8

var (
	pathKinds = those(kinds.All, func(kind *kinds.Kind) bool { return kind.Path != "" })
	pathTypes = strings.Join(followed(pathKinds...), "|")
)

// followed names the relationships that a path takes for the kinds. Of one with a TypeFlag, it takes the flagged.
func followed(through ...*kinds.Kind) []string {
	return slices.Concat(domain.Map(through, func(kind *kinds.Kind) []string { return typesOf(kind, flagged(kind.TypeFlag != "")) })...)
}

// pathRound widens the smaller of two searches by a level, unless they have met. A
// search is its last two levels, which is all that a link from the last can lead back to.
const pathRound = `
CALL (s) {
  UNWIND CASE WHEN s.met OR s.hops >= $maxHops OR s.visited > $budget THEN [] ELSE s.small[0] END AS near
  MATCH (near)-[r:%s]-(far) WHERE type(r) IN $types%s
  WITH DISTINCT far WHERE NOT (far IN s.small[0] OR far IN s.small[1])
  WITH far LIMIT $budget + 1
  RETURN collect(far) AS next
}
WITH s, next, [[next, s.small[0]], s.large] AS sides, toInteger(size(next) > size(s.large[0])) AS small
WITH {ends: s.ends, hops: s.hops + 1, visited: s.visited + size(next), met: s.met OR any(n IN next WHERE n IN s.large[0]),
  small: sides[small], large: sides[1 - small]} AS s`

// Path implements store.Traverser. Neo4j's shortestPath can be neither bounded nor
// metered, so it only retraces a search that has succeeded within the budget.
func (s *Store) Path(ctx context.Context, from, to domain.ID, query store.PathQuery) ([]store.Step, error) {
	meter := domain.MeterOf(ctx)
	types := those(followed(query.Through...), func(name string) bool { return name != cites || query.Stories.IncludeCited })
	row, err := s.read(ctx, statement{
		name:   "path",
		cypher: pathStatement(max(query.MaxHops, pathRounds), query.Stories),
		params: merged(filterParams(query.Stories), params{
			"from": idParam(from), "to": idParam(to), "types": names(types), "maxHops": query.MaxHops, "budget": meter.VisitsLeft(),
		}),
	})
	if err != nil || row == nil {
		return nil, err
	}
	if err := cmp.Or(meter.Visit(row.whole(0)), s.fillStubs(ctx, row)); err != nil {
		return nil, err
	}
	return mapList(row.list(1), decodeStep), nil
}

// passes is the test of whether a path may have the node bridge. A story has no other links than its mentions.
const passes = `CASE WHEN NOT bridge:Story THEN true ELSE ` + passesFilter + ` END`

func pathStatement(rounds int, filter domain.StoryFilter) string {
	var links, step, chain string
	if !filter.PassesAll() {
		step = " AND all(bridge IN [near, far] WHERE " + passes + ")"
		chain = " AND all(bridge IN nodes(path) WHERE " + passes + ")"
	}
	for _, kind := range pathKinds {
		if kind.Key != nil {
			links += "\n    WHEN " + quoted(kind.Types[0].Type) + " THEN " + shapes[kind].columns
		}
	}
	return "WITH $from AS from, $to AS to\n" + lookupID(linkedKinds, "from", "a") + "\n" + lookupID(linkedKinds, "to", "b") + `
WITH a, b WHERE a <> b
WITH {ends: [a, b], hops: 0, visited: 0, met: false, small: [[a], []], large: [[b], []]} AS s` +
		strings.Repeat(fmt.Sprintf(pathRound, pathTypes, step), rounds) + fmt.Sprintf(`
RETURN [s.visited, COLLECT {
  UNWIND CASE WHEN s.met AND s.visited <= $budget THEN [s.ends] ELSE [] END AS ends
  WITH ends[0] AS a, ends[1] AS b
  MATCH path = shortestPath((a)-[:%s*..%d]-(b)) WHERE all(link IN relationships(path) WHERE type(link) IN $types)%s
  UNWIND range(0, length(path) - 1) AS i
  WITH nodes(path)[i] AS near, nodes(path)[i + 1] AS far, relationships(path)[i] AS r
  RETURN [%s, %s, type(r), CASE type(r)%s END]
}]`, pathTypes, rounds, chain, idOf("near"), idOf("far"), links)
}

func decodeStep(steps list, i int) store.Step {
	row := steps.list(i)
	kind := slices.IndexFunc(pathKinds, func(kind *kinds.Kind) bool { return slices.Contains(followed(kind), row.text(2)) })
	step := store.Step{From: row.id(0), To: row.id(1), Kind: pathKinds[kind]}
	if step.Kind.Key != nil {
		step.Link = shapes[step.Kind].decode(row.list(3))
	}
	return step
}
