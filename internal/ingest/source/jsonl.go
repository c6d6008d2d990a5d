package source

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"interlock/domain"
)

// maxJSONDepth is how deep objects are opened into columns with names such as address.city.
const maxJSONDepth = 4

var errNotAnObject = domain.Invalid("the line is not a JSON object")

// objects makes rows of JSON objects. Its columns are all the names seen so far.
type objects struct {
	origin  string
	visit   Visitor
	header  *Header
	names   []string
	columns map[string]int
	cells   []Cell
}

func newObjects(origin string, visit Visitor) *objects {
	return &objects{origin: origin, visit: visit, columns: map[string]int{}}
}

func readJSONLines(text *lines, origin string, visit Visitor) error {
	rows := newObjects(origin, visit)
	for line, more := text.peek(0); more; line, more = text.peek(0) {
		number := text.number
		text.skip(1)
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		var fault error
		if rows.begin(); isObject(line) {
			rows.addMembers("", gjson.Parse(line), 1)
		} else {
			fault = errNotAnObject
		}
		if err := rows.end(number, fault); err != nil {
			return err
		}
	}
	return text.err(origin)
}

func isObject(text string) bool { return strings.HasPrefix(text, "{") && json.Valid([]byte(text)) }

func (j *objects) begin() { j.cells = make([]Cell, len(j.names)) }

// end passes on the row that was begun.
func (j *objects) end(line int, fault error) error {
	if j.header == nil || len(j.names) > len(j.header.Names) {
		j.header = &Header{Origin: j.origin, Names: slices.Clip(j.names), Growing: true}
		if err := j.visit.header(j.header); err != nil {
			return err
		}
	}
	return j.visit.Row(Row{Header: j.header, Line: line, Cells: j.cells, Fault: fault})
}

func (j *objects) addMembers(prefix string, object gjson.Result, depth int) {
	object.ForEach(func(key, value gjson.Result) bool {
		name := prefix + key.Str
		if value.IsObject() && depth < maxJSONDepth {
			j.addMembers(name+".", value, depth+1)
		} else {
			column := j.column(name)
			j.cells[column] = jsonCell(value)
		}
		return len(j.names) <= MaxColumns
	})
}

// column finds or adds the column for a name. Names that differ only in spelling share one.
func (j *objects) column(name string) int {
	column, known := j.columns[name]
	if known {
		return column
	}
	key := NameKey(name)
	if column, known = j.columns[key]; !known {
		column = len(j.names)
		j.names, j.cells = append(j.names, strings.Clone(name)), append(j.cells, Cell{})
		j.columns[strings.Clone(key)], j.columns[j.names[column]] = column, column
	}
	return column
}

func jsonCell(value gjson.Result) Cell {
	switch {
	case value.Type == gjson.Number:
		return numberCell(value.Raw)
	case value.Type != gjson.JSON:
		return textCell(value.String())
	}
	list, flat := Cell{Kind: List}, value.IsArray()
	value.ForEach(func(_, item gjson.Result) bool {
		if flat = flat && item.Type != gjson.JSON; flat {
			list.Items = append(list.Items, jsonCell(item).Text)
		}
		return flat
	})
	if !flat {
		return Cell{Kind: Nested, Text: value.Raw}
	}
	return list
}
