package neo4j

import (
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// A route is what the changed links that share a statement have in common.
type route struct {
	linkType string
	from, to domain.Kind
	// fresh links have keys that are not stored yet.
	fresh bool
}

// endsOf gives a link's From twice if its To is unknown.
func endsOf(link kinds.Record) (from, to domain.ID) {
	kind := kinds.Of(link)
	if from, to = kind.From.Node(link), kind.To.Node(link); to.Key == "" {
		return from, from
	}
	return from, to
}

func routeOf(c store.Change) route {
	from, to := endsOf(c.Record())
	return route{c.Kind.TypeOf(c.Record()), from.Kind, to.Kind, c.Kind.Key != nil && c.Before == nil}
}

func linkChangeRow(c store.Change) row {
	from, to := endsOf(c.Record())
	if c.After == nil || shapes[c.Kind].stored == nil {
		return linkRow(from.Key, to.Key)
	}
	return linkRow(from.Key, to.Key, properties(c.After))
}

// matchEnds binds a and b to a linkRow's nodes.
func (r route) matchEnds() string {
	return fmt.Sprintf("MATCH (a:%s {key: row[0]})\nMATCH (b:%s {key: row[1]})\n", r.from, r.to)
}

// matchEndsUnlocked is matchEnds by ranges, which lock no index entry. Neo4j can give a node's key and an
// equal key of a relationship one lock, so a writer that looked up the first would block one that creates the second.
func (r route) matchEndsUnlocked() string {
	return fmt.Sprintf("MATCH (a:%s WHERE row[0] <= a.key <= row[0])\nMATCH (b:%s WHERE row[1] <= b.key <= row[1])\n", r.from, r.to)
}

func deleteBetween(types []string) string {
	return "CALL (a, b) { MATCH (a)-[old:" + strings.Join(types, "|") + "]->(b) DELETE old }\n"
}

// seekLink binds r by its key. While the index is empty, the planner would as soon scan it.
func seekLink(kind *kinds.Kind, key string) string {
	return fmt.Sprintf(`MATCH (from)-[r:%[1]s {key: %[2]s}]->(to) USING INDEX SEEK r:%[1]s(key)`, kind.Types[0].Type, key)
}

// linkSteps creates only links that a constraint guards, and merges the others, so that no repeat can double one.
func linkSteps(kind *kinds.Kind, puts []store.Change) (steps []step) {
	for _, links := range groupBy(puts, routeOf) {
		r := routeOf(links[0])
		s := step{name: "put " + r.linkType, cypher: r.matchEnds(), schedule: byGrid, rows: domain.Map(links, linkChangeRow)}
		if r.from == r.to {
			s.schedule = byTournament
		}
		switch {
		case r.fresh:
			s.name, s.cypher = "create "+r.linkType, r.matchEndsUnlocked()+`CREATE (a)-[r:`+r.linkType+`]->(b)`
		case kind.Key != nil:
			// It may have to leave nodes that its row does not name.
			s.schedule, s.cypher = serially, s.cypher+fmt.Sprintf(`WITH a, b, row, row[2].key AS key
CALL (a, b, key) { %s WHERE from <> a OR to <> b DELETE r }
MERGE (a)-[r:%s {key: key}]->(b)`, seekLink(kind, "key"), r.linkType)
		default:
			if rivals := slices.DeleteFunc(typesOf(kind, leadingTo(r.to)), func(t string) bool { return t == r.linkType }); len(rivals) > 0 {
				s.cypher += deleteBetween(rivals)
			}
			s.cypher += `MERGE (a)-[r:` + r.linkType + `]->(b)`
		}
		if shapes[kind].stored != nil {
			s.cypher += ` SET r = row[2]`
		}
		steps = append(steps, s)
	}
	return steps
}

// unlinkSteps run serially: deleting a relationship also locks its neighbours in both nodes' chains.
func unlinkSteps(kind *kinds.Kind, removals []store.Change) (steps []step) {
	name := "remove " + string(kind.Name)
	if kind.Key != nil {
		return []step{{name, seekLink(kind, "row[0]") + ` DELETE r`, serially, domain.Map(removals, keyRow)}}
	}
	for _, links := range groupBy(removals, routeOf) {
		r := routeOf(links[0])
		steps = append(steps, step{name, r.matchEnds() + deleteBetween(typesOf(kind, leadingTo(r.to))), serially, domain.Map(links, linkChangeRow)})
	}
	return steps
}
