package source

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"

	"interlock/domain"
)

const maxWorkbookBytes = 2 << 30 // unzipped

// headerPlace is a row that may be a workbook's header.
type headerPlace struct {
	sheet       string
	line, score int
	names       []string
}

func readXLSX(ctx context.Context, input io.Reader, origin string, dialect Dialect, visit Visitor) error {
	book, err := excelize.OpenReader(input, excelize.Options{UnzipSizeLimit: maxWorkbookBytes})
	if err != nil {
		return failure(origin, fmt.Errorf("cannot be read as an xlsx workbook: %w", err))
	}
	defer book.Close()
	if err := standardiseFormats(book); err != nil {
		return failure(origin, err)
	}
	place, err := findSheetHeader(book, dialect, visit)
	if err != nil || place.names == nil {
		return failure(origin, err)
	}
	header := &Header{Origin: origin, Names: place.names}
	err = visit.header(header)
	if err != nil {
		return err
	}
	readErr := eachSheetRow(book, place.sheet, func(line int, texts []string) bool {
		if line > place.line {
			err = cmp.Or(ctx.Err(), visit.typedRow(Row{Header: header, Line: line, Cells: sheetCells(texts, len(place.names))}))
		}
		return err == nil
	})
	return cmp.Or(err, failure(origin, readErr))
}

// findSheetHeader chooses the sheet and the row that give the most wanted columns.
func findSheetHeader(book *excelize.File, dialect Dialect, visit Visitor) (headerPlace, error) {
	sheets := book.GetSheetList()
	if dialect.Sheet != "" {
		if !slices.ContainsFunc(sheets, func(name string) bool { return strings.EqualFold(name, dialect.Sheet) }) {
			return headerPlace{}, domain.Invalid("there is no sheet %q, only %q", dialect.Sheet, sheets)
		}
		sheets = []string{dialect.Sheet}
	}
	if dialect.Header != nil && len(sheets) > 0 {
		return headerPlace{sheet: sheets[0], names: dialect.Header}, nil
	}
	var best, rival headerPlace
	for _, sheet := range sheets {
		err := eachSheetRow(book, sheet, func(line int, names []string) bool {
			switch place := (headerPlace{sheet, line, visit.score(names), names}); {
			case best.names == nil || place.score > best.score:
				best = place
			case place.score == best.score && sheet != best.sheet:
				rival = place
			}
			return line < headerSearchRows
		})
		if err != nil {
			return best, err
		}
	}
	if best.score > 0 && rival.score == best.score {
		return best, domain.Invalid("the sheets %q and %q both have the columns: name one with --sheet (sheet in a mapping)", best.sheet, rival.sheet)
	}
	return best, nil
}

// eachSheetRow streams the rows that are not empty, for as long as use returns true.
func eachSheetRow(book *excelize.File, sheet string, use func(line int, texts []string) bool) error {
	rows, err := book.Rows(sheet)
	if err != nil {
		return err
	}
	defer rows.Close()
	for line := 1; rows.Next(); line++ {
		texts, err := rows.Columns()
		if err != nil || !blank(texts) && !use(line, texts) {
			return err
		}
	}
	return rows.Error()
}

// percentMark ends the text of a number that the sheet shows in per cent. It is a character for private use.
const percentMark = "\uf8f0"

var storedNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d*[1-9])?(E[-+]\d+)?$`)

func sheetCells(texts []string, width int) []Cell {
	cells := slices.Repeat([]Cell{textCell("")}, width)
	for i, text := range texts[:min(len(texts), width)] {
		if text, cells[i].Fraction = strings.CutSuffix(text, percentMark); cells[i].Fraction {
			text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
		}
		if cells[i].Text = text; storedNumber.MatchString(text) {
			cells[i].Kind = Number
		}
	}
	return cells
}

// standardiseFormats makes every date cell read as ISO 8601 and every number in full,
// whatever the sheet shows: the streaming reader gives a cell's text but not its type.
func standardiseFormats(book *excelize.File) error {
	if _, err := book.GetStyle(0); err != nil || book.Styles.CellXfs == nil {
		return nil // a workbook without styles has no dates
	}
	for i := range len(book.Styles.CellXfs.Xf) {
		shown, err := book.GetStyle(i)
		if err != nil {
			return err
		}
		var id *int
		if code := standardFormat(shown); code != "" {
			added, err := book.NewStyle(&excelize.Style{CustomNumFmt: &code})
			if err != nil {
				return err
			}
			id = new(*book.Styles.CellXfs.Xf[added].NumFmtID)
		}
		book.Styles.CellXfs.Xf[i].NumFmtID = id
	}
	return nil
}

// formatLiterals matches what a number format holds beside its placeholders.
var formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].`)

// standardFormat is the number format in which cells of this style are read; "" for plain numbers.
func standardFormat(style *excelize.Style) string {
	const instant, month, percent = "yyyy-mm-dd hh:mm:ss", "yyyy-mm", `0.000000000000"` + percentMark + `"`
	if style.CustomNumFmt == nil {
		// The numbers of the built-in date formats, East Asian ones included, are those of ECMA-376, 18.8.30.
		switch id := style.NumFmt; {
		case id == 9, id == 10:
			return percent
		case id == 17:
			return month
		case 14 <= id && id <= 16, id == 22, 27 <= id && id <= 31, id == 36, 50 <= id && id <= 58:
			return instant
		}
		return ""
	}
	switch code := strings.ToLower(formatLiterals.ReplaceAllString(*style.CustomNumFmt, "")); {
	case strings.Contains(code, "%"):
		return percent
	case strings.Contains(code, "d"):
		return instant
	case strings.Contains(code, "y") && strings.Contains(code, "m"):
		return month
	case strings.Contains(code, "y"):
		return "yyyy"
	case len(code) > 1 && strings.Trim(code, "0") == "": // leading zeros belong to a key
		return code
	}
	return ""
}
