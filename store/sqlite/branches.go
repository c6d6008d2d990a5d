package sqlite

import (
	"strings"

	"interlock/store"
)

// branch translates a predicate on the same nodes.
func (s *selection) branch(where store.Predicate) []condition {
	inner := *s
	inner.conditions = nil
	inner.translate(where)
	return inner.conditions
}

// either starts from the first condition of each branch.
func (s *selection) either(branches store.Any) (c condition) {
	var sources, ways []string
	for _, branch := range branches {
		conditions := s.branch(branch)
		first := conditions[0]
		sources, ways = append(sources, "SELECT id FROM ("+first.source+")"), append(ways, "TRUE"+tests(conditions))
		c.loose, c.scans = c.loose || first.loose || len(conditions) > 1, c.scans || first.scans
	}
	c.source, c.test = strings.Join(sources, " UNION ALL "), " AND ("+strings.Join(ways, " OR ")+")"
	return c
}

// not passes a test that is NULL, as one of an unknown value is.
func (s *selection) not(p store.Not) condition {
	test := " AND (TRUE" + tests(s.branch(p.Inner)) + ") IS NOT TRUE"
	return condition{source: "SELECT id FROM " + s.name + " " + s.alias + " WHERE TRUE" + s.only(s.alias), test: test, loose: true, scans: true}
}
