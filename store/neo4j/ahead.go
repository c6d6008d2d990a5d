package neo4j

import (
	"context"
	"fmt"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// What is read ahead is bounded beforehand, as the meter cannot stop a statement between its levels.
const (
	aheadReads = 8
	// aheadRows is the most rows of one read.
	aheadRows = 2500
	// aheadList is the longest unpaged list.
	aheadList = 100
)

// A lookahead is one statement for a node and the reads that are foretold to follow. Like those, it
// goes level by level and takes each node once. Its text depends on the hops alone.
type lookahead struct {
	*translation
	clauses []string
	parts   []part
}

// A part is one value of the statement's result, and how to keep it.
type part struct {
	value string
	keep  func(into *readAhead, value list)
}

// A source is a variable that lists at most so many nodes or links of one kind.
type source struct {
	variable string
	kind     *kinds.Kind
	most     int
}

func newLookahead(ctx context.Context, root domain.ID, selection *store.Selection) *lookahead {
	l, kind := &lookahead{translation: translate(ctx)}, kinds.Named(root.Kind)
	l.params["key"] = escape(root.Key)
	l.clauses = []string{fmt.Sprintf(`MATCH (n:%s {key: $key}) WITH [n] AS root`, kind.Name)}
	l.nodes(source{"root", kind, 1}, selection)
	return l
}

func (l *lookahead) statement() statement {
	values := domain.Map(l.parts, func(p part) string { return p.value })
	return statement{name: "node and what follows", cypher: strings.Join(l.clauses, "\n") + "\nRETURN " + listOf(values), params: l.params}
}

func (l *lookahead) narrowed(kind *kinds.Kind, selection *store.Selection) *shape {
	return shapes[kind].narrowed(selection, l.name("properties"), l.params)
}

func (l *lookahead) add(format string, values ...any) {
	l.clauses = append(l.clauses, fmt.Sprintf(format, values...))
}

func (l *lookahead) nodes(from source, selection *store.Selection) {
	read := l.narrowed(from.kind, selection)
	l.parts = append(l.parts, part{fmt.Sprintf(`[n IN %s | %s]`, from.variable, read.columns), func(into *readAhead, rows list) { into.keepNodes(read, rows) }})
	l.follow(from, selection.Next)
}

func (l *lookahead) follow(from source, reads []store.NextRead) {
	for _, next := range reads {
		switch {
		case len(l.parts) >= aheadReads:
		case next.End != nil:
			l.ends(from, next)
		case next.CoMentions:
			l.coMentions(from, next)
		default:
			l.lists(from, next)
		}
	}
}

func (l *lookahead) ends(links source, next store.NextRead) {
	if next.End.Kind != links.kind || len(next.End.Of) > 1 || !next.End.Required {
		return
	}
	nodes, end := source{l.name("nodes"), kinds.Named(next.End.Of[0]), links.most}, "endNode"
	if next.End == links.kind.From {
		end = "startNode"
	}
	l.add(`CALL (%[1]s) { UNWIND %[1]s AS r RETURN collect(DISTINCT %[2]s(r)) AS %[3]s }`, links.variable, end, nodes.variable)
	l.nodes(nodes, &next.Selection)
}

func (l *lookahead) lists(owners source, next store.NextRead) {
	hop, window, whole := *next.Hop, next.Window, next.Window == domain.Everything
	w := l.way(hop, "r", "n")
	if l.err != nil || !whole && owners.most*(window.First+1) > aheadRows {
		return
	}
	match, item := l.listed(hop, w)
	if item.Key == nil {
		return
	}
	item = l.narrowed(item.Kind, &next.Selection)
	lists, items, total := l.name("lists"), source{l.name("items"), item.Kind, owners.most * window.First}, "0"
	if window.Count {
		total = "COUNT { " + match + " RETURN 1 }"
	}
	if whole {
		// A list that is cut short, or is one too many, is not kept.
		l.add(`CALL (%[1]s) {
  UNWIND %[1]s AS owner
  WITH owner, COLLECT { %[2]s RETURN %[3]s LIMIT %[4]d } AS rows
  WITH collect([owner.key, 0, rows]) AS lists, sum(size(rows)) AS rows
  RETURN CASE WHEN rows <= %[5]d THEN lists ELSE [] END AS %[6]s
}`, owners.variable, match, item.columns, aheadList+1, aheadRows, lists)
	} else {
		l.add(`CALL (%[1]s) {
  UNWIND %[1]s AS owner
  WITH owner, COLLECT { %[2]s %[4]s } AS items
  RETURN collect([owner.key, %[5]s, [%[3]s IN items | %[6]s]]) AS %[7]s, collect(items) AS %[8]sPages
}`, owners.variable, match, item.item, firstOf(item, l.bind(window.First+1)), total, item.columns, lists, items.variable)
	}
	l.parts = append(l.parts, part{lists, func(into *readAhead, lists list) { into.keepLists(hop, window, owners.kind, item, lists) }})
	if !whole && len(next.Next) > 0 {
		l.add(`CALL (%[1]sPages) { UNWIND %[1]sPages AS page UNWIND page[..%[2]s] AS item RETURN collect(DISTINCT item) AS %[1]s }`, items.variable, l.bind(window.First))
		l.follow(items, next.Next)
	}
}

// firstOf returns the first items in their kind's order.
func firstOf(s *shape, limit string) string {
	order := s.Order()
	if order.By == nil {
		return fmt.Sprintf(`RETURN %[1]s ORDER BY %[1]s.key LIMIT %[2]s`, s.item, limit)
	}
	return fmt.Sprintf(`WITH %[1]s, %[1]s.%[2]s AS value %[3]s RETURN %[1]s ORDER BY %[4]s, %[1]s.key LIMIT %[5]s`,
		s.item, order.By.Neo4j, leading(s.item, order, limit), byValue(order), limit)
}

// coMentions is for the root alone: no argument bounds the work for each start.
// It reads the kinds and keys of only those that share enough stories to be on the page.
func (l *lookahead) coMentions(root source, next store.NextRead) {
	if root.variable != "root" || next.Window.First >= aheadRows {
		return
	}
	found, read := l.name("found"), map[domain.Kind]*shape{}
	rows := domain.Map(domain.EntityKinds, func(kind domain.Kind) string {
		read[kind] = l.narrowed(kinds.Named(kind), &next.Selection)
		return fmt.Sprintf(`WHEN %s THEN %s`, quoted(kind), read[kind].columns)
	})
	l.add(`CALL (root) {
  UNWIND root AS owner
  MATCH (owner)<-[:MENTIONS]-()-[:MENTIONS]->(far)
  WITH far, count(*) AS shared ORDER BY shared DESC
  WITH collect([far, shared]) AS reached
  RETURN [root[0].key, size(reached), COLLECT {
    UNWIND [one IN reached WHERE one[1] >= coalesce(reached[%[1]s - 1][1], 0)] AS one
    WITH one[0] AS n, one[1] AS shared
    WITH n, shared, %[2]s AS kind ORDER BY shared DESC, kind, n.key LIMIT %[1]s
    RETURN [kind, shared, CASE kind %[3]s END]
  }] AS %[4]s
}`, l.bind(next.Window.First+1), kindOf("n"), strings.Join(rows, " "), found)
	l.parts = append(l.parts, part{found, func(into *readAhead, found list) { into.keepCoMentions(root.kind, next.Window, read, found) }})
}
