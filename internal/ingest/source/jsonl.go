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

// jsonLines reads one object a line. Its columns are all the names seen so far.
type jsonLines struct {
	names   []string
	columns map[string]int
	cells   []Cell
}

func readJSONLines(text *lines, origin string, visit Visitor) error {
	j := jsonLines{columns: map[string]int{}}
	var header *Header
	for line, more := text.peek(0); more; line, more = text.peek(0) {
		row := Row{Line: text.number}
		text.skip(1)
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		if header == nil && (line[0] == '[' || line == "{") {
			return failure(origin, domain.Invalid("this is one JSON document, not JSON Lines: write one object on each line, as jq -c '.[]' does"))
		}
		if header == nil && strings.ContainsRune(line, 0) {
			return failure(origin, domain.Invalid("the file is not UTF-8 text: %s", encodingHint))
		}
		row.Cells, row.Fault = j.row(line)
		if header == nil || len(j.names) > len(header.Names) {
			header = &Header{Origin: origin, Names: slices.Clip(j.names), Growing: true}
			if err := visit.header(header); err != nil {
				return err
			}
		}
		row.Header = header
		if err := visit.Row(row); err != nil {
			return err
		}
	}
	return text.err(origin)
}

func (j *jsonLines) row(line string) ([]Cell, error) {
	if line[0] != '{' || !json.Valid([]byte(line)) {
		return nil, errNotAnObject
	}
	j.cells = make([]Cell, len(j.names))
	j.addMembers("", gjson.Parse(line), 1)
	return j.cells, nil
}

func (j *jsonLines) addMembers(prefix string, object gjson.Result, depth int) {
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
func (j *jsonLines) column(name string) int {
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
