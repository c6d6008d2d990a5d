package mapping

import (
	"slices"
	"strings"

	"interlock/domain/kinds"
	"interlock/internal/ingest/parse"
	"interlock/internal/ingest/source"
	"interlock/internal/layout"
)

// isMarker reports whether a cell's text stands for no value. A doubtful one, such as NA, does not where it could name something.
func (c *column) isMarker(text string) bool {
	marker := layout.MarkerOf(text)
	switch {
	case !c.Textual():
		return marker != layout.NoMarker && (c.Type != kinds.Country || !strings.EqualFold(text, "NA")) || c.dated() && parse.IsNoDate(text)
	case marker == layout.NoMarker:
		return false
	case marker == layout.Doubtful && c.names() && !c.shared[text]:
		c.note(text + " was read as text: if it means no value, give --null '" + text + "' (nulls in a mapping)")
		c.doubted = c.isOwnKey()
		return false
	case text != `\N`: // which is nothing else to anyone
		c.note(text + " was read as no value: if it is meant, write '" + text + "' (values in a mapping)")
	}
	return true
}

func (c *column) names() bool { return c.Type == kinds.Key || c.Name == "name" }

func (c *column) isOwnKey() bool { return c.Name == "key" && len(c.Columns) == 1 }

// bearers learns which doubtful markers are the key of rows about different things, and so are no key.
type bearers struct {
	first  map[string]string
	shared map[string]bool
}

func (b *bearers) add(row *source.Row, columns []*column) {
	at := slices.IndexFunc(columns, (*column).isOwnKey)
	if at < 0 || row.Fault != nil {
		return
	}
	key := columns[at].cell(row, 0).Text
	if layout.MarkerOf(key) != layout.Doubtful {
		return
	}
	var about []string
	for _, column := range columns {
		if column.names() || column.Name == "title" || column.Name == "start" || column.Name == "date" {
			for nth := range column.Columns {
				about = append(about, column.cell(row, nth).Text)
			}
		}
	}
	if first, seen := b.first[key]; !seen {
		b.first[strings.Clone(key)] = strings.Clone(layout.JoinList(about))
	} else if first != layout.JoinList(about) {
		b.shared[strings.Clone(key)] = true
	}
}
