package sqlite

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// broad is the number of matches from which it pays to follow a list's order
// and stop at a full page, rather than to fetch all matches and sort them.
const broad = 1000

// narrowest moves the condition with the fewest matches to the front, and returns their number, or most.
func (s *selection) narrowest(ctx context.Context, r reader, most int) (int, error) {
	if len(s.conditions) == 0 || s.err != nil {
		return most, s.err
	}
	if len(s.conditions) == 1 && s.conditions[0].few {
		return 0, nil
	}
	// A condition that scans may read a whole table for each match, so it leads only if all do.
	s.conditions = slices.Concat(s.those(false), s.those(true))
	sizes, err := s.count(ctx, r, s.conditions[:max(1, len(s.those(false)))], most)
	if err != nil {
		return most, err
	}
	best := slices.Index(sizes, slices.Min(sizes))
	leader := s.conditions[best]
	s.conditions = slices.Insert(slices.Delete(s.conditions, best, best+1), 0, leader)
	return sizes[best], nil
}

func (s *selection) those(scan bool) []condition {
	return slices.DeleteFunc(slices.Clone(s.conditions), func(c condition) bool { return c.scans != scan })
}

// count gives the size of each source. It counts none beyond most, or beyond the smallest so far.
func (q *draft) count(ctx context.Context, r reader, conditions []condition, most int) (sizes []int, err error) {
	counts, names := make([]string, len(conditions)), make([]string, len(conditions))
	limit := fmt.Sprint(most)
	for i, c := range conditions {
		counts[i] = fmt.Sprintf("c%d (n) AS MATERIALIZED (SELECT count(*) FROM (%s LIMIT %s))", i, c.source, limit)
		limit = fmt.Sprintf("(SELECT n FROM c%d)", i)
		names[i] = limit
	}
	text := "WITH " + strings.Join(counts, ", ") + " SELECT " + strings.Join(names, ", ")
	return one(ctx, r, statement{"selectivity", text, q.params}, func(row *row) []int {
		return domain.Map(conditions, func(condition) int { return row.int() })
	})
}

// measure counts to the end only for a search that will too.
func (r reader) measure(ctx context.Context, window domain.Window) store.Measure {
	most := 5 * broad
	if window.Count {
		most = math.MaxInt32
	}
	return func(kind *kinds.Kind, starts []store.Predicate) ([]int, error) {
		s := selectNodes(ctx, kind, nil)
		conditions := domain.Map(starts, func(start store.Predicate) condition { return s.branch(start)[0] })
		if s.err != nil {
			return nil, s.err
		}
		return s.count(ctx, r, conditions, most)
	}
}

// members is a FROM clause for all selected nodes, starting from the first condition.
func (s *selection) members() string {
	return " FROM " + s.name + " n NOT INDEXED WHERE n.id IN (" + s.conditions[0].source + ")" + s.untested()
}

func (s *selection) total() string {
	switch {
	case len(s.conditions) == 0:
		return counted(s.name)
	case len(s.conditions) > 1 || s.conditions[0].loose:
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
