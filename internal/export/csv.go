package export

import (
	"encoding/csv"
	"io"

	"interlock/domain"
	"interlock/internal/layout"
)

// plainCSV is for import and for people: no cell of it runs as a formula.
var plainCSV = fileType{".csv", func(out io.Writer, columns []layout.Column) (rowWriter, error) {
	header := domain.Map(columns, func(column layout.Column) string { return column.Name })
	return startCSV(out, header, func(i int, value any) (string, error) {
		if items, isList := value.([]string); isList {
			value = layout.JoinList(items)
		}
		return columns[i].Cell(layout.Spell(value)), nil
	})
}}

type csvWriter struct {
	*csv.Writer
	text  func(column int, value any) (string, error)
	cells []string
}

func startCSV(out io.Writer, header []string, text func(column int, value any) (string, error)) (*csvWriter, error) {
	w := &csvWriter{csv.NewWriter(out), text, make([]string, len(header))}
	return w, w.Write(header)
}

func (w *csvWriter) write(row []any) (err error) {
	for i, value := range row {
		if w.cells[i], err = w.text(i, value); err != nil {
			return err
		}
	}
	return w.Write(w.cells)
}

func (w *csvWriter) close() error {
	w.Flush()
	return w.Error()
}
