package neo4j

import (
	"cmp"
	"context"
	"fmt"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Find implements store.Finder, in two statements at most.
func (s *Store) Find(ctx context.Context, kind *kinds.Kind, where store.Predicate, order kinds.Order, window domain.Window) (page domain.Page[kinds.Record], err error) {
	shape := shapes[kind]
	if parts := store.Parts(where); len(parts) == 1 && order.By == nil {
		// The index of keys gives both the matches and their order.
		if prefix, is := parts[0].(store.Prefix); is && prefix.Field == kind.Key {
			return prefixed(ctx, s, kind.Name, escape(prefix.Text), shape.columns, window, shape.decode)
		}
	}
	q, err := s.arrangedSearch(ctx, kind, where, order, window)
	if err != nil {
		return page, err
	}
	start, scan, err := s.chooseStart(ctx, q, window)
	if err != nil {
		return page, err
	}
	items, values := q.matching(start)+"\n  "+sorted("n", order), merged(windowParams(window, order), q.params)
	if scan {
		items = q.scanned(values)
	}
	total := totalOf(q.matching(start))
	if len(q.conditions) == 0 {
		total = "CALL () { " + q.matching(start) + " RETURN count(*) AS total }" // from the count store
	}
	pages, err := readPages(ctx, s, statement{name: "find", cypher: pageOf(items, shape.columns) + total, params: values}, window, shape.decode)
	if err == nil && len(q.conditions) > 0 {
		err = store.ChargeTotals(ctx, pages...)
	}
	if err != nil {
		return page, err
	}
	return pages[0], nil
}

// Keys implements store.KeyLister.
func (s *Store) Keys(ctx context.Context, kind *kinds.Kind, where store.Predicate) ([]string, error) {
	q, err := s.arrangedSearch(ctx, kind, where, kinds.Order{}, store.Counting)
	if err != nil {
		return nil, err
	}
	start, _, err := s.chooseStart(ctx, q, store.Counting)
	if err != nil {
		return nil, err
	}
	rows, err := s.readRows(ctx, statement{name: "find keys", cypher: q.matching(start) + "\nWITH n.key AS row", params: q.params})
	keys := make([]string, len(rows))
	for i := range rows {
		keys[i] = rows.key(i)
	}
	return keys, err
}

// Facets implements store.Finder.
func (s *Store) Facets(ctx context.Context, where store.Predicate, kind *kinds.Kind, first int) ([]store.Facet, error) {
	q, err := s.arrangedSearch(ctx, kinds.Companies, where, kinds.Order{}, store.Counting)
	if err != nil || !kind.Name.IsTrait() {
		return nil, err
	}
	start, _, err := s.chooseStart(ctx, q, store.Counting)
	if err != nil {
		return nil, err
	}
	present := typesOf(kinds.TraitLinks, leadingTo(kind.Name), flagged(false))[0]
	name, counted := "facets", fmt.Sprintf("%s\nMATCH (n)-[:%s]->(trait) WITH trait, count(*) AS companies", q.matching(start), present)
	if len(q.conditions) == 0 {
		name, counted = "all facets", fmt.Sprintf(`MATCH (trait:%s) WITH trait, COUNT { (trait)<-[:%s]-() } AS companies WHERE companies > 0`, kind.Name, present)
	}
	rows, err := s.read(ctx, statement{
		name: name,
		cypher: counted + `
WITH collect([trait, companies]) AS facets, sum(companies) AS counted
RETURN [COLLECT {
  UNWIND facets AS facet WITH facet[0] AS n, facet[1] AS companies
  RETURN [companies, ` + shapes[kind].columns + `] ORDER BY companies DESC, n.key LIMIT $first
}, counted]`,
		params: merged(params{"first": first}, q.params),
	})
	if err = cmp.Or(err, s.fillStubs(ctx, rows)); err != nil {
		return nil, err
	}
	return decodeAll(rows.list(0), func(row list) store.Facet {
		return store.Facet{Trait: shapes[kind].decode(row.list(1)).(*kinds.Trait), Count: row.whole(0)}
	}), domain.MeterOf(ctx).Count(rows.whole(1))
}

// prefixed shows a window onto the nodes of a label whose key begins with prefix.
func prefixed[T any](ctx context.Context, s *Store, label domain.Kind, prefix, columns string, window domain.Window, decode func(list) T) (domain.Page[T], error) {
	page, err := unchargedPrefixed(ctx, s, label, prefix, columns, window, decode)
	return page, cmp.Or(err, store.ChargeTotals(ctx, page))
}

func unchargedPrefixed[T any](ctx context.Context, s *Store, label domain.Kind, prefix, columns string, window domain.Window, decode func(list) T) (domain.Page[T], error) {
	match := fmt.Sprintf(`MATCH (n:%[1]s) USING INDEX SEEK n:%[1]s(key) WHERE n.key STARTS WITH $prefix`, label)
	paging := pageOf(match+` AND n.key > $after WITH n ORDER BY n.key`, columns) + totalOf(match)
	values := merged(windowParams(window, kinds.Order{}), params{"prefix": prefix})
	pages, err := readPages(ctx, s, statement{name: "find by prefix", cypher: paging, params: values}, window, decode)
	if err != nil {
		return domain.Page[T]{}, err
	}
	return pages[0], nil
}
