package sqlite

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store/adjacency"
)

// table is how the records of a kind are stored. It follows from their declaration, but for what irregular.go names.
type table struct {
	kind *kinds.Kind
	// name is, for an attachment, that of its node's table: all that it stores is in parts.
	name  string
	cells []cell
	parts []part
	// brief reads what is in a row, and whole its parts too.
	brief, whole shape
}

// cell is the columns that hold one field, or that an index needs beside the fields.
type cell struct {
	field   *kinds.Field
	columns []string
	// put appends a value for each column.
	put func(w *writer, values []any, record kinds.Record) []any
	// read is SQL on the row n, and scan takes in what it selects. What is only written has neither.
	read string
	scan func(*row, kinds.Record)
}

// part is a table whose rows belong to one node each. Its first column is the node's id, and is named after its table.
type part struct {
	cell
	table string
	rows  func(add adder, node int64, record kinds.Record)
}

// shape says how to read a record from its table, which statements call n.
type shape struct {
	columns string
	scan    func(*row) kinds.Record
}

var tables = func() map[*kinds.Kind]*table {
	all := map[*kinds.Kind]*table{}
	for _, kind := range kinds.All {
		all[kind] = newTable(kind)
	}
	return all
}()

func tableOf(kind domain.Kind) *table { return tables[kinds.Named(kind)] }

func isAttachment(kind *kinds.Kind) bool { return kind.Key != nil && kind.Key == kind.From }

func newTable(kind *kinds.Kind) *table {
	t := &table{kind: kind, name: kind.SQL}
	for _, f := range kind.Fields {
		switch {
		case isAttachment(kind) && f == kind.Key:
			t.name, t.cells = kinds.Named(f.Of[0]).SQL, []cell{{field: f, read: "n.key", scan: plainCell(f).scan}}
		case isAttachment(kind), f.Apart:
			t.parts = append(t.parts, apart(f, t.name+"_"+f.SQL, t.name))
		default:
			t.cells = append(t.cells, cellOf(f))
		}
		if labels, indexed := labelTables[f]; indexed {
			t.parts = append(t.parts, labels)
		}
	}
	for _, f := range kind.Derived {
		if f.SQL != "" && f.Name != kinds.WordsName {
			c := plainCell(f)
			c.read = ""
			t.cells = append(t.cells, c)
		}
	}
	t.cells = append(t.cells, indexCells(kind)...)
	t.brief = shapeOf(kind, t.cells)
	t.whole = shapeOf(kind, slices.Concat(t.cells, domain.Map(t.parts, func(p part) cell { return p.cell })))
	return t
}

func shapeOf(kind *kinds.Kind, cells []cell) shape {
	cells = slices.DeleteFunc(slices.Clone(cells), func(c cell) bool { return c.read == "" })
	return shape{strings.Join(domain.Map(cells, func(c cell) string { return c.read }), ", "), func(r *row) kinds.Record {
		record := kind.New()
		for i := range cells {
			cells[i].scan(r, record)
		}
		return record
	}}
}

// only continues a WHERE clause on a table that several kinds share.
func (t *table) only(alias string) string {
	if !t.kind.Name.IsTrait() {
		return ""
	}
	return fmt.Sprintf(" AND %s.kind = '%s'", alias, t.kind.Name)
}

// keyed is a FROM clause that joins the keys in ?1, as k, to the table's rows.
// k.key is the place in the list. CROSS JOIN holds SQLite to the written order.
func (t *table) keyed(alias string) string {
	return " FROM json_each(?1) k CROSS JOIN " + t.name + " " + alias + " ON " + alias + ".key = k.value" + t.only(alias) + " "
}

func written(column string, value func(*writer, kinds.Record) any) cell {
	return cell{columns: []string{column}, put: func(w *writer, values []any, record kinds.Record) []any { return append(values, value(w, record)) }}
}

func plainCell(f *kinds.Field) cell {
	c := written(f.SQL, func(_ *writer, record kinds.Record) any { return encode(f, record) })
	c.field, c.read, c.scan = f, "n."+f.SQL, func(r *row, record kinds.Record) {
		if value := r.decode(f.Type); value != nil {
			r.fail(f.Set(record, value))
		}
	}
	return c
}

// encode gives a list as JSON, and an instant in microseconds since 1970.
func encode(f *kinds.Field, record kinds.Record) any {
	plain := f.Get(record)
	switch value := plain.(type) {
	case nil:
		return notNull[f.SQL]
	case []string:
		return list(value)
	case time.Time:
		return value.UnixMicro()
	}
	return plain
}

func (r *row) decode(as kinds.Type) any {
	value := r.values[r.next]
	switch {
	case value == nil:
	case as == kinds.List:
		return r.texts()
	case as == kinds.Boolean:
		return r.bool()
	case as == kinds.Time:
		return time.UnixMicro(r.int64()).UTC()
	}
	r.next++
	return value
}

// holdsRefs reports whether an end's column has refs, since its nodes are in several tables, and not row ids.
func holdsRefs(end *kinds.Field) bool { return len(end.Of) > 1 && !end.Of[0].IsTrait() }

// refTo is the ref of a row. A trait's is its id.
func refTo(kind domain.Kind, id uint32) adjacency.Ref {
	if number, numbered := adjacency.KindOf(kind); numbered {
		return number.Ref(id)
	}
	return adjacency.Ref(id)
}

// endCell holds a link's end as a row id or a ref, and repeats the node's key.
func endCell(end *kinds.Field) cell {
	c, byRef := plainCell(end), holdsRefs(end)
	c.columns, c.read = []string{end.SQL, end.SQL + "_key"}, c.read+"_key"
	c.put = func(w *writer, values []any, link kinds.Record) []any {
		switch node := end.Node(link); {
		case node.Key == "":
			return append(values, nil, nil)
		case byRef:
			return append(values, int64(w.ref(node)), node.Key)
		default:
			return append(values, w.id(node), node.Key)
		}
	}
	if byRef {
		c.read, c.scan = "n."+end.SQL+", "+c.read, func(r *row, link kinds.Record) {
			if ref, key := r.ref(), r.text(); ref != 0 {
				end.SetNode(link, domain.ID{Kind: ref.Kind().Name(), Key: key})
			}
		}
	}
	return c
}

// apart keeps a field in a table of its own, which has a row where the field is known.
func apart(f *kinds.Field, table, owner string) part {
	if f == kinds.Maids.Field("maids") {
		return packedMaids(f)
	}
	p := part{plainCell(f), table, func(add adder, node int64, record kinds.Record) {
		if value := encode(f, record); value != nil {
			add(node, value)
		}
	}}
	p.columns, p.read = []string{owner, f.SQL}, fmt.Sprintf("(SELECT a.%s FROM %s a WHERE a.%s = n.id)", f.SQL, table, owner)
	return p
}

// idAt is SQL for the row id of the node at an end of a link, and the test that it is of the kind.
func idAt(end *kinds.Field, link string, kind *kinds.Kind) (id, test string) {
	id = link + "." + end.SQL
	if holdsRefs(end) {
		return "(" + id + " & 0xffffffff)", fmt.Sprintf(" AND %s BETWEEN %d AND %d", id, refTo(kind.Name, 0), refTo(kind.Name, math.MaxUint32))
	}
	if !end.Required {
		test = " AND " + id + " IS NOT NULL"
	}
	return id, cmp.Or(tables[kind].only(link), test)
}

// heldFor undoes idAt: it is SQL for what an end holds for a row id.
func heldFor(end *kinds.Field, kind *kinds.Kind, id string) string {
	if holdsRefs(end) {
		return fmt.Sprintf("%d + %s", refTo(kind.Name, 0), id)
	}
	return id
}
