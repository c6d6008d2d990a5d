package source

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"interlock/domain"
)

// storedCell is a cell as its sheet's XML has it.
type storedCell struct {
	line, column, style  int
	kind, value          string
	hasValue, hasFormula bool
	// spill is the range that an array formula fills.
	spill string
}

func (s storedCell) unreadable(format string, args ...any) Cell {
	return unreadableCell("the cell %s %s", cellName(s.line, s.column), fmt.Sprintf(format, args...))
}

// formulaError matches the errors that some writers store as a formula's text.
var formulaError = regexp.MustCompile(`^#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)$`)

func (b *workbook) cell(stored storedCell) (Cell, error) {
	value := strings.TrimSpace(stored.value)
	switch {
	case b.lacksResult(stored):
		return stored.unreadable("has a formula, and the workbook has no computed value for it: recalculate and save it in a spreadsheet program"), nil
	case stored.kind == "e", stored.kind == "str" && formulaError.MatchString(value):
		return stored.unreadable("holds the error %s", domain.Excerpt(value)), nil
	case stored.kind == "str", stored.kind == "inlineStr":
		return textCell(unescapeCellText(stored.value)), nil
	case value == "":
		return textCell(""), nil
	case stored.kind == "s":
		text, err := b.texts.text(value)
		return textCell(unescapeCellText(text)), err
	case stored.kind == "b" && (value == "1" || value == "true"):
		return textCell("TRUE"), nil
	case stored.kind == "b":
		return textCell("FALSE"), nil
	case stored.kind == "d":
		return isoDateCell(value, b.formatOf(stored)), nil
	}
	stored.value = value
	return b.numericCell(stored), nil
}

// lacksResult reports whether a formula was never computed. XlsxWriter stores 0 for such a one, and Apache POI 0.0.
func (b *workbook) lacksResult(stored storedCell) bool {
	isText := stored.hasValue && (stored.kind == "str" || stored.kind == "inlineStr")
	isZero := stored.value == "0" || stored.value == "0.0"
	return stored.hasFormula && !isText && (stored.value == "" || isZero && b.uncomputed)
}

func (b *workbook) formatOf(stored storedCell) numberFormat {
	if stored.style < 0 || stored.style >= len(b.formats) {
		return numberFormat{}
	}
	return *b.formats[stored.style]
}

func (b *workbook) numericCell(stored storedCell) Cell {
	value, err := strconv.ParseFloat(stored.value, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return stored.unreadable("should hold a number, and does not")
	}
	format := b.formatOf(stored)
	switch {
	case format.shows == showsDuration, format.shows == showsClock && value == 0, format.shows != showsNumber && value > 0 && value < 1:
		return clockCell(time.Duration(math.Round(value*millisecondsPerDay)) * time.Millisecond)
	case format.shows != showsNumber:
		if at, ok := b.serialTime(value); ok {
			return format.dateCell(at)
		}
		return stored.unreadable("is formatted as a date, but %s stands for no day", domain.Excerpt(stored.value))
	case format.otherDollars:
		return stored.unreadable("is not in US dollars: its format has the $ of another country")
	}
	text := plainDigits(stored.value, value)
	if format.currency != "" {
		return textCell(format.currency + text)
	}
	if len(text) < format.digits && onlyDigits(text) {
		text = strings.Repeat("0", format.digits-len(text)) + text
	}
	return Cell{Kind: Number, Text: text, Fraction: format.percent}
}

func onlyDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// plainDigits keeps a whole number digit for digit, as it may be a key. Any other
// gets the 15 digits that a spreadsheet shows: the rest is the noise of binary arithmetic.
func plainDigits(stored string, value float64) string {
	if onlyDigits(strings.TrimPrefix(stored, "-")) {
		return stored
	}
	if value != math.Trunc(value) {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'e', 14, 64), 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

const millisecondsPerDay = 24 * 60 * 60 * 1000

// serialTime reads a count of days. Day 0 is what a formula makes of an empty cell, and day 60 is Excel's
// 29 February 1900. Days before 1900, which Excel lacks, count from 30 December 1899,
// as in LibreOffice, Google Sheets and openpyxl, but from the 31st in XlsxWriter.
func (b *workbook) serialTime(days float64) (time.Time, bool) {
	const falseLeapDay, daysTo1904, anyYear = 60, 1462, 4e6
	switch whole := math.Floor(days); {
	case whole == 0, math.Abs(days) > anyYear, whole == falseLeapDay && !b.from1904:
		return time.Time{}, false
	case b.from1904:
		days += daysTo1904
	case whole < falseLeapDay && (whole > 0 || b.likeXlsxWriter):
		days++
	}
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	at := time.UnixMilli(epoch.UnixMilli() + int64(math.Round(days*millisecondsPerDay))).UTC()
	return at, at.Year() >= 1 && at.Year() <= 9999
}

// isoDateCell leaves as text a time that has a zone, and what is no date.
func isoDateCell(text string, format numberFormat) Cell {
	for _, layout := range []string{"2006-01-02T15:04:05", time.DateOnly} {
		if at, err := time.Parse(layout, text); err == nil {
			return format.dateCell(at)
		}
	}
	return textCell(text)
}

// dateCell gives no day where the sheet shows none: that is how it holds a month or a year.
func (f numberFormat) dateCell(at time.Time) Cell {
	switch {
	case f.shows == showsYear:
		return textCell(at.Format("2006"))
	case f.shows == showsMonth:
		return textCell(at.Format("2006-01"))
	case at.Truncate(24 * time.Hour).Equal(at):
		return textCell(at.Format(time.DateOnly))
	}
	return wallClockCell(at)
}

// clockCell is a time of day or a duration, as a text that passes for neither a number nor a date.
func clockCell(span time.Duration) Cell {
	sign := ""
	if span < 0 {
		sign, span = "-", span.Abs()
	}
	return textCell(fmt.Sprintf("%s%02d:%s", sign, span/time.Hour, time.Time{}.Add(span).Format("04:05.999999999")))
}
