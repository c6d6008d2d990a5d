// Package source streams the rows of files, folders of part files and SQL queries.
package source

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
	"unicode"

	"interlock/domain"
)

// Limits on what is read.
const (
	MaxRowBytes = 8 << 20
	MaxColumns  = 2000
)

// Source is a table that can be read more than once.
type Source interface {
	// Name says which source is meant, in messages.
	Name() string
	// Size is its length in bytes, or 0 if that is not known.
	Size() int64
	// Read gives each header and row to the visitor, whose error ends the reading and is returned.
	Read(ctx context.Context, visit Visitor) error
}

// Visitor receives what a source reads.
type Visitor struct {
	// Wanted names the columns by which a header is told from the lines above it.
	Wanted []Wanted
	// Header is called before the first row, and again whenever the columns change.
	Header func(*Header) error
	Row    func(Row) error
	// Progress, if not nil, is told of each further number of bytes read.
	Progress func(bytes int64)
}

// Wanted is a column that the visitor looks for.
type Wanted struct {
	Name string
	// Multiline says that line breaks are to be expected in its cells.
	Multiline bool
	// Required says that no row can do without it.
	Required bool
}

// Header names the cells of the rows that follow it.
type Header struct {
	// Origin is the file or the query.
	Origin string
	Names  []string
	// Growing says that later rows may bring more columns, as in JSON Lines.
	Growing bool
	// Exact says that a program wrote the texts, and means any space around them.
	Exact bool
	// Verbatim says that an export wrote the texts, so that none is a marker for no value.
	Verbatim bool
}

// Row is one record.
type Row struct {
	Header *Header
	// Line is where the record starts, or its number in a source without lines, from 1.
	Line  int
	Cells []Cell
	// Fault says why the record is malformed. Its Cells are then a best guess.
	Fault error
}

// Cell returns the cell of a column; one that the row lacks is Absent.
func (r *Row) Cell(column int) Cell {
	if column < 0 || column >= len(r.Cells) {
		return Cell{}
	}
	return r.Cells[column]
}

// Bytes is about how much memory the row takes.
func (r *Row) Bytes() int {
	const cellBytes, itemBytes = 48, 16
	size := 0
	for _, cell := range r.Cells {
		size += cellBytes + len(cell.Text)
		for _, item := range cell.Items {
			size += itemBytes + len(item)
		}
	}
	return size
}

// Kind is what a source knows of a cell's type.
type Kind uint8

// The kinds of cell. Dates and booleans of typed sources are Text, in their standard spelling.
const (
	// Absent is a column that this row does not mention.
	Absent Kind = iota
	// Text is empty for a null.
	Text
	// Number has a Text that strconv.ParseFloat reads.
	Number
	// List has Items instead of Text.
	List
	// Nested is a structure that no column can take.
	Nested
	// Unreadable has a Text that says why there is no value. It rejects the row only if its column is read.
	Unreadable
)

// Cell is one value of a row.
type Cell struct {
	Kind Kind
	// Fraction marks a number that its sheet shows in per cent: 0.51 as 51%.
	Fraction bool
	Text     string
	Items    []string
}

func textCell(text string) Cell { return Cell{Kind: Text, Text: text} }

func numberCell(text string) Cell { return Cell{Kind: Number, Text: text} }

// floatCell takes NaN for null, as pandas does.
func floatCell(value float64, bits int) Cell {
	if math.IsNaN(value) {
		return textCell("")
	}
	return numberCell(strconv.FormatFloat(value, 'f', -1, bits))
}

// decimalCell drops the zeros that a column's scale adds, so that 7.00 is the key 7.
func decimalCell(text string) Cell {
	if strings.Contains(text, ".") {
		text = strings.TrimSuffix(strings.TrimRight(text, "0"), ".")
	}
	return numberCell(text)
}

func unreadableCell(format string, args ...any) Cell {
	return Cell{Kind: Unreadable, Text: fmt.Sprintf(format, args...)}
}

// timeCell is an instant. It keeps its offset, so that a date is the day in that zone.
func timeCell(at time.Time) Cell { return textCell(at.Format(time.RFC3339Nano)) }

// wallClockCell is a time that its source gives no zone, and a mapping may.
func wallClockCell(at time.Time) Cell { return textCell(at.Format("2006-01-02T15:04:05.999999999")) }

// NameKey is the form in which names of columns and tables are compared:
// "Former Products", "formerProducts" and "former_products" are one name.
func NameKey(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '_' || r == '-' || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, domain.Unaccented(name))
}

var errRowTooLong = domain.Errorf(domain.CodeLimitExceeded, "the row is longer than %d MB", MaxRowBytes>>20)

// header passes on a header that is within the limit.
func (v Visitor) header(header *Header) error {
	if len(header.Names) > MaxColumns {
		return domain.Errorf(domain.CodeLimitExceeded, "%s: there are more than %d columns", header.Origin, MaxColumns)
	}
	return v.Header(header)
}

// typedRow passes on a row of a source that has no lines whose length could be limited.
func (v Visitor) typedRow(row Row) error {
	if row.Bytes() > MaxRowBytes {
		row.Cells, row.Fault = nil, errRowTooLong
	}
	return v.Row(row)
}

// score counts the wanted columns among the names.
func (v Visitor) score(names []string) int {
	keys := map[string]bool{}
	for _, name := range names[:min(len(names), MaxColumns)] {
		keys[NameKey(domain.Excerpt(name))] = true
	}
	found := 0
	for _, wanted := range v.Wanted {
		if keys[NameKey(domain.Excerpt(wanted.Name))] {
			found++
		}
	}
	return found
}

// failure puts the place before an error, unless that is nil.
func failure(origin string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", origin, err)
}
