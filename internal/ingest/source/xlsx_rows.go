package source

import (
	"encoding/xml"
	"errors"
	"iter"
	"slices"
	"strconv"

	"interlock/domain"
)

// sheetRows reads the rows of one sheet.
type sheetRows struct {
	book  *workbook
	xml   *workbookXML
	width int
	line  int
	// merges are those that have yet to begin.
	merges  []cellRange
	covers  covers
	cells   []Cell
	scratch []byte
}

var errRowsUnwanted = errors.New("no more rows are wanted")

// rows streams the rows that have a value in their first width columns. A row may be shorter than that.
func (b *workbook) rows(sheet *worksheet, width int) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		x, err := b.archive.open(sheet.path)
		if err != nil {
			yield(Row{}, err)
			return
		}
		defer x.part.Close()
		s := &sheetRows{book: b, xml: x, width: width, merges: sheet.merges}
		err = x.each(func(_ *workbookXML, tag xml.StartElement) error {
			if tag.Name.Local != "sheetData" {
				return nil
			}
			return x.within("sheetData", func(tag xml.StartElement) error {
				row, err := s.row(tag)
				if err == nil && (row.Cells != nil || row.Fault != nil) && !yield(row, nil) {
					return errRowsUnwanted
				}
				return err
			})
		})
		if err != nil && !errors.Is(err, errRowsUnwanted) {
			yield(Row{}, sheet.failure(failure("row "+strconv.Itoa(s.line), err)))
		}
	}
}

func (s *worksheet) failure(err error) error {
	return failure("sheet "+strconv.Quote(domain.Excerpt(s.name)), err)
}

// row reads an element of sheetData. A row or a cell that does not say where it is follows the one before.
func (s *sheetRows) row(tag xml.StartElement) (Row, error) {
	if tag.Name.Local != "row" {
		return Row{}, nil
	}
	s.xml.nextPiece()
	s.line, s.cells = s.line+1, s.cells[:0]
	if line, err := strconv.Atoi(xmlAttribute(tag, "r")); err == nil {
		s.line = line
	}
	column, size := -1, 0
	err := s.xml.within("row", func(tag xml.StartElement) error {
		if tag.Name.Local != "c" {
			return nil
		}
		column++
		if line, named, ok := parseCellName(xmlAttribute(tag, "r")); ok {
			s.line, column = line, named
		}
		stored, err := s.storedCell(tag, column)
		if err != nil || column >= s.width || size > MaxRowBytes {
			return err
		}
		cell, err := s.book.cell(stored)
		if area, ok := parseCellRange(stored.spill); ok && s.book.lacksResult(stored) {
			s.covers.add(column, min(area.right, s.width-1), area.bottom, cell)
		}
		if size += len(cell.Text); cell.Text != "" {
			s.cells = widened(s.cells, column+1)
			s.cells[column] = cell
		}
		return err
	})
	s.beginMerges()
	switch {
	case size > MaxRowBytes:
		return Row{Line: s.line, Fault: errRowTooLong}, err
	case !slices.ContainsFunc(s.cells, func(cell Cell) bool { return !isSpace(cell.Text) }):
		return Row{}, err
	}
	s.cells = s.covers.apply(s.cells, s.line)
	return Row{Line: s.line, Cells: slices.Clone(s.cells)}, err
}

func (s *sheetRows) beginMerges() {
	for ; len(s.merges) > 0 && s.merges[0].top <= s.line; s.merges = s.merges[1:] {
		area, value := s.merges[0], textCell("")
		if area.top == s.line && area.left < len(s.cells) {
			value = s.cells[area.left]
		}
		area.right = min(area.right, s.width-1)
		s.covers.merge(area, value)
	}
}

func (s *sheetRows) storedCell(tag xml.StartElement, column int) (storedCell, error) {
	stored := storedCell{line: s.line, column: column, kind: xmlAttribute(tag, "t")}
	if style := xmlAttribute(tag, "s"); style != "" {
		stored.style, _ = strconv.Atoi(style)
	}
	s.scratch = s.scratch[:0]
	err := s.xml.within("c", func(tag xml.StartElement) (err error) {
		switch tag.Name.Local {
		case "f":
			if stored.hasFormula = true; xmlAttribute(tag, "t") == "array" {
				stored.spill = xmlAttribute(tag, "ref")
			}
		case "v":
			stored.hasValue = true
			s.scratch, err = s.xml.appendText(s.scratch[:0])
		case "is":
			stored.hasValue, stored.kind = true, "inlineStr"
			s.scratch, err = s.xml.appendRichText(s.scratch[:0], "is")
		}
		return err
	})
	stored.value = string(s.scratch)
	return stored, err
}
