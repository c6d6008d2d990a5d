package neo4j

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"strings"

	"interlock/domain"
	"interlock/store"
)

// owners are the nodes that a statement answers for, in order.
type owners struct {
	// lookup binds owner, perhaps to null, from one element of keys, which it knows as key.
	lookup string
	keys   []any
}

// keyed finds nodes of one label.
func keyed[L ~string](label L, keys []string) owners {
	return owners{
		lookup: fmt.Sprintf(`OPTIONAL MATCH (owner:%s {key: key})`, label),
		keys:   domain.Map(keys, func(key string) any { return escape(key) }),
	}
}

// identified finds nodes that may be of any of the kinds.
func identified(kinds []domain.Kind, ids []domain.ID) owners {
	return owners{lookup: lookupID(kinds, "key", "owner"), keys: domain.Map(ids, idParam)}
}

// idParam is {Company: "acme"}: the seeks for the other kinds get null, and cost nothing.
func idParam(id domain.ID) any { return params{string(id.Kind): escape(id.Key)} }

// lookupID binds node to the one that an idParam names, or to null.
func lookupID(kinds []domain.Kind, id, node string) string {
	seeks := domain.Map(kinds, func(kind domain.Kind) string {
		return fmt.Sprintf(`MATCH (%[1]s:%[2]s {key: %[3]s.%[2]s}) RETURN %[1]s`, node, kind, id)
	})
	return fmt.Sprintf("OPTIONAL CALL (%s) {\n  %s\n}", id, strings.Join(seeks, "\n  UNION ALL "))
}

// statement binds owner for each key, and goes on with rest.
func (o owners) statement(name, rest string, values params) statement {
	return statement{name: name, cypher: "UNWIND $keys AS key\n" + o.lookup + "\n" + rest, params: merged(params{"keys": o.keys}, values)}
}

// each evaluates an expression, which must give a list, for each owner, in one statement.
func each[T any](ctx context.Context, s *Store, name string, of owners, expression string, values params, decode func(list) T) ([]T, error) {
	if len(of.keys) == 0 {
		return nil, nil
	}
	rows, err := s.readRows(ctx, of.statement(name, "WITH "+expression+" AS row", values))
	return mapList(rows, func(rows list, i int) T { return decode(rows.list(i)) }), err
}

// eachList collects the rows of a subquery for each owner.
func eachList[T any](ctx context.Context, s *Store, name string, of owners, subquery string, values params, decode func(list) T) ([][]T, error) {
	if len(of.keys) == 0 {
		return nil, nil
	}
	groups, err := s.readGroups(ctx, of.statement(name, "UNWIND [0] + COLLECT {\n  "+subquery+"\n} AS row", values))
	return domain.Map(groups, func(g group) []T { return decodeAll(g.rows, decode) }), err
}

// orNil decodes a row unless its key is null.
func orNil[T any](decode func(list) *T) func(list) *T {
	return func(row list) *T {
		if row[0] == nil {
			return nil
		}
		return decode(row)
	}
}

// A listing is a list that each owner has.
type listing[T any] struct {
	name string
	// match leads from owner to the items, each once.
	match  string
	params params
	order  order
	// columns are what decode reads.
	columns string
	decode  func(list) T
}

// An order sorts items and drops those up to a position.
type order struct {
	cypher string
	params func(after *domain.Position) params
}

// byKey orders nodes or relationships. The alias keeps the planner from starting at the index of all keys.
func byKey(item string) order {
	return order{fmt.Sprintf(`WITH %[1]s, %[1]s.key AS place WHERE place > $after WITH %[1]s ORDER BY place`, item), keyParams}
}

func keyParams(after *domain.Position) params { return params{"after": keyAfter(after)} }

// latestFirst orders by a descending value that is never null, then by key.
func latestFirst(item, value string, from func(after *domain.Position) any) order {
	return order{
		cypher: fmt.Sprintf(`WITH %[1]s, %[2]s AS time WHERE time < $time OR (time = $time AND %[1]s.key > $after)
  WITH %[1]s ORDER BY time DESC, %[1]s.key`, item, value),
		params: func(after *domain.Position) params { return params{"time": from(after), "after": keyAfter(after)} },
	}
}

// keyAfter gives "" for the start of a list, since no key is empty.
func keyAfter(after *domain.Position) string {
	if after == nil {
		return ""
	}
	return escape(after.Key)
}

// pages shows the window onto each owner's list.
func (l listing[T]) pages(ctx context.Context, s *Store, of owners, window domain.Window) ([]domain.Page[T], error) {
	if len(of.keys) == 0 {
		return nil, nil
	}
	paging := pageOf(l.match+"\n  "+l.order.cypher, l.columns) + totalOf(l.match)
	pages, err := readPages(ctx, s, of.statement(l.name, paging, merged(windowParams(window), l.params, l.order.params(window.After))), window, l.decode)
	return pages, cmp.Or(err, store.ChargeTotals(ctx, pages...))
}

// readPages runs a statement that binds items and total for each page.
func readPages[T any](ctx context.Context, s *Store, st statement, window domain.Window, decode func(list) T) ([]domain.Page[T], error) {
	st.cypher += "\nUNWIND [total] + items AS row"
	groups, err := s.readGroups(ctx, st)
	return domain.Map(groups, func(g group) domain.Page[T] { return domain.Cut(decodeAll(g.rows, decode), window, g.number) }), err
}

// pageOf binds items to the columns of the first rows.
func pageOf(ordered, columns string) string {
	return "CALL (*) {\n  " + ordered + " LIMIT $limit\n  RETURN collect(" + columns + ") AS items\n}\n"
}

// totalOf binds total to the count of a match's rows, if the window asks for it. One text for both cases is planned only once.
func totalOf(match string) string {
	return "CALL (*) {\n  UNWIND CASE WHEN $count THEN [1] ELSE [] END AS asked\n  " + match + "\n  RETURN count(*) AS total\n}"
}

func windowParams(window domain.Window) params {
	return params{"limit": window.First + 1, "count": window.Count}
}

func merged(into params, others ...params) params {
	for _, other := range others {
		maps.Copy(into, other)
	}
	return into
}

// where is a WHERE clause for all the predicates; nothing for none.
func where(predicates ...string) string {
	if len(predicates) == 0 {
		return ""
	}
	return " WHERE " + strings.Join(predicates, " AND ")
}

func names[T ~string](values []T) []string {
	return append([]string{}, domain.Map(values, func(value T) string { return string(value) })...)
}
