package neo4j

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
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
	kind       *kinds.Kind
	conditions conditions
	*translation
	// order's field, if it has one, is indexed together with the key.
	order kinds.Order
}

func newSearch(ctx context.Context, kind *kinds.Kind, where store.Predicate, order kinds.Order) (search, error) {
	t := translate(ctx)
	q := search{kind, t.conditions("n", kind, where), t, order}
	return q, t.err
}

// arrangedSearch is newSearch with the narrowest part first in each inner group.
func (s *Store) arrangedSearch(ctx context.Context, kind *kinds.Kind, where store.Predicate, order kinds.Order, window domain.Window) (search, error) {
	where, err := store.Arranged(kind, where, func(kind *kinds.Kind, starts []store.Predicate) ([]int, error) {
		q := search{kind: kind, translation: translate(ctx)}
		q.conditions = domain.Map(starts, func(start store.Predicate) condition { return q.condition("n", kind, store.Parts(start)[0]) })
		if q.err != nil {
			return nil, q.err
		}
		sizes, _, err := s.measure(ctx, q, probeFor(window))
		return sizes, err
	})
	if err != nil {
		return search{}, err
	}
	return newSearch(ctx, kind, where, order)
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
	if len(q.conditions) > 1 {
		probe = probeFor(window)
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
		} else if q.conditions[i].size == everyone {
			sizes[i] = all + 1 // any index is the better start
		}
		scanned *= max(1, float64(all)/float64(max(sizes[i], 1)))
	}
	start = slices.Index(sizes, slices.Min(sizes))
	return start, sizes[start] > fewRows && scanned < float64(sizes[start]), nil
}

// probeFor goes further for a count, which visits all of its source, so that a good one is worth more.
func probeFor(window domain.Window) int {
	if window.Count {
		return 25 * probeRows
	}
	return probeRows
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
		cypher: fmt.Sprintf("MATCH (:%s) WITH count(*) AS everyone\nRETURN [everyone,\n  %s]", q.kind.Name, strings.Join(estimates, ",\n  ")),
		params: merged(params{"probe": probe}, q.params),
	})
	if err != nil {
		return nil, 0, err
	}
	return mapList(row[1:], list.whole), row.whole(0), nil
}

// matching binds n to each node that meets the conditions, starting from one of them.
func (q search) matching(start int) string {
	if len(q.conditions) == 0 {
		return fmt.Sprintf(`MATCH (n:%s)`, q.kind.Name)
	}
	others := slices.Delete(q.conditions.checks(), start, start+1)
	return q.conditions[start].source + "\n  WITH DISTINCT n" + where(others...)
}

// scanned binds n as sorted does, but lazily, by walking the indexes of the order.
func (q search) scanned(window params) string {
	by, begun := q.order.By, window["after"] != ""
	if by == nil {
		return q.scan("key", "n.key", `n.key > $after`)
	}
	unknown := `n.` + by.Neo4j + ` IS NULL`
	if begun && window["value"] == nil {
		return q.scan("key", "n.key", `n.key > $after`, unknown)
	}
	keyword, beyond := direction(q.order)
	behind := `n.` + by.Neo4j + ` IS NOT NULL`
	if begun {
		behind = fmt.Sprintf(`n.%[1]s %[2]s= $value AND (n.%[1]s <> $value OR n.key > $after)`, by.Neo4j, beyond)
	}
	known := q.scan(by.Neo4j+", key", "n."+by.Neo4j+keyword+", n.key", behind, `n.key IS NOT NULL`)
	if by == sortName || slices.ContainsFunc(q.conditions, func(c condition) bool { return c.known == by }) {
		return known
	}
	return fmt.Sprintf(`CALL () { %s LIMIT $limit RETURN n
  UNION ALL %s LIMIT $limit RETURN n }
  WITH n`, known, q.scan("key", "n.key", `n.key > ''`, unknown))
}

func (q search) scan(index, order string, predicates ...string) string {
	return fmt.Sprintf("MATCH (n:%[1]s) USING INDEX n:%[1]s(%[2]s)%[3]s\n  WITH n ORDER BY %[4]s",
		q.kind.Name, index, where(append(predicates, q.conditions.checks()...)...), order)
}
