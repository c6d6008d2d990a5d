package mapping

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"interlock/internal/ingest/parse"
	"interlock/internal/ingest/source"
	"interlock/internal/layout"
)

func (c *column) readList(row *source.Row, value *Value) error {
	for i := range max(1, len(c.Columns)) {
		cell := c.cell(row, i)
		items, err := c.items(cell)
		if err != nil {
			return err
		}
		value.Set = value.Set || cell.Kind != source.Absent
		for _, item := range items {
			switch item = strings.TrimSpace(item); {
			case !utf8.ValidString(item):
				return errNotUTF8
			case item == "", slices.Contains(c.Nulls, item):
			case !cell.literal && c.isMarker(item):
			default:
				value.Items = append(value.Items, c.Prefix+item)
				c.variety.add(item)
			}
		}
	}
	return nil
}

func (c *column) items(cell cell) ([]string, error) {
	switch {
	case cell.Kind == source.Unreadable:
		return nil, cell.fault()
	case cell.Kind == source.Nested:
		return nil, parse.ErrNotTexts
	case cell.Kind == source.List:
		return cell.Items, nil
	case !cell.literal:
		if items, isList, err := parse.List(cell.Text); isList {
			return items, err
		}
	}
	return layout.SplitList(cell.Text, c.listSeparator()), nil
}

func (c *column) listSeparator() string { return cmp.Or(c.ListSeparator, layout.ListSeparator) }
