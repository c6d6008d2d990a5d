package neo4j

import (
	"strings"

	"interlock/domain/kinds"
	"interlock/store"
)

// holding is true where all conditions hold, and else false: never null, as a check of an unknown value is.
func (cs conditions) holding() string {
	return "CASE WHEN " + strings.Join(cs.checks(), " AND ") + " THEN true ELSE false END"
}

// either starts from the first condition of each branch.
func (t *translation) either(item string, kind *kinds.Kind, branches store.Any) condition {
	var sources, checks []string
	scans := false
	for _, branch := range branches {
		all := t.conditions(item, kind, branch)
		checks, scans = append(checks, all.holding()), scans || all[0].size == everyone
		sources = append(sources, all[0].source+" WITH DISTINCT "+item+where(all[1:].checks()...)+" RETURN "+item)
	}
	// One CASE keeps Neo4j from scanning once for each side of an OR.
	check := conditions{{check: "(" + strings.Join(checks, " OR ") + ")"}}.holding()
	if scans {
		return unindexed(item, kind, check)
	}
	return condition{check: check, source: "CALL () { " + strings.Join(sources, "\n  UNION ALL ") + " }"}
}

func (t *translation) not(item string, kind *kinds.Kind, p store.Not) condition {
	return unindexed(item, kind, "NOT "+t.conditions(item, kind, p.Inner).holding())
}
