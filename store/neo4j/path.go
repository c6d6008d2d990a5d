package neo4j

import (
	"context"
	"fmt"
	"strings"

	"interlock/domain"
	"interlock/store"
)

// linkedKinds are the kinds of node that are put, removed and joined by paths.
var linkedKinds = []domain.Kind{domain.KindCompany, domain.KindMinister, domain.KindPerson, domain.KindStory}

var (
	pathTypes = map[domain.LinkKind]string{
		domain.LinkEmployment: "WORKED_AT", domain.LinkMention: "MENTIONS", domain.LinkInvestment: "INVESTED_IN", domain.LinkCompetition: "COMPETES_WITH",
	}
	pathKinds = map[string]domain.LinkKind{
		"WORKED_AT": domain.LinkEmployment, "MENTIONS": domain.LinkMention, "INVESTED_IN": domain.LinkInvestment, "COMPETES_WITH": domain.LinkCompetition,
	}
)

// pathRound widens the smaller of two searches by a level, unless they have met. A
// search is its last two levels, which is all that a link from the last can lead back to.
const pathRound = `
WITH a, b, met, visited, CASE WHEN size(one[0]) <= size(two[0]) THEN [one, two] ELSE [two, one] END AS sides
WITH a, b, met, visited, sides[0][0] AS level, sides[0][1] AS before, sides[1] AS two, sides[1][0] AS goal
CALL (met, visited, level, before, goal) {
  UNWIND CASE WHEN met OR visited > $budget THEN [] ELSE level END AS near
  MATCH (near)-[:%s]-(far)
  WITH DISTINCT far WHERE NOT far IN level AND NOT far IN before
  WITH far LIMIT $budget + 1
  RETURN collect(far) AS next, count(CASE WHEN far IN goal THEN 1 END) > 0 AS meets
}
WITH a, b, met OR meets AS met, visited + size(next) AS visited, [next, level] AS one, two`

// Path implements store.Traverser. Neo4j's shortestPath can be neither bounded nor
// metered, so it only retraces a search that has succeeded within the budget.
func (s *Store) Path(ctx context.Context, from, to domain.ID, kinds []domain.LinkKind, maxHops int) ([]store.Step, error) {
	if len(kinds) == 0 || maxHops < 1 {
		return nil, nil
	}
	var types []string
	for _, kind := range domain.LinkKinds {
		if domain.AllowsAny(kinds, kind) {
			types = append(types, pathTypes[kind])
		}
	}
	meter := domain.MeterOf(ctx)
	row, err := s.read(ctx, statement{
		name:   "path",
		cypher: pathStatement(strings.Join(types, "|"), maxHops),
		params: params{"from": idParam(from), "to": idParam(to), "budget": meter.VisitsLeft()},
	})
	if err != nil || row == nil {
		return nil, err
	}
	if err := meter.Visit(row.whole(0)); err != nil {
		return nil, err
	}
	return mapList(row.list(1), decodeStep), nil
}

func pathStatement(types string, maxHops int) string {
	return "WITH $from AS from, $to AS to\n" + lookupID(linkedKinds, "from", "a") + "\n" + lookupID(linkedKinds, "to", "b") + `
WITH a, b, false AS met, 0 AS visited, [[a], []] AS one, [[b], []] AS two WHERE a <> b` +
		strings.Repeat(fmt.Sprintf(pathRound, types), maxHops) + fmt.Sprintf(`
RETURN [visited, COLLECT {
  UNWIND CASE WHEN met AND visited <= $budget THEN [b] ELSE [] END AS goal
  MATCH path = shortestPath((a)-[:%s*..%d]-(goal))
  UNWIND range(0, length(path) - 1) AS i
  WITH nodes(path)[i] AS near, nodes(path)[i + 1] AS far, relationships(path)[i] AS r
  RETURN [%s, %s, type(r), %s]
}]`, types, maxHops, idOf("near"), idOf("far"), employmentColumns)
}

func decodeStep(steps list, i int) store.Step {
	row := steps.list(i)
	step := store.Step{From: row.id(0), To: row.id(1), Kind: pathKinds[row.text(2)]}
	if step.Kind == domain.LinkEmployment {
		step.Employment = decodeEmployment(row.list(3))
	}
	return step
}
