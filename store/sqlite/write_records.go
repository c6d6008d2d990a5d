package sqlite

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// change writes the changes to the records of one kind.
func (w *writer) change(changes []store.Change) {
	t := tables[changes[0].Kind]
	var added, replaced, removed []kinds.Record
	named, ends := make([]domain.ID, 0, 2*len(changes)), t.kind.Ends()
	for _, change := range changes {
		if change.Before != nil {
			named = append(named, t.node(change.Before))
		}
		for _, end := range ends {
			named = append(named, end.Node(change.Record()))
		}
		switch {
		case change.Before == nil:
			added = append(added, change.After)
		case change.After == nil:
			removed = append(removed, change.Before)
		default:
			replaced = append(replaced, change.After)
		}
	}
	put := slices.Concat(added, replaced)
	w.resolve(named)
	if t.kind.IsNode() {
		w.number(t, added)
		w.gone = append(w.gone, domain.Map(removed, t.node)...)
	}
	if isFromStory(t.kind) && len(put) > 0 {
		w.copyRecencies(domain.Distinct(domain.Map(put, t.kind.From.Text)))
	}
	if !isAttachment(t.kind) {
		w.changeRows(t, added, replaced, removed)
	}
	id := func(record kinds.Record) int64 { return w.id(t.node(record)) }
	for _, p := range t.parts {
		deleteWhere(w, p.table, t.name, domain.Map(slices.Concat(replaced, removed), id))
		insert(w, into(p.table, strings.Join(p.columns, ", "), ""), put, func(add adder, record kinds.Record) { p.rows(add, id(record), record) })
	}
	if t.kind.Field(kinds.WordsName) != nil {
		w.putWords(t, changes)
	}
	for _, change := range changes {
		w.account(t, change.Before, -1)
		w.account(t, change.After, +1)
	}
}

// node is the node that a record is, or else the one that it is from.
func (t *table) node(record kinds.Record) domain.ID {
	if t.kind.IsNode() {
		return record.(domain.Node).ID()
	}
	return t.kind.From.Node(record)
}

// number gives new nodes their ids, before any is freed.
func (w *writer) number(t *table, nodes []kinds.Record) {
	if len(nodes) == 0 {
		return
	}
	var last uint32
	w.query(statement{name: "last-id", text: "SELECT max(id) FROM " + t.name}, func(r *row) { last = r.id() })
	for _, node := range nodes {
		last++
		w.refs[t.node(node)] = refTo(t.kind.Name, last)
	}
}

func (w *writer) changeRows(t *table, added, replaced, removed []kinds.Record) {
	var identity, fixed, varying []cell
	for _, c := range t.cells {
		switch f := c.field; {
		case c.put == nil:
		case f != nil && (f == t.kind.Key || t.kind.Key == nil && f.Of != nil):
			identity, fixed = append(identity, c), append(fixed, c)
		default:
			varying = append(varying, c)
		}
	}
	if t.kind.IsNode() {
		identity = []cell{written("id", func(w *writer, node kinds.Record) any { return w.id(t.node(node)) })}
		fixed = slices.Concat(identity, fixed)
	}
	deleteRows(w, t.name, columnsOf(identity), removed, func(record kinds.Record) []any { return w.values(nil, identity, record) })
	cells := slices.Concat(fixed, varying)
	var values []any
	rowOf := func(add adder, record kinds.Record) {
		values = w.values(values[:0], cells, record)
		add(values...)
	}
	changing := columnsOf(varying)
	update := "ON CONFLICT DO UPDATE SET (" + changing + ") = (excluded." + strings.ReplaceAll(changing, ", ", ", excluded.") + ")"
	insert(w, into(t.name, columnsOf(cells), update), replaced, rowOf)
	insert(w, into(t.name, columnsOf(cells), ""), added, rowOf)
}

func columnsOf(cells []cell) string {
	return strings.Join(slices.Concat(domain.Map(cells, func(c cell) []string { return c.columns })...), ", ")
}

func (w *writer) values(values []any, cells []cell, record kinds.Record) []any {
	for i := range cells {
		values = cells[i].put(w, values, record)
	}
	return values
}

// account counts a record in or out.
func (w *writer) account(t *table, record kinds.Record, gain int) {
	if link, is := record.(*kinds.StoryLink); record == nil || is && !link.Mentions() {
		return
	}
	if isCounted(t.kind) {
		w.counts[t.name] += gain
	}
}

// isCounted reports whether the kind's table has a counter.
func isCounted(kind *kinds.Kind) bool {
	return kind.Name.IsEntity() || kind == kinds.Stories || kind == kinds.Employments || kind == kinds.StoryLinks
}
