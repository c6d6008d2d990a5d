package sqlite

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"interlock/domain"
)

// broad is the number of matches from which it pays to follow a list's order
// and stop at a full page, rather than to fetch all matches and sort them.
const broad = 1000

// ordering is a list's order over n, with the window's start.
type ordering struct {
	// column is the one that leads the order's index.
	column, by string
	// after is true behind the window's start. For key order, start is that key.
	after, start string
}

func (s *selection) byKey(window domain.Window) ordering {
	start := s.args.bind(afterKey(window))
	return ordering{column: "key", by: "n.key", after: "n.key > " + start, start: start}
}

func (s *selection) inOrder(order domain.CompanyOrder, window domain.Window) ordering {
	if order.Field == domain.OrderByKey {
		return s.byKey(window)
	}
	column := "sort_name"
	if order.Field != domain.OrderByName {
		column = strings.ToLower(string(order.Field)) + map[bool]string{false: "_up", true: "_down"}[order.Descending]
	}
	o := ordering{column: column, by: "n." + column + ", n.key", after: "TRUE"}
	backwards := order.Field == domain.OrderByName && order.Descending
	if backwards {
		o.by = "n.sort_name DESC, n.key"
	}
	if window.After != nil {
		value, key := s.args.bind(sortValue(order, window.After)), s.args.bind(window.After.Key)
		o.after = "(" + o.by + ") > (" + value + ", " + key + ")"
		if backwards {
			o.after = "n.sort_name <= " + value + " AND (n.sort_name < " + value + " OR n.key > " + key + ")"
		}
	}
	return o
}

// sortValue is the position's value in the order's column.
func sortValue(order domain.CompanyOrder, position *domain.Position) any {
	switch {
	case order.Field == domain.OrderByName:
		return position.Text
	case position.Number == nil:
		return math.Inf(1)
	case order.Descending:
		return -*position.Number
	default:
		return *position.Number
	}
}

// narrowest moves the condition with the fewest matches to the front, and returns
// their number. It counts none beyond most, or beyond the fewest so far.
func (s *selection) narrowest(ctx context.Context, r reader, most int) (int, error) {
	if len(s.conditions) == 0 {
		return most, nil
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
	err := r.query(ctx, statement{"selectivity", text, s.args}, func(row *row) {
		for i := range s.conditions {
			if matches := row.int(); matches < fewest {
				best, fewest = i, matches
			}
		}
	})
	s.lead(best)
	return fewest, err
}

func (s *selection) lead(i int) {
	leader := s.conditions[i]
	s.conditions = slices.Insert(slices.Delete(s.conditions, i, i+1), 0, leader)
}

func tests(conditions []condition) string {
	var text strings.Builder
	for _, c := range conditions {
		text.WriteString(" AND " + c.test)
	}
	return text.String()
}

// members is a FROM clause for all selected nodes, starting from the first condition.
func (s *selection) members() string {
	return " FROM " + s.table + " n NOT INDEXED WHERE n.id IN (" + s.conditions[0].source + ")" + tests(s.conditions[1:])
}

func (s *selection) total() string {
	if len(s.conditions) == 0 {
		return counted(s.table)
	}
	return "SELECT count(*)" + s.members()
}

// window selects the ids in a window, given how many nodes pass the first condition.
func (s *selection) window(order ordering, matches int, limit string) string {
	sorted := " ORDER BY " + order.by + limit
	ordered := slices.IndexFunc(s.conditions, func(c condition) bool { return c.lookup != nil })
	if order.column == "key" && (ordered == 0 || ordered > 0 && matches >= broad) {
		// Each value gives a page in key order, and the pages are merged.
		l, others := s.conditions[ordered].lookup, slices.Delete(slices.Clone(s.conditions), ordered, ordered+1)
		each := fmt.Sprintf("SELECT DISTINCT l.%[1]s FROM %[2]s l CROSS JOIN %[3]s n ON n.id = l.%[4]s%[5]s AND l.%[1]s > %[6]s%[7]s ORDER BY l.%[1]s%[8]s",
			l.key, l.table, s.table, l.id, l.matching(), order.start, tests(others), limit)
		return "SELECT DISTINCT n.id FROM " + l.values + " v CROSS JOIN " + s.table + " n ON n.key IN (" + each + ")" + sorted
	}
	if matches < broad {
		return "SELECT n.id" + s.members() + " AND " + order.after + sorted
	}
	return "SELECT n.id FROM " + s.table + " n INDEXED BY " + s.table + "_by_" + order.column + " WHERE " + order.after + tests(s.conditions) + sorted
}

// find reads a window onto a selection.
func find[T any](ctx context.Context, r reader, name string, of shape[T], s *selection, order ordering, window domain.Window) (domain.Page[T], error) {
	most := broad
	if window.Count && len(s.conditions) > 1 {
		most = math.MaxInt32
	}
	matches, err := s.narrowest(ctx, r, most)
	if err != nil {
		return domain.Page[T]{}, err
	}
	ids := s.window(order, matches, s.args.limit(window.First+1))
	text := "SELECT " + of.columns + " FROM " + of.table + " n NOT INDEXED WHERE n.id IN (" + ids + ") ORDER BY " + order.by
	return page(ctx, r, statement{name, text, s.args}, of.scan, s.total(), window)
}
