package source

import (
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"
)

// parquetColumn is a column of the header, and how it is read from one of the file's leaves.
type parquetColumn struct {
	name string
	leaf int
	// repeats says that a row has any number of values.
	repeats bool
	// definedAt is the definition level from which a value is not null.
	definedAt int
	convert   parquetConverter
}

// columnLister walks a file's schema.
type columnLister struct {
	// leaves has the schema's element for each leaf, as the library hides the logical types that it lacks.
	leaves  []*format.SchemaElement
	notes   []typeNote
	columns []parquetColumn
}

// parquetColumns names a struct's fields as in address.city, and a list by its own name.
// Each field of a list of structs is a list.
func parquetColumns(file *parquet.File, notes []typeNote) []parquetColumn {
	l := columnLister{notes: notes}
	for i := range file.Metadata().Schema {
		if element := &file.Metadata().Schema[i]; element.Type.Valid {
			l.leaves = append(l.leaves, element)
		}
	}
	for _, field := range file.Root().Columns() {
		l.add(field.Name(), field)
	}
	return l.columns
}

func (l *columnLister) add(name string, node *parquet.Column) {
	logical := logicalTypeOf(node)
	_, isList := logical.(*format.ListType)
	_, isMap := logical.(*format.MapType)
	_, isVariant := logical.(*format.VariantType)
	switch {
	case node.MaxRepetitionLevel() > 1:
		l.addRefused(name, node, "a list of lists")
	case node.Leaf():
		convert := converterFor(node, l.leaves[node.Index()], l.notes[node.Index()])
		l.columns = append(l.columns, parquetColumn{name, node.Index(), node.MaxRepetitionLevel() > 0, node.MaxDefinitionLevel(), convert})
	case isMap && len(node.Columns()) == 1:
		l.addRefused(name, node.Columns()[0], "a map")
	case isVariant:
		l.addRefused(name, node, "a variant")
	case isList && len(node.Columns()) == 1:
		l.add(name, listItem(node))
	default:
		if node.MaxRepetitionLevel() > 0 {
			l.addRefused(name, node, "a list of structs")
		}
		for _, field := range node.Columns() {
			l.add(name+"."+field.Name(), field)
		}
	}
}

// addRefused adds a column that cannot be read in the rows that have a value for this node.
func (l *columnLister) addRefused(name string, node *parquet.Column, what string) {
	if leaves := leavesUnder(node); len(leaves) > 0 {
		l.columns = append(l.columns, parquetColumn{name, leaves[0].Index(), leaves[0].MaxRepetitionLevel() > 0, node.MaxDefinitionLevel(), refusing(what)})
	}
}

// listItem follows the format's rules for the lists of older writers, which lack the level between a list and its items.
func listItem(list *parquet.Column) *parquet.Column {
	repeated := list.Columns()[0]
	if len(repeated.Columns()) != 1 || repeated.Name() == "array" || strings.HasSuffix(repeated.Name(), "_tuple") {
		return repeated
	}
	return repeated.Columns()[0]
}

func leavesUnder(node *parquet.Column) (leaves []*parquet.Column) {
	if node.Leaf() {
		return []*parquet.Column{node}
	}
	for _, child := range node.Columns() {
		leaves = append(leaves, leavesUnder(child)...)
	}
	return leaves
}

func logicalTypeOf(node *parquet.Column) format.LogicalTypeValue {
	if logical := node.Type().LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}
