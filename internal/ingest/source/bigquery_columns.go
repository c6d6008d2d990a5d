package source

import (
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"time"

	"google.golang.org/api/bigquery/v2"

	"interlock/domain"
)

// bigQueryColumn is the way from a row through its records to a field that is no record.
type bigQueryColumn []bigQueryStep

type bigQueryStep struct {
	*bigquery.TableFieldSchema
	place int
}

// bigQueryColumns opens records as Parquet's reader does: address.city is a column, and a list if address is repeated.
func bigQueryColumns(fields []*bigquery.TableFieldSchema) (columns []bigQueryColumn) {
	for place, field := range fields {
		step := bigQueryColumn{{field, place}}
		if len(field.Fields) == 0 {
			columns = append(columns, step)
		}
		for _, inner := range bigQueryColumns(field.Fields) {
			columns = append(columns, slices.Concat(step, inner))
		}
	}
	return columns
}

func (c bigQueryColumn) name() string {
	return strings.Join(domain.Map(c, func(step bigQueryStep) string { return step.Name }), ".")
}

var bigQueryMisshapen = unreadableCell("BigQuery sent a value that does not fit the column's type")

func (c bigQueryColumn) cell(row *bigquery.TableRow) Cell {
	if place := c[0].place; row != nil && place < len(row.F) && row.F[place] != nil {
		return c.field(row.F[place].V)
	}
	return bigQueryMisshapen
}

// field reads the value of the first step. A list comes as [{"v": item}, ...].
func (c bigQueryColumn) field(value any) Cell {
	items, isList := value.([]any)
	if !isList {
		return c.item(value)
	}
	return sqlList(domain.Map(items, func(item any) Cell { return c.item(member(item, "v")) }))
}

// item reads one that is no list. A record comes as {"f": [{"v": field}, ...]}.
func (c bigQueryColumn) item(value any) Cell {
	text, isText := value.(string)
	fields, _ := member(value, "f").([]any)
	switch {
	case value == nil:
		return textCell("")
	case len(c) == 1 && isText:
		return bigQueryType(c[0].Type)(text)
	case len(c) > 1 && c[1].place < len(fields):
		return c[1:].field(member(fields[c[1].place], "v"))
	}
	return bigQueryMisshapen
}

func member(object any, name string) any {
	members, _ := object.(map[string]any)
	return members[name]
}

var (
	bigQueryDatetime = sqlTime("2006-01-02T15:04:05", wallClockCell)
	bigQueryRange    = sqlCompound("a range", "RANGE_START(column) and RANGE_END(column)")
)

// bigQueryType leaves STRING, BOOL, DATE, TIME, INTERVAL and GEOGRAPHY as their text.
func bigQueryType(name string) sqlType {
	switch name {
	case "INTEGER", "INT64":
		return numberCell
	case "FLOAT", "FLOAT64":
		return sqlFloat
	case "NUMERIC", "BIGNUMERIC":
		return decimalCell
	case "TIMESTAMP":
		return bigQueryTimestamp
	case "DATETIME":
		return bigQueryDatetime
	case "JSON":
		return sqlJSON
	case "BYTES":
		return bigQueryBytes
	case "RANGE":
		return bigQueryRange
	}
	return textCell
}

func bigQueryTimestamp(text string) Cell {
	microseconds, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return bigQueryMisshapen
	}
	return timeCell(time.UnixMicro(microseconds).UTC())
}

func bigQueryBytes(text string) Cell {
	raw, err := base64.StdEncoding.DecodeString(text)
	if err != nil {
		return bigQueryMisshapen
	}
	return sqlBytes("TO_HEX(column)")(string(raw))
}
