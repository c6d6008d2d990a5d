package source

import (
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
)

var mysqlBytes = sqlBytes("HEX(column)")

func mysqlType(name string) sqlType {
	switch strings.TrimPrefix(name, "UNSIGNED ") {
	case "TINYINT", "SMALLINT", "MEDIUMINT", "INT", "BIGINT":
		return numberCell
	case "DECIMAL":
		return decimalCell
	case "FLOAT", "DOUBLE":
		return sqlFloat
	case "BIT":
		return mysqlBits
	case "YEAR":
		return mysqlYear
	case "DATE":
		return mysqlZeros(textCell)
	case "DATETIME":
		return mysqlZeros(sqlTime(time.DateTime, wallClockCell))
	case "TIMESTAMP":
		return mysqlZeros(sqlTime(time.DateTime, timeCell))
	case "SET":
		return mysqlSet
	case "JSON":
		return sqlJSON
	case "BINARY":
		return mysqlFixedBytes
	case "VARBINARY", "TINYBLOB", "BLOB", "MEDIUMBLOB", "LONGBLOB":
		return mysqlBytes
	case "GEOMETRY":
		return sqlCompound("a geometry", "ST_AsText(column)")
	case "VECTOR":
		return sqlCompound("a vector", "HEX(column)")
	}
	return textCell
}

// mysqlBits reads a number's bytes. A BIT that has been through a function or a subquery may come as
// digits instead, under the same type, so a flag's digit is taken only for a flag, and others for nothing.
func mysqlBits(raw string) Cell {
	switch {
	case raw == "0", raw == "1":
		return textCell(strconv.FormatBool(raw == "1"))
	case strings.Trim(raw, "0123456789") == "":
		return unreadableCell("the bits could be two numbers: select column + 0")
	}
	return numberCell(new(big.Int).SetBytes([]byte(raw)).String())
}

func mysqlYear(text string) Cell {
	if text == "0" {
		return textCell("")
	}
	return numberCell(text)
}

// mysqlZeros reads the dates whose unknown parts are zero: 2019-04-00 is a month, and 0000-00-00 is no date.
func mysqlZeros(whole sqlType) sqlType {
	return func(text string) Cell {
		day, _, _ := strings.Cut(text, " ")
		switch known, _, partial := strings.Cut(day, "-00"); {
		case strings.HasPrefix(day, "0000"):
			return textCell("")
		case partial:
			return textCell(known)
		}
		return whole(text)
	}
}

// mysqlSet needs no unquoting, as a member cannot hold a comma.
func mysqlSet(text string) Cell {
	return Cell{Kind: List, Items: strings.FieldsFunc(text, func(r rune) bool { return r == ',' })}
}

// mysqlFixedBytes reads BINARY(n), which pads a text with zeros, and is how MySQL keeps a UUID.
func mysqlFixedBytes(raw string) Cell {
	text := strings.TrimRight(raw, "\x00")
	if id, err := uuid.FromBytes([]byte(raw)); err == nil && !spellsText(text) {
		return textCell(id.String())
	}
	return mysqlBytes(text)
}
