package source

import (
	"context"
	"encoding/hex"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"interlock/domain"
)

// postgresTypes go by the function that spells a type, which all arrays, all ranges and all records share.
// Any other type, such as an enum, citext, uuid, money or interval, is its text.
var postgresTypes = map[string]sqlType{
	"boolout":         func(text string) Cell { return textCell(strconv.FormatBool(text == "t")) },
	"int2out":         numberCell,
	"int4out":         numberCell,
	"int8out":         numberCell,
	"float4out":       sqlFloat,
	"float8out":       sqlFloat,
	"numeric_out":     postgresNumeric,
	"date_out":        postgresAD(textCell),
	"timestamp_out":   postgresAD(sqlTime(time.DateTime, wallClockCell)),
	"timestamptz_out": postgresAD(sqlTime(time.DateTime+"-07", timeCell)),
	"json_out":        sqlJSON,
	"jsonb_out":       sqlJSON,
	"byteaout":        postgresBytes,
	"range_out":       sqlCompound("a range", "lower(column) and upper(column)"),
	"multirange_out":  sqlCompound("a multirange", "unnest(column)"),
	"record_out":      sqlCompound("a record", "(column).field"),
	"hstore_out":      sqlCompound("an hstore", "column -> 'key' or akeys(column)"),
}

// postgresCatalog looks types up, since those of extensions and users have other numbers in each database.
type postgresCatalog struct {
	conn  *pgx.Conn
	known map[uint32]sqlType
}

func (c postgresCatalog) typeOf(ctx context.Context, oid uint32) (sqlType, error) {
	if known := c.known[oid]; known != nil {
		return known, nil
	}
	var output string
	var base, element uint32
	err := c.conn.QueryRow(ctx, `SELECT proname, typbasetype, typelem FROM pg_catalog.pg_type t
		JOIN pg_catalog.pg_proc p ON p.oid = typoutput WHERE t.oid = $1`, oid).Scan(&output, &base, &element)
	if err != nil {
		return nil, err
	}
	found := postgresTypes[output]
	switch {
	case base != 0: // a domain
		found, err = c.typeOf(ctx, base)
	case output == "array_out":
		found, err = c.typeOf(ctx, element)
		found = postgresArray(c.conn.TypeMap(), found)
	case found == nil:
		found = textCell
	}
	c.known[oid] = found
	return found, err
}

func postgresArray(codecs *pgtype.Map, element sqlType) sqlType {
	return func(text string) Cell {
		var array pgtype.Array[pgtype.Text]
		if err := codecs.Scan(pgtype.TextArrayOID, pgtype.TextFormatCode, []byte(text), &array); err != nil || len(array.Dims) > 1 {
			return Cell{Kind: Nested, Text: text}
		}
		return sqlList(domain.Map(array.Elements, func(item pgtype.Text) Cell {
			if !item.Valid {
				return textCell("")
			}
			return element(item.String)
		}))
	}
}

func postgresNumeric(text string) Cell {
	if text == "NaN" || strings.HasSuffix(text, "Infinity") {
		return sqlFloat(text)
	}
	return decimalCell(text)
}

func postgresAD(read sqlType) sqlType {
	return func(text string) Cell {
		if strings.HasSuffix(text, " BC") {
			return unreadableCell("the date is before the year 1")
		}
		return read(text)
	}
}

func postgresBytes(text string) Cell {
	raw, _ := hex.DecodeString(strings.TrimPrefix(text, `\x`)) // postgresBegin asks for this spelling
	return sqlBytes("encode(column, 'hex')")(string(raw))
}
