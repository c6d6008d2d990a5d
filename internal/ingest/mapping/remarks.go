package mapping

import (
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"interlock/internal/ingest/source"
)

// remark is something that was made of a column's cells, which the user may not expect.
type remark struct {
	text string
	// The first row that it holds for, and how many more there are.
	origin     string
	line, more int
}

// remarks are one column's. Those for the row in hand wait until it is known to be read for the last time.
type remarks struct {
	pending []string
	made    []remark
}

func (r *remarks) note(text string) {
	if !slices.Contains(r.pending, text) {
		r.pending = append(r.pending, text)
	}
}

func (r *remarks) keep(row *source.Row) {
	for _, text := range r.pending {
		if i := slices.IndexFunc(r.made, func(made remark) bool { return made.text == text }); i >= 0 {
			r.made[i].more++
		} else {
			r.made = append(r.made, remark{text: text, origin: row.Header.Origin, line: row.Line})
		}
	}
}

func (c *column) warnings(origin string) []string {
	var warnings []string
	for _, made := range c.made {
		place := fmt.Sprintf("%s:%d", made.origin, made.line)
		if made.more > 0 {
			place += " and " + english.Plural(made.more, "later row", "")
		}
		warnings = append(warnings, fmt.Sprintf("%s: %s: %s", place, c.Name, made.text))
	}
	if c.Name != "aliases" && c.Name != "identifiers" && c.variety.nearlyAllUnique() {
		warnings = append(warnings, fmt.Sprintf("%s: nearly every value of %s is unique, so it links almost nothing: is it the right column, and is its separator %q (--list-separator)?",
			origin, c.Name, c.listSeparator()))
	}
	return warnings
}
