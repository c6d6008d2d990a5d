package source

import (
	"cmp"
	"encoding/xml"
	"iter"
	"slices"
	"strconv"
	"strings"

	"interlock/domain"
)

const maxMerges = 4 << 20

// cellRange is a rectangle of cells. Its rows count from 1, and its columns from 0.
type cellRange struct{ top, left, bottom, right int }

// parseCellName reads a name such as B3.
func parseCellName(name string) (line, column int, ok bool) {
	const maxLetters = 3
	letters := 0
	for ; letters < min(len(name), maxLetters) && name[letters] >= 'A' && name[letters] <= 'Z'; letters++ {
		column = column*26 + int(name[letters]-'A') + 1
	}
	line, err := strconv.Atoi(name[letters:])
	return line, column - 1, err == nil && letters > 0
}

func cellName(line, column int) string {
	name := strconv.Itoa(line)
	for ; column >= 0; column = column/26 - 1 {
		name = string(rune('A'+column%26)) + name
	}
	return name
}

// parseCellRange reads a range such as B3:C5.
func parseCellRange(text string) (cellRange, bool) {
	first, last, _ := strings.Cut(text, ":")
	top, left, firstOK := parseCellName(first)
	bottom, right, lastOK := parseCellName(last)
	return cellRange{top, left, bottom, right}, firstOK && lastOK
}

// readMerges takes a pass of its own, as a sheet lists its merged cells after its rows.
func (b *workbook) readMerges(sheet *worksheet) error {
	x, err := b.archive.open(sheet.path)
	if err != nil {
		return err
	}
	defer x.part.Close()
	if err := x.skipTo("mergeCells"); err != nil {
		return sheet.failure(err)
	}
	err = x.each(func(_ *workbookXML, tag xml.StartElement) error {
		if merge, ok := parseCellRange(xmlAttribute(tag, "ref")); ok && tag.Name.Local == "mergeCell" {
			sheet.merges = append(sheet.merges, merge)
		}
		if len(sheet.merges) > maxMerges {
			return domain.Errorf(domain.CodeLimitExceeded, "there are more than %d merged cells", maxMerges)
		}
		return nil
	})
	slices.SortFunc(sheet.merges, func(a, b cellRange) int { return cmp.Compare(a.top, b.top) })
	return sheet.failure(err)
}

func (s *worksheet) mergesOn(line int) iter.Seq[cellRange] {
	return func(yield func(cellRange) bool) {
		for _, merge := range s.merges {
			if merge.top > line || merge.bottom >= line && !yield(merge) {
				return
			}
		}
	}
}

// covers holds, for each column, what a range puts in place of its cells down to some row.
type covers []cover

type cover struct {
	bottom int
	cell   Cell
}

func (c *covers) add(left, right, bottom int, cell Cell) {
	for len(*c) <= right {
		*c = append(*c, cover{})
	}
	for column := left; column <= right; column++ {
		(*c)[column] = cover{bottom, cell}
	}
}

// merge gives a merged cell's value to each of its rows. Across columns it may be a
// caption or a note, which must not become a key, a name and a city at once.
func (c *covers) merge(area cellRange, value Cell) {
	c.add(area.left, min(area.left, area.right), area.bottom, value)
	if area.right > area.left && value.Text != "" {
		value = unreadableCell("the cells %s:%s are merged across columns: give each column its own value",
			cellName(area.top, area.left), cellName(area.bottom, area.right))
	}
	c.add(area.left+1, area.right, area.bottom, value)
}

func (c covers) apply(cells []Cell, line int) []Cell {
	for column, cover := range c {
		if line <= cover.bottom && (column < len(cells) || cover.cell.Text != "") {
			cells = widened(cells, column+1)
			cells[column] = cover.cell
		}
	}
	return cells
}
