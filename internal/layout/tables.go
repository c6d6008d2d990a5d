// Package layout declares the tables that import reads and export writes, and
// how values are spelled in their text cells.
package layout

import (
	"slices"

	"interlock/domain"
)

// Type says what a column's cells hold. An empty cell is "no value" in every type.
type Type int

// The types.
const (
	// Key is a node's or a link's key, or another identifier.
	Key Type = iota
	// Text is one line, read without the space around it.
	Text
	// LongText is read exactly as it is, line breaks included.
	LongText
	// List is several texts; see JoinList.
	List
	// Country is an ISO 3166-1 code or an English name.
	Country
	// Integer is a whole number.
	Integer
	// Year is a whole number, which may be given as a date.
	Year
	// Amount is in US dollars; see FormatAmount.
	Amount
	// Date is a domain.PartialDate.
	Date
	// Time is an instant, written in RFC 3339.
	Time
	// Boolean is written as true or false.
	Boolean
)

// Column is one column of a table.
type Column struct {
	Name     string
	Type     Type
	Required bool
	// ImportOnly marks a shorthand for what another table holds. Export leaves it out.
	ImportOnly bool
}

// Table is one table of the layout. Its Name is also its file's, without the extension.
type Table struct {
	Name    string
	Columns []Column
}

// Index is the position of the column with this name, or -1.
func (t *Table) Index(name string) int {
	return slices.IndexFunc(t.Columns, func(column Column) bool { return column.Name == name })
}

// ColumnNames lists the names of the columns, in order.
func (t *Table) ColumnNames() []string {
	return domain.Map(t.Columns, func(column Column) string { return column.Name })
}

// The values of the verdict column of story_links. A link that is synced and
// also has an editor's verdict takes two rows.
const (
	Pinned  = "pinned"
	Blocked = "blocked"
	Synced  = "synced"
)

// The tables.
var (
	Suppressions = &Table{"suppressions", []Column{required("kind"), required("hash")}}

	Companies = entity("companies",
		optional("domain", Text), optional("country", Country), optional("city", Text),
		optional("description", LongText), optional("headcount", Integer), optional("revenue", Amount),
		optional("founded", Year), optional("industries", List), optional("products", List),
		optional("former_products", List), optional("hashtags", List), optional("technologies", List))

	People = entity("people",
		optional("email", Text), optional("phone", Text), optional("skills", List),
		Column{Name: "employer", Type: Key, ImportOnly: true})

	Ministers = entity("ministers", optional("portfolio", Text), optional("party", Text))

	Stories = &Table{"stories", []Column{
		required("key"), optional("title", Text), optional("body", LongText), optional("url", Text),
		optional("published", Time), optional("topics", List),
	}}

	Employments = &Table{"employments", []Column{
		required("person"), required("company"), optional("key", Key), optional("title", Text),
		optional("start", Date), optional("end", Date), optional("current", Boolean), optional("source", Text),
	}}

	Competitors = &Table{"competitors", []Column{required("company"), required("competitor")}}

	Investments = &Table{"investments", []Column{
		required("investor"), required("company"), optional("key", Key), optional("amount", Amount), optional("date", Date),
	}}

	Maids = &Table{"maids", []Column{required("person"), required("maid")}}

	StoryLinks = &Table{"story_links", []Column{required("story"), required("entity"), optional("verdict", Text)}}
)

// Tables is in the order of loading: each comes after those that it refers to.
var Tables = []*Table{
	Suppressions, Companies, People, Ministers, Stories, Employments, Competitors, Investments, Maids, StoryLinks,
}

// Named returns the table with this name, or nil.
func Named(name string) *Table {
	if i := slices.IndexFunc(Tables, func(table *Table) bool { return table.Name == name }); i >= 0 {
		return Tables[i]
	}
	return nil
}

// TableNames lists the names of the tables, in order.
func TableNames() []string {
	return domain.Map(Tables, func(table *Table) string { return table.Name })
}

// entity ends in the column placeholder, which is true where a missing name is meant.
func entity(name string, own ...Column) *Table {
	naming := []Column{required("key"), optional("name", Text), optional("aliases", List)}
	return &Table{name, slices.Concat(naming, own, []Column{optional("placeholder", Boolean)})}
}

func required(name string) Column { return Column{Name: name, Type: Key, Required: true} }

func optional(name string, of Type) Column { return Column{Name: name, Type: of} }
