package neo4j

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/store"
)

const (
	// probeRows is how far an index is counted to learn whether a condition is selective.
	probeRows = 2000
	// fewRows are sorted too quickly for a scan to be worth planning.
	fewRows = 200
)

// A search finds the nodes of one kind that meet all conditions.
type search struct {
	kind       domain.Kind
	conditions conditions
	// property, unless empty, orders the nodes before their key does. It is indexed together with the key.
	property   string
	descending bool
	// after is the property's value at the window's position; nil if it is unknown there.
	after any
}

// find shows a window onto a search's result, in two statements at most.
func find[T any](ctx context.Context, s *Store, q search, window domain.Window, decode func(list) T) (domain.Page[T], error) {
	start, scan, err := s.chooseStart(ctx, q, window)
	if err != nil {
		return domain.Page[T]{}, err
	}
	items := q.sorted(start)
	if scan {
		items = q.scanned(window.After)
	}
	total := totalOf(q.matching(start))
	if len(q.conditions) == 0 {
		total = "CALL () { " + q.matching(start) + " RETURN count(*) AS total }" // from the count store
	}
	pages, err := readPages(ctx, s, statement{
		name:   "find",
		cypher: pageOf(items, shapes[q.kind].columns) + total,
		params: merged(q.conditions.params(), windowParams(window), keyParams(window.After), params{"value": q.after}),
	}, window, decode)
	if err == nil && len(q.conditions) > 0 {
		err = store.ChargeTotals(ctx, pages...)
	}
	if err != nil {
		return domain.Page[T]{}, err
	}
	return pages[0], nil
}

// chooseStart picks the most selective condition, and says whether the page is
// nevertheless found sooner by checking nodes in their order until it is full.
func (s *Store) chooseStart(ctx context.Context, q search, window domain.Window) (start int, scan bool, err error) {
	if len(q.conditions) == 0 {
		return 0, true, nil
	}
	if few := slices.IndexFunc(q.conditions, func(c condition) bool { return c.few }); few >= 0 {
		return few, false, nil
	}
	probe := probeRows
	if window.Count && len(q.conditions) > 1 {
		probe *= 25 // a count visits all of its source, so a good one is worth more
	}
	sizes, all, err := s.measure(ctx, q, probe)
	if err != nil {
		return 0, false, err
	}
	// If the conditions are independent, a scan checks this many nodes.
	scanned := float64(window.First + 1)
	for i, size := range sizes {
		if q.conditions[i].size == "" && size == probe {
			sizes[i] = all // too many to count
		}
		scanned *= max(1, float64(all)/float64(max(sizes[i], 1)))
	}
	start = slices.Index(sizes, slices.Min(sizes))
	return start, sizes[start] > fewRows && scanned < float64(sizes[start]), nil
}

// measure estimates each condition's source, counting no more than probe rows of it, and counts the nodes of the kind.
func (s *Store) measure(ctx context.Context, q search, probe int) (sizes []int, all int, err error) {
	estimates := domain.Map(q.conditions, func(c condition) string {
		if c.size != "" {
			return c.size
		}
		return `COUNT { ` + c.source + ` RETURN 1 LIMIT $probe }`
	})
	row, err := s.read(ctx, statement{
		name:   "selectivity",
		cypher: fmt.Sprintf("MATCH (:%s) WITH count(*) AS everyone\nRETURN [everyone,\n  %s]", q.kind, strings.Join(estimates, ",\n  ")),
		params: merged(q.conditions.params(), params{"probe": probe}),
	})
	if err != nil {
		return nil, 0, err
	}
	return mapList(row[1:], list.whole), row.whole(0), nil
}

// matching binds n to each node that meets the conditions, starting from one of them.
func (q search) matching(start int) string {
	if len(q.conditions) == 0 {
		return fmt.Sprintf(`MATCH (n:%s)`, q.kind)
	}
	others := slices.Delete(q.conditions.checks(), start, start+1)
	return q.conditions[start].source + "\n  WITH DISTINCT n" + where(others...)
}

func (q search) direction() (keyword, beyond string) {
	if q.descending {
		return " DESC", "<"
	}
	return "", ">"
}

// sorted binds n to the nodes behind a position, in order, by sorting all that match.
func (q search) sorted(start int) string {
	if q.property == "" {
		return q.matching(start) + "\n  " + byKey("n").cypher
	}
	keyword, beyond := q.direction()
	return fmt.Sprintf(`%s
  WITH n, n.%s AS value WHERE CASE
    WHEN $after = '' THEN true
    WHEN value IS NULL THEN $value IS NOT NULL OR n.key > $after
    WHEN value = $value THEN n.key > $after
    ELSE value %s $value END
  WITH n ORDER BY value IS NULL, value%s, n.key`, q.matching(start), q.property, beyond, keyword)
}

// scanned binds n as sorted does, but lazily, by walking the indexes of the order.
func (q search) scanned(after *domain.Position) string {
	if q.property == "" {
		return q.scan("key", "n.key", `n.key > $after`)
	}
	unknown := `n.` + q.property + ` IS NULL`
	if after != nil && q.after == nil {
		return q.scan("key", "n.key", `n.key > $after`, unknown)
	}
	keyword, beyond := q.direction()
	behind := `n.` + q.property + ` IS NOT NULL`
	if after != nil {
		behind = fmt.Sprintf(`n.%[1]s %[2]s= $value AND (n.%[1]s <> $value OR n.key > $after)`, q.property, beyond)
	}
	known := q.scan(q.property+", key", "n."+q.property+keyword+", n.key", behind, `n.key IS NOT NULL`)
	if q.property == "sortName" || slices.ContainsFunc(q.conditions, func(c condition) bool { return c.property == q.property }) {
		return known
	}
	return fmt.Sprintf(`CALL () { %s LIMIT $limit RETURN n
  UNION ALL %s LIMIT $limit RETURN n }
  WITH n`, known, q.scan("key", "n.key", `n.key > ''`, unknown))
}

func (q search) scan(index, order string, predicates ...string) string {
	return fmt.Sprintf("MATCH (n:%[1]s) USING INDEX n:%[1]s(%[2]s)%[3]s\n  WITH n ORDER BY %[4]s",
		q.kind, index, where(append(predicates, q.conditions.checks()...)...), order)
}
