package mapping

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/ingest/parse"
	"interlock/internal/ingest/source"
	"interlock/internal/layout"
)

// Value is one cell, read as its column's type. Only the field for that type is used.
type Value struct {
	// Set is false for a column that the row does not mention.
	Set bool
	// Text holds keys, texts, countries and dates.
	Text    string
	Items   []string
	Integer *int
	Amount  *float64
	Time    *time.Time
	Boolean *bool
}

// Any is the value, whatever its type; nil if there is none.
func (v *Value) Any() any {
	switch {
	case v.Text != "":
		return v.Text
	case v.Items != nil:
		return v.Items
	case v.Integer != nil:
		return *v.Integer
	case v.Amount != nil:
		return *v.Amount
	case v.Time != nil:
		return v.Time
	case v.Boolean != nil:
		return *v.Boolean
	}
	return nil
}

// Empty reports whether there is no value.
func (v *Value) Empty() bool { return v.Text == "" && v.Any() == nil }

// column reads the values of one of a table's columns.
type column struct {
	layout.Column
	*Rule
	index     int
	places    []int
	skipEmpty bool
	dates     parse.Dates
	numbers   parse.Numbers
	// shared are the doubtful markers that cannot be keys, and doubted says that the row in hand has another for its key.
	shared  map[string]bool
	doubted bool
	remarks
	variety variety
}

func newColumn(table *layout.Table, index int, rule *Rule, skipEmpty bool) *column {
	of := table.Columns[index]
	zone, _ := parse.Zone(rule.TimeZone) // the plan has checked it
	return &column{
		Column: of, Rule: rule, index: index, skipEmpty: skipEmpty,
		dates:   parse.Dates{Format: rule.DateFormat, Zone: zone},
		numbers: parse.Numbers{Decimal: rule.Decimal, Whole: of.Type == kinds.Integer, Scale: rule.Scale},
	}
}

func (c *column) dated() bool {
	return c.Type == kinds.Date || c.Type == kinds.Time || c.Type == kinds.Year
}

// cell is a source's cell as a column takes it.
type cell struct {
	source.Cell
	// literal says that its text is meant as it stands: it is no marker, and no list in brackets.
	literal bool
}

func literal(text string) cell { return cell{source.Cell{Kind: source.Text, Text: text}, true} }

func (c cell) fault() error { return domain.Invalid("%s", c.Text) }

// cell is the rule's constant or its nth cell, trimmed, with markers emptied and values replaced.
func (c *column) cell(row *source.Row, nth int) cell {
	if c.Columns == nil {
		return literal(c.Value)
	}
	found := cell{row.Cell(c.places[nth]), row.Header.Verbatim}
	if found.Kind == source.List && (c.Name == "email" || c.Name == "domain") {
		found.Cell = source.Cell{Kind: source.Text, Text: strings.Join(found.Items, " ")}
	}
	if found.Kind != source.Text && found.Kind != source.Number {
		return found
	}
	trimmed := strings.TrimSpace(found.Text)
	if replacement, replaced := c.Values[trimmed]; replaced {
		return literal(replacement)
	}
	switch marker := layout.MarkerOf(trimmed); {
	case slices.Contains(c.Nulls, trimmed):
		return literal("")
	case found.literal:
	case marker == layout.Failed:
		return cell{Cell: source.Cell{Kind: source.Unreadable, Text: "the cell holds a spreadsheet's error, " + trimmed}}
	case c.isMarker(trimmed):
		return literal("")
	}
	if row.Header.Exact && c.Textual() {
		return found
	}
	if c.Type != kinds.LongText {
		found.Text = trimmed
	}
	found.Text, found.literal = c.Literal(found.Text)
	return found
}

var (
	errNested  = domain.Invalid("a list or an object is here, where one value belongs")
	errNotUTF8 = domain.Invalid("the text is not UTF-8")
)

func (c *column) read(row *source.Row, value *Value) error {
	*value, c.pending, c.doubted = Value{}, c.pending[:0], false
	if c.Type == kinds.List {
		return c.readList(row, value)
	}
	cell := c.cell(row, 0)
	if len(c.Columns) > 1 {
		cell = c.joined(row)
	}
	switch value.Set = cell.Kind != source.Absent; {
	case cell.Kind == source.Unreadable:
		return cell.fault()
	case cell.Kind == source.List, cell.Kind == source.Nested:
		return errNested
	case cell.Text == "":
		return nil
	case !utf8.ValidString(cell.Text):
		return errNotUTF8
	case c.Hash:
		cell.Text = hashed(cell.Text)
	}
	return c.convert(cell.Cell, value)
}

// hashed makes a key of 32 digits from a text of any length. Stores hold such keys, so the rule cannot change.
func hashed(text string) string {
	sum := sha256.Sum256([]byte(norm.NFC.String(domain.CollapseSpace(text))))
	return hex.EncodeToString(sum[:sha256.Size/2])
}

// joined makes one cell of several. A key's parts are joined as a list is, so that no two keys clash.
func (c *column) joined(row *source.Row) cell {
	var whole cell
	parts := make([]string, len(c.Columns))
	for i := range parts {
		cell := c.cell(row, i)
		if cell.Kind == source.Unreadable {
			return cell
		}
		whole.Kind, parts[i] = max(whole.Kind, cell.Kind), cell.Text
	}
	switch filled := slices.DeleteFunc(slices.Clone(parts), isEmpty); {
	case c.Type == kinds.Key && len(filled) > 0:
		whole.Text = layout.JoinList(parts)
	case c.Type == kinds.LongText:
		whole.Text = strings.Join(filled, "\n\n")
	default:
		whole.Text = strings.Join(filled, " ")
	}
	return whole
}

func isEmpty(text string) bool { return text == "" }
