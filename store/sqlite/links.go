package sqlite

import (
	"context"
	"fmt"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// leg is a hop from one side, as SQL on the link called alias.
type leg struct {
	link      *kinds.Kind
	alias     string
	near, far *kinds.Field
	// where continues a WHERE clause with the tests of the link itself, and tests with those of the far node too.
	where, tests string
	// nodes are those at the far end; nil if any will do.
	nodes *selection
}

func (q *draft) follow(hop store.Hop, at kinds.Side, alias string) leg {
	l := leg{link: hop.Link, alias: alias, near: hop.Link.End(at), far: hop.Link.End(kinds.To - at)}
	for _, part := range store.Parts(hop.Where) {
		if flag, is := part.(store.Is); is && flag.Field.Kind == hop.Link && notNull[flag.Field.SQL] == false {
			l.where += " AND " + alias + "." + flag.Field.SQL + map[bool]string{false: " = 0", true: " = 1"}[flag.Value]
		} else if among, is := part.(store.OneOf); is && among.Field.Kind == hop.Link && among.Field.Type == kinds.Text {
			l.where += " AND " + alias + "." + among.Field.SQL + " IN " + valuesOf(q.bind(list(among.Values)))
		} else if test, is := part.(store.JobTest); is && hop.Link.Field("scheduled") != nil {
			l.where += q.passing(test, alias)
		} else {
			q.refuse(fmt.Sprintf("this %T", part), hop.Link)
		}
	}
	if hop.Statuses != nil && !hop.Nodes {
		l.where += " AND " + q.admits(hop.Statuses, q.statusOn(alias))
	}
	l.tests = l.where
	to := hop.To
	if len(l.far.Of) == 1 && to == nil {
		to = kinds.Named(l.far.Of[0])
	}
	switch needed := hop.Nodes || hop.Far != nil; {
	case to == nil && needed, to != nil && !slices.Contains(l.far.Of, to.Name):
		q.refuse("a hop to no kind that its end admits", hop.Link)
	case needed, to != nil && len(l.far.Of) > 1:
		id, ofKind := idAt(l.far, alias, to)
		l.nodes = &selection{draft: q, table: tables[to], id: id, alias: alias + "l"}
		l.nodes.column = l.farColumn
		l.nodes.translate(hop.Far)
		l.tests += ofKind + tests(l.nodes.conditions)
	}
	return l
}

// farColumn reads the far node's row only for what the link does not repeat.
func (l leg) farColumn(name string) string {
	switch {
	case name == "key":
		return keyAt(l.far, l.alias)
	case name == "recency" && isFromStory(l.link):
		return l.alias + ".recency"
	}
	return fmt.Sprintf("(SELECT o.%s FROM %s o WHERE o.id = %s)", name, l.nodes.name, l.nodes.id)
}

// of is a FROM clause for a node's links, whose WHERE clause may be continued.
func (l leg) of(node string) string {
	return " FROM " + l.link.SQL + " " + l.alias + " WHERE " + l.alias + "." + l.near.SQL + " = " + node
}

// window selects the ids of the first links, or far nodes, behind a position. more continues the WHERE clause, and may group.
func (q *draft) window(l leg, of *table, node, more string, after *domain.Position, rows int) string {
	id, key := l.alias+".id", l.alias+".key"
	if of.kind.IsNode() {
		id, key = l.nodes.id, keyAt(l.far, l.alias)
	}
	behind, sorted := q.ordering(of.kind.Order(), after).terms(l.alias, key)
	return "SELECT " + id + l.of(node) + behind + l.tests + more + sorted + q.limit(rows)
}

// parents binds the nodes at an end as ?1. It gives a FROM clause that has k as keyed does, and SQL for what the end holds.
func (q *draft) parents(end *kinds.Field, nodes []domain.ID) (from, node string) {
	if len(end.Of) == 1 {
		q.add(list(domain.Map(nodes, func(node domain.ID) string {
			if node.Kind != end.Of[0] {
				return ""
			}
			return node.Key
		})))
		return tableOf(end.Of[0]).keyed("p"), "p.id"
	}
	if q.add(list(nodes)); holdsRefs(end) {
		return " FROM json_each(?1) k ", listedRef
	}
	return " FROM json_each(?1) k CROSS JOIN trait p ON p.kind = k.value ->> 'Kind' AND p.key = k.value ->> 'Key' ", "p.id"
}

// listing is the SQL for the list that each of many nodes has.
type listing struct {
	of *table
	// join adds the records in a node's window, as n, to the parents. total counts its whole list.
	join, total string
}

// join adds all of a node's links to a FROM clause.
func (l leg) join(node string) string {
	return "CROSS JOIN " + l.link.SQL + " " + l.alias + " ON " + l.alias + "." + l.near.SQL + " = " + node + l.tests
}

func (q *draft) list(hop store.Hop, node string, window domain.Window) listing {
	l, whole := q.follow(hop, hop.At, "l"), window.After == nil && window.First >= domain.Everything.First
	list, grouped := listing{of: tables[hop.Link], total: "SELECT count(*)" + l.of(node) + l.tests}, ""
	if hop.Nodes && q.err == nil {
		// Only links that have keys can join a pair more than once.
		if list.of = l.nodes.table; hop.Link.Key != nil || hop.Statuses != nil {
			grouped = " GROUP BY " + keyAt(l.far, "l") + q.having(hop.Statuses, "l")
			list.total = "SELECT count(*) FROM (SELECT 1" + l.of(node) + l.tests + grouped + ")"
		}
	}
	switch {
	case q.err != nil, window.OnlyCounts():
	case whole && !hop.Nodes:
		list.join = q.follow(hop, hop.At, "n").join(node)
	case whole && grouped == "":
		list.join = l.join(node) + " CROSS JOIN " + list.of.name + " n ON n.id = " + l.nodes.id
	case list.of.kind.Key == nil:
		q.refuse("paging", hop.Link)
	default:
		list.join = "CROSS JOIN " + list.of.name + " n ON n.id IN (" + q.window(l, list.of, node, grouped, window.After, window.First+1) + ")"
	}
	return list
}

// listEither merges the keys from both sides.
func (q *draft) listEither(hop store.Hop, node string, window domain.Window) listing {
	from, to := q.follow(hop, kinds.From, "l"), q.follow(hop, kinds.To, "l")
	if !hop.Nodes || hop.Statuses != nil || len(from.far.Of) > 1 || !slices.Equal(from.far.Of, to.far.Of) {
		q.refuse("this hop from either side", hop.Link)
	}
	if q.err != nil {
		return listing{}
	}
	order := q.ordering(kinds.Order{}, window.After)
	keys := func(l leg) string { return "SELECT " + keyAt(l.far, "l") + l.of(node) + l.tests }
	behind := func(l leg) string {
		test, _ := order.terms("l", keyAt(l.far, "l"))
		return keys(l) + test
	}
	return listing{
		from.nodes.table, "CROSS JOIN " + from.nodes.name + " n ON n.key IN (" + behind(from) + " UNION " + behind(to) + " ORDER BY 1" + q.limit(window.First+1) + ")",
		"SELECT count(*) FROM (" + keys(from) + " UNION " + keys(to) + ")",
	}
}

func (r reader) Links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) (pages []domain.Page[kinds.Record], err error) {
	if len(of) == 0 {
		return nil, nil
	}
	q := &draft{ctx: ctx}
	near, plan := hop.Link.From, q.listEither
	if hop.At != kinds.Either {
		near, plan = hop.Link.End(hop.At), q.list
	}
	name := hop.Link.SQL + "-" + near.SQL + map[bool]string{false: "-links", true: "-nodes"}[hop.Nodes]
	parents, node := q.parents(near, of)
	list := plan(hop, node, window)
	if q.err != nil {
		return nil, q.err
	}
	lists, totals := make([][]kinds.Record, len(of)), make([]int, len(of))
	if !window.OnlyCounts() {
		lists, err = r.recordsPerKey(ctx, len(of), statement{name, "SELECT k.key, " + list.of.brief.columns + parents + list.join, q.params}, list.of)
	}
	if window.Count && err == nil {
		totals, err = onePerKey(ctx, r, len(of), statement{name + "-count", "SELECT k.key, (" + list.total + ")" + parents, q.params}, (*row).int)
	}
	if err != nil {
		return nil, err
	}
	pages = make([]domain.Page[kinds.Record], len(of))
	for i, items := range lists {
		pages[i] = domain.Cut(items, window, totals[i])
		pages[i].More = pages[i].More || window.OnlyCounts() && totals[i] > 0
	}
	return pages, store.ChargeTotals(ctx, pages...)
}
