package sqlite

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
)

// broad is the number of matches from which it pays to follow a list's order
// and stop at a full page, rather than to fetch all matches and sort them.
const broad = 1000

// narrowest moves the condition with the fewest matches to the front, and returns
// their number. It counts none beyond most, or beyond the fewest so far.
func (s *selection) narrowest(ctx context.Context, r reader, most int) (int, error) {
	if len(s.conditions) == 0 || s.err != nil {
		return most, s.err
	}
	if len(s.conditions) == 1 && s.conditions[0].few {
		return 0, nil
	}
	counts, names := make([]string, len(s.conditions)), make([]string, len(s.conditions))
	limit := fmt.Sprint(most)
	for i, c := range s.conditions {
		counts[i] = fmt.Sprintf("c%d (n) AS MATERIALIZED (SELECT count(*) FROM (%s LIMIT %s))", i, c.source, limit)
		limit = fmt.Sprintf("(SELECT n FROM c%d)", i)
		names[i] = limit
	}
	best, fewest := 0, most
	text := "WITH " + strings.Join(counts, ", ") + " SELECT " + strings.Join(names, ", ")
	err := r.query(ctx, statement{"selectivity", text, s.params}, func(row *row) {
		for i := range s.conditions {
			if matches := row.int(); matches < fewest {
				best, fewest = i, matches
			}
		}
	})
	leader := s.conditions[best]
	s.conditions = slices.Insert(slices.Delete(s.conditions, best, best+1), 0, leader)
	return fewest, err
}

// members is a FROM clause for all selected nodes, starting from the first condition.
func (s *selection) members() string {
	return " FROM " + s.name + " n NOT INDEXED WHERE n.id IN (" + s.conditions[0].source + ")" + tests(s.conditions[1:])
}

func (s *selection) total() string {
	switch {
	case len(s.conditions) == 0:
		return counted(s.name)
	case len(s.conditions) > 1:
		return "SELECT count(*)" + s.members()
	case s.conditions[0].stretch != "":
		return "SELECT count(*) FROM (" + s.conditions[0].source + ")"
	}
	return "SELECT count(DISTINCT id) FROM (" + s.conditions[0].source + ")"
}

// window selects the records in a window, given how many nodes pass the first condition.
func (s *selection) window(order kinds.Order, window domain.Window, matches int) string {
	o, limit := s.ordering(order, window.After), s.limit(window.First+1)
	behind, sorted := o.terms("n", "n.key")
	var ids string
	ordered := slices.IndexFunc(s.conditions, func(c condition) bool { return c.lookup != nil })
	switch {
	case order == s.kind.Order() && (ordered == 0 || ordered > 0 && matches >= broad):
		// Each value gives a page in order, and the pages are merged.
		l, others := s.conditions[ordered].lookup, tests(slices.Delete(slices.Clone(s.conditions), ordered, ordered+1))
		each := "SELECT DISTINCT l." + l.id + " FROM " + l.table + " l"
		if others != "" {
			each += " CROSS JOIN " + s.name + " n ON n.id = l." + l.id
		}
		behind, sorted := o.terms("l", "l."+l.key)
		each += " WHERE l." + l.value + " = v.value" + behind + l.where + others + sorted + limit
		ids = "SELECT DISTINCT n.id FROM " + l.values + " v CROSS JOIN " + s.name + " n ON n.id IN (" + each + ")"
	case matches < broad:
		ids = "SELECT n.id" + s.members() + behind
	default:
		following := " FROM " + s.name + " n INDEXED BY " + s.name + "_by_" + cmp.Or(o.column, "key") + " WHERE TRUE" + s.only("n") + behind + tests(s.conditions)
		if ids = "SELECT n.id" + following; !o.backwards { // then no ties need sorting
			return "SELECT " + s.brief.columns + following + sorted + limit
		}
	}
	return "SELECT " + s.brief.columns + " FROM " + s.name + " n NOT INDEXED WHERE n.id IN (" + ids + sorted + limit + ")" + sorted
}
