package export

import (
	"cmp"
	"io"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest/source"
	"interlock/internal/layout"
	"interlock/internal/place"
)

// fileType is a way to write tables.
type fileType struct {
	extension string
	start     func(io.Writer, []layout.Column) (rowWriter, error)
}

// rowWriter takes rows of plain values, as a kinds.Field gives them.
type rowWriter interface {
	write(row []any) error
	close() error
}

// folder gathers an export, which counts only once it is published. It keeps its first error.
type folder struct {
	batch place.Batch
	// partBytes, unless 0, makes each table a folder of parts of about that size.
	partBytes int64
	tables    []*table
	err       error
}

// clashes holds for tables in any format, since an import would read them along with ours.
func clashes(name string) bool {
	stem, format := source.SplitName(name)
	ours := slices.ContainsFunc(layout.TableNames(), func(table string) bool { return source.NameKey(table) == source.NameKey(stem) })
	return !source.Hidden(name) && (format != "" || ours || slices.Contains([]string{kuzuSchema, kuzuCopy, neo4jScript}, name))
}

func (f *folder) fail(err error) { f.err = cmp.Or(f.err, err) }

func (f *folder) text(name, content string) {
	file, err := f.batch.Create(name)
	if err == nil {
		_, err = io.WriteString(file, content)
	}
	if err == nil {
		err = file.Close()
	}
	f.fail(err)
}

func (f *folder) table(name string, of fileType, columns []layout.Column) *table {
	t := &table{File: File{Name: name + of.extension}, out: f, of: of, columns: columns, row: make([]any, len(columns))}
	if f.partBytes > 0 {
		t.Name = name + "/"
	}
	f.tables = append(f.tables, t)
	f.fail(t.beginPart())
	return t
}

// publish completes the files, and then the export.
func (f *folder) publish() ([]File, error) {
	for _, t := range f.tables {
		if f.err == nil {
			f.fail(t.endPart())
		}
	}
	if f.err != nil {
		return nil, f.err
	}
	if err := f.batch.Publish(); err != nil {
		return nil, err
	}
	return domain.Map(f.tables, func(t *table) File { return t.File }), nil
}

// table is a file being written, or a folder of parts.
type table struct {
	File
	out     *folder
	of      fileType
	columns []layout.Column
	open    *part
	parts   int
	row     []any
}

// record is a row's values by column. Those for which the table has no column are left out.
type record map[string]any

// add writes a row of the values. A column that they lack has its Field in of, if it has one.
func (t *table) add(of kinds.Record, values record) {
	if t.out.err != nil {
		return
	}
	for i, column := range t.columns {
		value, given := values[column.Name]
		if !given && column.Field != nil {
			value = column.Field.Get(of)
		}
		t.row[i] = value
	}
	t.out.fail(t.write(t.row))
	t.Rows++
}
