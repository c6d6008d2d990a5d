package export

import (
	"bufio"
	"cmp"
	"io"
	"os"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest/source"
	"interlock/internal/layout"
	"interlock/staging"
)

// An export holds contact details and ad IDs, so only its owner may read it.
const private = 0o600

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

// folder gathers an export out of sight. It keeps its first error.
type folder struct {
	dir    string
	staged *staging.Folder
	tables []*table
	err    error
}

func stage(dir string) (*folder, error) {
	if err := staging.CheckFree(dir, clashes); err != nil {
		return nil, err
	}
	staged, err := staging.NewFolder(dir)
	return &folder{dir: dir, staged: staged}, err
}

// clashes holds for tables in any format, since an import would read them along with ours.
func clashes(name string) bool {
	stem, format := source.SplitName(name)
	ours := slices.ContainsFunc(layout.TableNames(), func(table string) bool { return source.NameKey(table) == source.NameKey(stem) })
	return !source.Hidden(name) && (format != "" || ours || slices.Contains([]string{kuzuSchema, kuzuCopy, neo4jScript}, name))
}

func (f *folder) fail(err error) { f.err = cmp.Or(f.err, err) }

func (f *folder) text(name, content string) {
	f.fail(os.WriteFile(f.staged.Path(name), []byte(content), private))
}

func (f *folder) table(name string, of fileType, columns []layout.Column) *table {
	t := &table{File: File{Name: name + of.extension}, out: f, columns: columns, row: make([]any, len(columns))}
	var err error
	if t.file, err = os.OpenFile(f.staged.Path(t.Name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, private); err == nil {
		f.tables = append(f.tables, t)
		t.buffer = bufio.NewWriterSize(t.file, 1<<16)
		t.rows, err = of.start(t.buffer, columns)
	}
	f.fail(err)
	return t
}

// publish completes the files and moves them into view.
func (f *folder) publish() ([]File, error) {
	for _, t := range f.tables {
		if f.err == nil {
			f.fail(cmp.Or(t.rows.close(), t.buffer.Flush(), t.file.Close()))
		}
	}
	if err := cmp.Or(f.err, staging.CheckFree(f.dir, clashes)); err != nil {
		return nil, err
	}
	if err := f.staged.Publish(); err != nil {
		return nil, err
	}
	return domain.Map(f.tables, func(t *table) File { return t.File }), nil
}

// discard removes whatever was not published.
func (f *folder) discard() {
	for _, t := range f.tables {
		_ = t.file.Close()
	}
	f.staged.Discard()
}

// table is one file being written.
type table struct {
	File
	out     *folder
	columns []layout.Column
	file    *os.File
	buffer  *bufio.Writer
	rows    rowWriter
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
	t.out.fail(t.rows.write(t.row))
	t.Rows++
}
