package mapping

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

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
	// nullLike is the first text seen that looks like a marker for no value.
	nullLike string
	variety  variety
}

func newColumn(table *layout.Table, index int, rule *Rule, skipEmpty bool) *column {
	of := table.Columns[index]
	return &column{
		Column: of, Rule: rule, index: index, skipEmpty: skipEmpty,
		dates:   parse.Dates{Format: rule.DateFormat},
		numbers: parse.Numbers{Decimal: rule.Decimal, Whole: of.Type == kinds.Integer, Scale: rule.Scale},
	}
}

// cell is the rule's constant or its nth cell, trimmed, with nulls emptied and values replaced.
func (c *column) cell(row *source.Row, nth int) source.Cell {
	if c.Columns == nil {
		return source.Cell{Kind: source.Text, Text: c.Value}
	}
	cell := row.Cell(c.places[nth])
	if cell.Kind != source.Text && cell.Kind != source.Number {
		return cell
	}
	trimmed := strings.TrimSpace(cell.Text)
	if replacement, replaced := c.Values[trimmed]; replaced {
		return source.Cell{Kind: source.Text, Text: replacement}
	}
	if slices.Contains(c.Nulls, trimmed) {
		return source.Cell{Kind: source.Text}
	}
	if c.Type != kinds.LongText && (!row.Header.Exact || !c.textual()) {
		cell.Text = layout.Trim(cell.Text)
	}
	if c.nullLike == "" && (trimmed == `\N` || trimmed == "NULL") && c.textual() {
		c.nullLike = strings.Clone(trimmed)
	}
	return cell
}

func (c *column) textual() bool {
	return c.Type == kinds.Key || c.Type == kinds.Text || c.Type == kinds.LongText || c.Type == kinds.List
}

func (c *column) warnings(origin string) []string {
	var warnings []string
	if c.nullLike != "" {
		warnings = append(warnings, fmt.Sprintf("%s: %s in the column %s was read as text: if it means no value, give --null '%[2]s' (nulls in a mapping)", origin, c.nullLike, c.Name))
	}
	if c.Name != "aliases" && c.Name != "identifiers" && c.variety.nearlyAllUnique() {
		warnings = append(warnings, fmt.Sprintf("%s: nearly every value of %s is unique, so it links almost nothing: is it the right column, and is its separator %q (--list-separator)?",
			origin, c.Name, c.listSeparator()))
	}
	return warnings
}

var (
	errNested  = domain.Invalid("a list or an object is here, where one value belongs")
	errNotUTF8 = domain.Invalid("the text is not UTF-8")
)

func (c *column) read(row *source.Row, value *Value) error {
	*value = Value{}
	if c.Type == kinds.List {
		return c.readList(row, value)
	}
	cell := c.cell(row, 0)
	if len(c.Columns) > 1 {
		cell = c.joined(row)
	}
	switch value.Set = cell.Kind != source.Absent; {
	case cell.Kind == source.Unreadable:
		return domain.Invalid("%s", cell.Text)
	case cell.Kind == source.List, cell.Kind == source.Nested:
		return errNested
	case cell.Text == "":
		return nil
	case !utf8.ValidString(cell.Text):
		return errNotUTF8
	case c.textual():
		value.Text = c.Prefix + cell.Text
		return nil
	}
	err := c.convert(cell, value)
	if err != nil && parse.IsNull(cell.Text) {
		*value, err = Value{Set: true}, nil
	}
	return err
}

func (c *column) convert(cell source.Cell, value *Value) (err error) {
	switch c.Type {
	case kinds.Country:
		value.Text, err = domain.ParseCountry(cell.Text)
	case kinds.Date:
		var date domain.PartialDate
		date, err = c.dates.Date(cell.Text)
		value.Text = string(date)
	case kinds.Time:
		value.Time, err = pointer(c.dates.Time(cell.Text))
	case kinds.Year:
		value.Integer, err = pointer(c.dates.Year(cell.Text))
	case kinds.Boolean:
		value.Boolean, err = pointer(parse.Boolean(cell.Text))
	case kinds.Percentage:
		value.Amount, err = pointer(c.percentage(cell))
	case kinds.Amount:
		value.Amount, err = pointer(c.number(cell))
	case kinds.Integer:
		var whole float64
		whole, err = c.number(cell)
		value.Integer = new(int(whole))
	}
	return err
}

func pointer[T any](value T, err error) (*T, error) { return &value, err }

func (c *column) number(cell source.Cell) (float64, error) {
	if cell.Kind == source.Number {
		if exact, err := strconv.ParseFloat(cell.Text, 64); err == nil {
			return c.numbers.Scaled(exact)
		}
	}
	return c.numbers.Parse(cell.Text)
}

func (c *column) percentage(cell source.Cell) (float64, error) {
	if cell.Fraction {
		return parse.Numbers{Scale: 100}.Percentage(cell.Text)
	}
	return c.numbers.Percentage(cell.Text)
}

// joined makes one cell of several. A key's parts are joined as a list is, so that no two keys clash.
func (c *column) joined(row *source.Row) source.Cell {
	var whole source.Cell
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

func (c *column) readList(row *source.Row, value *Value) error {
	for i := range max(1, len(c.Columns)) {
		cell := c.cell(row, i)
		if cell.Kind == source.Unreadable {
			return domain.Invalid("%s", cell.Text)
		} else if cell.Kind == source.Nested {
			return domain.Invalid("a list of texts belongs here")
		}
		if cell.Kind != source.List {
			cell.Items = layout.SplitList(cell.Text, c.listSeparator())
		}
		value.Set = value.Set || cell.Kind != source.Absent
		for _, item := range cell.Items {
			if item = strings.TrimSpace(item); !utf8.ValidString(item) {
				return errNotUTF8
			} else if item != "" && !slices.Contains(c.Nulls, item) {
				value.Items = append(value.Items, c.Prefix+item)
				c.variety.add(item)
			}
		}
	}
	return nil
}

func (c *column) listSeparator() string { return cmp.Or(c.ListSeparator, layout.ListSeparator) }

func isEmpty(text string) bool { return text == "" }
