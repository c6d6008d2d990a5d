package source

import (
	"cmp"
	"context"
	"io"
	"slices"
)

func readXLSX(ctx context.Context, input io.ReaderAt, part part, dialect Dialect, visit Visitor) error {
	book, err := openWorkbook(input, part.size)
	if err != nil {
		return failure(part.origin, err)
	}
	defer book.close()
	found, err := book.findHeader(dialect, visit)
	if err != nil || found.names == nil {
		return failure(part.origin, err)
	}
	header := &Header{Origin: part.origin, Names: found.names}
	if err := visit.header(header); err != nil {
		return err
	}
	width := len(found.names)
	for row, err := range book.rows(found.sheet, width) {
		if err != nil {
			return failure(part.origin, err)
		}
		if row.Line <= found.line || width > 2 && slices.EqualFunc(row.Cells, found.names, hasText) {
			continue
		}
		row.Header, row.Cells = header, widened(row.Cells, width)
		if err := cmp.Or(ctx.Err(), visit.typedRow(row)); err != nil {
			return err
		}
	}
	return nil
}

func hasText(cell Cell, text string) bool { return cell.Text == text }

// widened adds the empty cells that a sheet leaves out.
func widened(cells []Cell, width int) []Cell {
	for len(cells) < width {
		cells = append(cells, textCell(""))
	}
	return cells
}
