package export

import (
	"io"
	"slices"
	"time"

	"github.com/parquet-go/parquet-go"

	"interlock/domain/kinds"
	"interlock/internal/layout"
)

// rowGroupBytes bounds what each open file holds in memory, before compression.
const rowGroupBytes = 16 << 20

var parquetFiles = parquetIn(rowGroupBytes)

func parquetIn(groupBytes int64) fileType {
	return fileType{".parquet", func(out io.Writer, columns []layout.Column) (rowWriter, error) {
		return startParquet(out, columns, groupBytes), nil
	}}
}

// startParquet keeps to the format's oldest features, which every reader has.
func startParquet(out io.Writer, columns []layout.Column, groupBytes int64) *parquetWriter {
	root := orderedGroup{Group: parquet.Group{}}
	options := []parquet.WriterOption{parquet.Compression(&parquet.Snappy), parquet.DataPageVersion(1), parquet.DefaultEncoding(&parquet.Plain)}
	options = append(options, parquet.KeyValueMetadata(layout.VerbatimKey, "true"), parquet.WriteBufferSize(0)) // out has a buffer, and counts what it gets
	for _, column := range columns {
		node := parquet.Optional(parquetType(column.Type))
		root.Group[column.Name], root.fields = node, append(root.fields, parquet.Group{column.Name: node}.Fields()...)
		if column.Type == kinds.LongText { // its bounds would put whole bodies in the footer
			options = append(options, parquet.SkipPageBounds(column.Name))
		}
	}
	return &parquetWriter{Writer: parquet.NewWriter(out, append(options, parquet.NewSchema("row", root))...), groupBytes: groupBytes}
}

// orderedGroup keeps its columns in order, where a Group sorts them: Kuzu reads them by position.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return slices.Clone(g.fields) }

func parquetType(of kinds.Type) parquet.Node {
	switch of {
	case kinds.List:
		return parquet.List(parquet.Optional(parquet.String()))
	case kinds.Integer, kinds.Year:
		return parquet.Int(64)
	case kinds.Amount, kinds.Percentage:
		return parquet.Leaf(parquet.DoubleType)
	case kinds.Time:
		return parquet.Timestamp(parquet.Microsecond)
	case kinds.Boolean:
		return parquet.Leaf(parquet.BooleanType)
	default:
		return parquet.String()
	}
}

// The definition levels of an optional value, and of an optional item in an optional list.
const (
	valueDefined = 1
	itemDefined  = 3
)

type parquetWriter struct {
	*parquet.Writer
	values            parquet.Row
	bytes, groupBytes int64
}

func (w *parquetWriter) write(row []any) error {
	w.values = w.values[:0]
	for column, value := range row {
		switch v := value.(type) {
		case nil:
			w.add(nil, 0, 0, column)
		case []string:
			for i, item := range v {
				w.add(item, min(i, 1), itemDefined, column)
			}
		case time.Time:
			w.add(v.UnixMicro(), 0, valueDefined, column)
		default:
			w.add(v, 0, valueDefined, column)
		}
	}
	if _, err := w.WriteRows([]parquet.Row{w.values}); err != nil || w.bytes < w.groupBytes {
		return err
	}
	w.bytes = 0
	return w.Flush()
}

func (w *parquetWriter) add(value any, repetition, definition, column int) {
	const fixedBytes = 8
	text, _ := value.(string)
	w.bytes += fixedBytes + int64(len(text))
	w.values = append(w.values, parquet.ValueOf(value).Level(repetition, definition, column))
}

func (w *parquetWriter) close() error { return w.Close() }
