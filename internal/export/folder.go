package export

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"interlock/domain"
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

// rowWriter takes rows whose values are nil, string, []string, int64, float64, bool or time.Time.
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
	if err := refuseTables(dir); err != nil {
		return nil, err
	}
	staged, err := staging.NewFolder(dir)
	return &folder{dir: dir, staged: staged}, err
}

// refuseTables looks for tables in any format, since an import would read them along with ours.
func refuseTables(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, entry := range entries {
		name := entry.Name()
		stem, format := source.SplitName(name)
		ours := slices.ContainsFunc(layout.TableNames(), func(table string) bool { return source.NameKey(table) == source.NameKey(stem) })
		if !source.Hidden(name) && (format != "" || ours || slices.Contains([]string{kuzuSchema, kuzuCopy, neo4jScript}, name)) {
			return domain.Invalid("%s already exists: choose a new or empty folder", filepath.Join(dir, name))
		}
	}
	return err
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
	if err := cmp.Or(f.err, refuseTables(f.dir)); err != nil {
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

func (t *table) add(values record) {
	if t.out.err != nil {
		return
	}
	for i, column := range t.columns {
		t.row[i] = cell(values[column.Name])
	}
	t.out.fail(t.rows.write(t.row))
	t.Rows++
}

// cell gives a value one of a rowWriter's types, and nil for each way of saying "unknown".
func cell(value any) any {
	switch v := value.(type) {
	case string:
		if v == "" {
			return nil
		}
	case []string:
		if len(v) == 0 {
			return nil
		}
	case domain.PartialDate:
		return cell(string(v))
	case int:
		return int64(v)
	case *int:
		return pointee(v)
	case *float64:
		return pointee(v)
	case *bool:
		return pointee(v)
	case *time.Time:
		return pointee(v)
	}
	return value
}

func pointee[T any](value *T) any {
	if value == nil {
		return nil
	}
	return cell(*value)
}
