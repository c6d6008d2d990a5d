package neo4j

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/store"
)

// linkedKinds are the kinds of node that are put, removed and joined by paths.
var linkedKinds = []domain.Kind{domain.KindCompany, domain.KindMinister, domain.KindPerson, domain.KindStory}

var pathKinds = map[string]domain.LinkKind{
	"WORKED_AT": domain.LinkEmployment, "MENTIONS": domain.LinkMention, "INVESTED_IN": domain.LinkInvestment, "COMPETES_WITH": domain.LinkCompetition,
}

const (
	// pathRounds is the API's largest maxHops. All shorter searches share its statement, which is slow to plan.
	pathRounds = 8
	pathTypes  = `WORKED_AT|MENTIONS|INVESTED_IN|COMPETES_WITH`
)

// pathRound widens the smaller of two searches by a level, unless they have met. A
// search is its last two levels, which is all that a link from the last can lead back to.
const pathRound = `
CALL (s) {
  UNWIND CASE WHEN s.met OR s.hops >= $maxHops OR s.visited > $budget THEN [] ELSE s.small[0] END AS near
  MATCH (near)-[r:` + pathTypes + `]-(far) WHERE type(r) IN $types
  WITH DISTINCT far WHERE NOT (far IN s.small[0] OR far IN s.small[1])
  WITH far LIMIT $budget + 1
  RETURN collect(far) AS next
}
WITH s, next, [[next, s.small[0]], s.large] AS sides, toInteger(size(next) > size(s.large[0])) AS small
WITH {ends: s.ends, hops: s.hops + 1, visited: s.visited + size(next), met: s.met OR any(n IN next WHERE n IN s.large[0]),
  small: sides[small], large: sides[1 - small]} AS s`

// Path implements store.Traverser. Neo4j's shortestPath can be neither bounded nor
// metered, so it only retraces a search that has succeeded within the budget.
func (s *Store) Path(ctx context.Context, from, to domain.ID, kinds []domain.LinkKind, maxHops int) ([]store.Step, error) {
	types := []string{}
	for linkType, kind := range pathKinds {
		if slices.Contains(kinds, kind) {
			types = append(types, linkType)
		}
	}
	meter := domain.MeterOf(ctx)
	row, err := s.read(ctx, statement{
		name:   "path",
		cypher: pathStatement(max(maxHops, pathRounds)),
		params: params{"from": idParam(from), "to": idParam(to), "types": types, "maxHops": maxHops, "budget": meter.VisitsLeft()},
	})
	if err != nil || row == nil {
		return nil, err
	}
	if err := meter.Visit(row.whole(0)); err != nil {
		return nil, err
	}
	return mapList(row.list(1), decodeStep), nil
}

func pathStatement(rounds int) string {
	return "WITH $from AS from, $to AS to\n" + lookupID(linkedKinds, "from", "a") + "\n" + lookupID(linkedKinds, "to", "b") + `
WITH a, b WHERE a <> b
WITH {ends: [a, b], hops: 0, visited: 0, met: false, small: [[a], []], large: [[b], []]} AS s` +
		strings.Repeat(pathRound, rounds) + fmt.Sprintf(`
RETURN [s.visited, COLLECT {
  UNWIND CASE WHEN s.met AND s.visited <= $budget THEN [s.ends] ELSE [] END AS ends
  WITH ends[0] AS a, ends[1] AS b
  MATCH path = shortestPath((a)-[:%s*..%d]-(b)) WHERE all(link IN relationships(path) WHERE type(link) IN $types)
  UNWIND range(0, length(path) - 1) AS i
  WITH nodes(path)[i] AS near, nodes(path)[i + 1] AS far, relationships(path)[i] AS r
  RETURN [%s, %s, type(r), %s]
}]`, pathTypes, rounds, idOf("near"), idOf("far"), employmentColumns)
}

func decodeStep(steps list, i int) store.Step {
	row := steps.list(i)
	step := store.Step{From: row.id(0), To: row.id(1), Kind: pathKinds[row.text(2)]}
	if step.Kind == domain.LinkEmployment {
		step.Employment = decodeEmployment(row.list(3))
	}
	return step
}
