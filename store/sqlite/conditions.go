package sqlite

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// draft gathers the parameters of the statements that answer one call.
type draft struct {
	params
	ctx context.Context
	// err says what could not be translated. Then no statement may run.
	err error
}

func (q *draft) refuse(what string, kind *kinds.Kind) {
	q.err = cmp.Or(q.err, fmt.Errorf("sqlite: %s is not supported for %s", what, kind.Name))
}

// condition is one part of a predicate, in the forms that a plan may need.
type condition struct {
	// source selects, through an index, the column "id" of the nodes that pass; some more than once.
	source string
	// test continues a WHERE clause on the node.
	test string
	// few is set if the source is small enough to serve as a test.
	few bool
	// loose is set if the source may have nodes that fail the test, and scans if it reads a whole table.
	loose, scans bool
	// stretch, if the nodes lie together in their kind's own order, continues a WHERE clause on an index that has it.
	stretch string
	// lookup is set if the source can also be read in the kind's own order.
	lookup *lookup
}

// lookup finds the nodes that have any of some values, in an index on the value and the node's place in its order.
type lookup struct {
	// values selects the column "value".
	values string
	// The rows of table, called alias, must satisfy where, if that is set.
	table, alias, value, id, key, where string
}

func (l lookup) condition(node string) condition {
	return condition{
		source: fmt.Sprintf("SELECT %s.%s AS id FROM %s v CROSS JOIN %s %[1]s WHERE %[1]s.%[5]s = v.value%s", l.alias, l.id, l.values, l.table, l.value, l.where),
		test:   fmt.Sprintf(" AND EXISTS (SELECT 1 FROM %s %s WHERE %[2]s.%[3]s = %[4]s AND +%[2]s.%[5]s IN %[6]s%[7]s)", l.table, l.alias, l.id, node, l.value, l.values, l.where),
		lookup: &l,
	}
}

// selection is the nodes of a kind that pass all conditions, which come likeliest to be selective first.
type selection struct {
	*draft
	*table
	// id is SQL for the node's row id, and column gives SQL for any other. alias is free for its tests' own rows.
	id, alias  string
	column     func(name string) string
	conditions []condition
}

// selectArranged is selectNodes with the narrowest part first in each inner group.
func (r reader) selectArranged(ctx context.Context, kind *kinds.Kind, where store.Predicate, window domain.Window) *selection {
	where, err := store.Arranged(kind, where, r.measure(ctx, window))
	s := selectNodes(ctx, kind, where)
	s.err = cmp.Or(err, s.err)
	return s
}

// selectNodes translates a predicate on the node n.
func selectNodes(ctx context.Context, kind *kinds.Kind, where store.Predicate) *selection {
	s := &selection{draft: &draft{ctx: ctx}, table: tables[kind], id: "n.id", alias: "l", column: func(name string) string { return "n." + name }}
	s.translate(where)
	return s
}

func (s *selection) translate(where store.Predicate) {
	for _, part := range store.Parts(where) {
		c := s.condition(part)
		if c.few {
			c.test = " AND +" + s.id + " IN (" + c.source + ")"
		}
		if last := len(s.conditions) - 1; last >= 0 && s.conditions[last].stretch != "" && c.lookup != nil && s.kind == kinds.Stories {
			// A topic's index has the recency too, so it serves a period and topics at once.
			c.lookup.where += s.conditions[last].stretch
			c.source, c.test, s.conditions = c.source+s.conditions[last].stretch, s.conditions[last].test+c.test, s.conditions[:last]
		}
		s.conditions = append(s.conditions, c)
	}
}

func (s *selection) condition(test store.Predicate) (c condition) {
	switch p := test.(type) {
	case store.OneOf:
		return s.oneOf(p)
	case store.Hop:
		return s.linked(p)
	case store.Any:
		return s.either(p)
	case store.Not:
		return s.not(p)
	case store.Words:
		return s.withWords(p)
	case store.Between:
		return s.between(p.Field, orderColumn(kinds.Order{By: p.Field}), *cmp.Or(p.Min, new(-math.MaxFloat64)), min(*cmp.Or(p.Max, new(math.MaxFloat64)), math.MaxFloat64))
	case store.During:
		least, most := recencyRange(p.Since, p.Until)
		if p.Field == s.kind.Order().By {
			return s.between(p.Field, "recency", least, most)
		}
	case store.Is:
		// An attachment's flag has a row where it is set.
		if of := p.Field.Kind; p.Value && isAttachment(of) && of.From.Of[0] == s.kind.Name {
			rows := " FROM " + s.name + "_" + p.Field.SQL
			return condition{source: "SELECT " + s.name + " AS id" + rows, test: " AND EXISTS (SELECT 1" + rows + " WHERE " + s.name + " = " + s.id + ")"}
		}
	case store.Prefix:
		if p.Field == s.kind.Key {
			return s.between(p.Field, "key", p.Text, p.Text+"\xff") // UTF-8 has no such byte
		}
	}
	s.refuse(fmt.Sprintf("this %T", test), s.kind)
	return c
}

func (s *selection) between(f *kinds.Field, column string, least, most any) condition {
	// SQLite would prefer a BETWEEN to the start of a window.
	within := func(column string) string {
		return " AND " + column + " >= " + s.bind(least) + " AND " + column + " <= " + s.bind(most)
	}
	own := within(s.alias + "." + column)
	c := condition{source: "SELECT id FROM " + s.name + " " + s.alias + " WHERE TRUE" + s.only(s.alias) + own, test: within(s.column(column))}
	if f == cmp.Or(s.kind.Order().By, s.kind.Key) {
		c.stretch = own
	}
	return c
}

func (s *selection) oneOf(p store.OneOf) condition {
	f, values := p.Field, valuesOf(s.bind(list(p.Values)))
	if labels, indexed := labelTables[f]; indexed && f.Kind == s.kind {
		return lookup{values, labels.table, s.alias, labels.columns[1], s.name, s.name + "_key", ""}.condition(s.id)
	}
	if f.Kind != s.kind || !slices.Contains([]kinds.Type{kinds.Key, kinds.Text, kinds.Country}, f.Type) {
		s.refuse("OneOf "+f.Name, s.kind)
	}
	column := f.SQL
	if f.Fold != nil {
		column += "_key"
	}
	c := lookup{values, s.name, s.alias, column, "id", "key", s.only(s.alias)}.condition(s.id)
	c.test, c.few = " AND +"+s.column(column)+" IN "+values, f.Fold != nil
	if c.few || f == s.kind.Key || s.kind.Order().By != nil {
		c.lookup = nil
	}
	return c
}

// linked passes the nodes that have a link.
func (s *selection) linked(hop store.Hop) condition {
	if hop.At == kinds.Either || hop.Nodes && hop.Statuses != nil || !slices.Contains(hop.Link.End(hop.At).Of, s.kind.Name) {
		s.refuse("this hop as a predicate", s.kind)
		return condition{}
	}
	l := s.follow(hop, hop.At, s.alias)
	id, ofKind := idAt(l.near, l.alias, s.kind)
	c := condition{
		source: "SELECT " + id + " AS id FROM " + l.link.SQL + " " + l.alias + " WHERE TRUE" + ofKind + l.tests,
		test:   " AND EXISTS (SELECT 1" + l.of(heldFor(l.near, s.kind, s.id)) + l.tests + ")",
	}
	if test, _ := hop.Where.(store.JobTest); hop.ByRole {
		c.source = "SELECT " + id + " AS id" + s.withRole(test.Role[0], l.alias) + l.tests
		return c
	}
	if c.scans = l.nodes == nil || len(l.nodes.conditions) == 0; c.scans {
		return c
	}
	// The search starts from the nodes at the other side.
	first, parts := l.nodes.conditions[0], store.Parts(hop.Far)
	if keys, is := parts[0].(store.OneOf); is && len(parts) == 1 && keys.Field == l.nodes.kind.Key && s.kind.Order().By == nil &&
		len(l.near.Of) == 1 && !holdsRefs(l.far) {
		ids := "(SELECT id AS value FROM " + l.nodes.name + " f WHERE key IN " + valuesOf(s.bind(list(keys.Values))) + l.nodes.only("f") + ")"
		return lookup{ids, l.link.SQL, l.alias, l.far.SQL, l.near.SQL, l.near.SQL + "_key", l.where}.condition(s.id)
	}
	c.source = "SELECT " + id + " AS id FROM (" + first.source + ") f CROSS JOIN " + l.link.SQL + " " + l.alias +
		" WHERE " + l.alias + "." + l.far.SQL + " = " + heldFor(l.far, l.nodes.kind, "f.id") + ofKind + l.where + l.nodes.untested()
	c.few, c.scans = first.few, first.scans
	return c
}

// untested continues a WHERE clause on the nodes of the first condition's source with all that they may yet fail.
func (s *selection) untested() string {
	if s.conditions[0].loose {
		return tests(s.conditions)
	}
	return tests(s.conditions[1:])
}

func tests(conditions []condition) (text string) {
	for _, c := range conditions {
		text += c.test
	}
	return text
}
