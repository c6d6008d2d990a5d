package neo4j

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// owners are the nodes that a statement answers for, in order.
type owners struct {
	// lookup binds owner, perhaps to null, from one element of keys, which it knows as key.
	lookup string
	keys   []any
}

// keyed finds nodes of one label.
func keyed(label domain.Kind, keys []string) owners {
	return owners{
		lookup: fmt.Sprintf(`OPTIONAL MATCH (owner:%s {key: key})`, label),
		keys:   domain.Map(keys, func(key string) any { return escape(key) }),
	}
}

// identified finds nodes that may be of any of the kinds.
func identified(labels []domain.Kind, ids []domain.ID) owners {
	if len(labels) == 1 && !slices.ContainsFunc(ids, func(id domain.ID) bool { return id.Kind != labels[0] }) {
		return keyed(labels[0], domain.KeysOf(labels[0], ids))
	}
	return owners{lookup: lookupID(labels, "key", "owner"), keys: domain.Map(ids, idParam)}
}

// idParam is {Company: "acme"}: the seeks for the other kinds get null, and cost nothing.
func idParam(id domain.ID) any { return params{string(id.Kind): escape(id.Key)} }

// lookupID binds node to the one that an idParam names, or to null.
func lookupID(labels []domain.Kind, id, node string) string {
	seeks := domain.Map(labels, func(kind domain.Kind) string {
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
func orNil[T any](decode func(list) T) func(list) T {
	return func(row list) (found T) {
		if row[0] != nil {
			found = decode(row)
		}
		return found
	}
}

// sorted puts the nodes or relationships behind the window's position in order.
func sorted(item string, order kinds.Order) string {
	if order.By == nil {
		// The alias keeps the planner from starting at the index of all keys.
		return fmt.Sprintf(`WITH %[1]s, %[1]s.key AS place WHERE place > $after WITH %[1]s ORDER BY place`, item)
	}
	return behind(item, order) + "\n  WITH " + item + " ORDER BY " + byValue(order) + ", " + item + ".key"
}

// behind binds value to what an order goes by, and keeps the items behind the window's position.
func behind(item string, order kinds.Order) string {
	_, beyond := direction(order)
	return fmt.Sprintf(`WITH %[1]s, %[1]s.%[2]s AS value WHERE CASE
    WHEN $after = '' THEN true
    WHEN value IS NULL THEN $value IS NOT NULL OR %[1]s.key > $after
    WHEN value = $value THEN %[1]s.key > $after
    ELSE value %[3]s $value END`, item, order.By.Neo4j, beyond)
}

func byValue(order kinds.Order) string {
	keyword, _ := direction(order)
	return "value IS NULL, value" + keyword
}

// leading keeps the items that have the first so many values, among which are the first so many items.
// No index orders a node's links, and this spares reading the key of each.
func leading(item string, order kinds.Order, limit string) string {
	return fmt.Sprintf("WITH value, collect(%[1]s) AS alike ORDER BY %[2]s LIMIT %[3]s UNWIND alike AS %[1]s", item, byValue(order), limit)
}

func direction(order kinds.Order) (keyword, beyond string) {
	if order.Descending {
		return " DESC", "<"
	}
	return "", ">"
}

// eachPage shows the window onto each owner's list, in the kind's order. match leads from owner to the items, each once.
func eachPage(ctx context.Context, s *Store, name string, of owners, match string, values params, shape *shape, window domain.Window) ([]domain.Page[kinds.Record], error) {
	if len(of.keys) == 0 {
		return nil, nil
	}
	item, order := shape.item, shape.Order()
	ordering := sorted(item, order)
	if order.By != nil {
		ordering = fmt.Sprintf("%s\n  %s\n  WITH %[3]s ORDER BY %[4]s, %[3]s.key", behind(item, order), leading(item, order, "$limit"), item, byValue(order))
	}
	paging := pageOf(match+"\n  "+ordering, shape.columns) + totalOf(match)
	found, err := readPages(ctx, s, of.statement(name, paging, merged(windowParams(window, order), values)), window, shape.decode)
	return found, cmp.Or(err, store.ChargeTotals(ctx, found...))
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

// windowParams has the position's key in after, which is "" at the start of a list, and in value what the order goes by.
func windowParams(window domain.Window, order kinds.Order) params {
	after := cmp.Or(window.After, &domain.Position{})
	values := params{"limit": window.First + 1, "count": window.Count, "after": escape(after.Key)}
	switch by := order.By; {
	case by == nil:
	case by.Type == kinds.Time:
		values["value"] = instant(after.Time)
	case by.Type == kinds.Text, by.Type == kinds.Date:
		values["value"] = storedValue(by, orNull(after.Text))
	default:
		values["value"] = pointee(after.Number)
	}
	return values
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

func listOf(expressions []string) string { return "[" + strings.Join(expressions, ", ") + "]" }

// quoted is for declared names, never for users' text.
func quoted[T ~string](name T) string { return "'" + string(name) + "'" }

// those returns the items that pass; nil for none.
func those[T any](items []T, passes func(T) bool) (passed []T) {
	for _, item := range items {
		if passes(item) {
			passed = append(passed, item)
		}
	}
	return passed
}
