package source

import (
	"slices"
	"strings"

	"interlock/domain"
)

// maxHeaderRows is how many rows a heading may be merged over.
const maxHeaderRows = 4

// sheetHeader is what may be a workbook's header.
type sheetHeader struct {
	sheet *worksheet
	names []string
	// line is its last row.
	line, score int
}

// findHeader chooses the sheet and the row that give the most wanted columns.
// A hidden sheet is often an old copy, so it serves only where no visible one does.
func (b *workbook) findHeader(dialect Dialect, visit Visitor) (best sheetHeader, err error) {
	sheets, err := b.sheetsNamed(dialect.Sheet)
	if err != nil || len(sheets) == 0 {
		return best, err
	}
	if dialect.Header != nil {
		return sheetHeader{sheet: sheets[0], names: dialect.Header}, b.readMerges(sheets[0])
	}
	var rival sheetHeader
	for _, sheet := range sheets {
		if best.score > 0 && (len(visit.Wanted) == 0 || sheet.hidden && !best.sheet.hidden) {
			break
		}
		switch found, err := b.headerOf(sheet, visit); {
		case err != nil:
			return best, err
		case best.names == nil || found.score > best.score:
			best = found
		case found.score == best.score:
			rival = found
		}
	}
	if best.score > 0 && rival.score == best.score {
		return best, domain.Invalid("the sheets %q and %q both have the columns: name one with --sheet (sheet in a mapping)", best.sheet.name, rival.sheet.name)
	}
	return best, nil
}

// sheetsNamed gives the sheet with this name or, for "", all sheets with the hidden ones last.
func (b *workbook) sheetsNamed(name string) ([]*worksheet, error) {
	var visible, hidden []*worksheet
	for _, sheet := range b.sheets {
		switch {
		case name != "" && strings.EqualFold(sheet.name, name):
			return []*worksheet{sheet}, nil
		case sheet.hidden:
			hidden = append(hidden, sheet)
		default:
			visible = append(visible, sheet)
		}
	}
	if name != "" {
		return nil, domain.Invalid("there is no sheet %q, only %q", name, domain.Map(b.sheets, func(s *worksheet) string { return s.name }))
	}
	return slices.Concat(visible, hidden), nil
}

// headerOf chooses the first of the best rows near a sheet's top.
func (b *workbook) headerOf(sheet *worksheet, visit Visitor) (best sheetHeader, err error) {
	if err := b.readMerges(sheet); err != nil {
		return best, err
	}
	var last sheetHeader
	lastLine, seen := 0, 0
	for row, err := range b.rows(sheet, MaxColumns+1) {
		if err != nil {
			return best, err
		}
		names := domain.Map(row.Cells, headingText)
		if row.Line <= last.line {
			names = sheet.stacked(last.names, lastLine, names, visit)
		}
		found := sheetHeader{sheet, names, sheet.headerEnd(names, row.Line, visit), headerScore(names, visit)}
		if best.names == nil || found.score > best.score || row.Line <= best.line {
			best = found
		}
		if last, lastLine, seen = found, row.Line, seen+1; seen == headerSearchRows {
			break
		}
	}
	return best, nil
}

func headingText(cell Cell) string {
	if cell.Kind == Unreadable {
		return ""
	}
	return cell.Text
}

// headerScore counts the wanted columns or, if the visitor looks for none, the row's width.
// That takes in a few columns without a name, such as the index that pandas writes.
func headerScore(names []string, visit Visitor) int {
	if len(visit.Wanted) > 0 {
		return visit.score(names)
	}
	named := len(slices.DeleteFunc(slices.Clone(names), isSpace))
	if width := namedColumns(names); 2*named >= width {
		return width
	}
	return named
}

func isSpace(text string) bool { return strings.TrimSpace(text) == "" }

// headerEnd is the last row that the headings on this line are merged into.
func (s *worksheet) headerEnd(names []string, line int, visit Visitor) int {
	end := line
	for merge := range s.mergesOn(line) {
		if merge.bottom-merge.top < maxHeaderRows && merge.left < len(names) && headerScore(names[merge.left:merge.left+1], visit) > 0 {
			end = max(end, merge.bottom)
		}
	}
	return end
}

// stacked names the columns of a header of two rows. The lower row counts, unless it only adds a
// remark to a wanted column, such as its unit. A heading across several columns names none of them.
func (s *worksheet) stacked(upper []string, upperLine int, lower []string, visit Visitor) []string {
	across := map[int]bool{}
	for merge := range s.mergesOn(upperLine) {
		across[merge.left] = merge.right > merge.left
	}
	names := append(lower, make([]string, max(0, len(upper)-len(lower)))...)
	for i, name := range upper {
		if isSpace(names[i]) || !across[i] && visit.score([]string{name}) > visit.score(names[i:i+1]) {
			names[i] = name
		}
	}
	return names
}
