package source

import (
	"cmp"
	"encoding/binary"
	"encoding/json"
	"math"
	"math/big"
	"strconv"

	"github.com/google/uuid"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/format"
	"github.com/tidwall/gjson"
	"github.com/x448/float16"

	"interlock/domain"
)

// parquetConverter reads a value that is not null.
type parquetConverter func(parquet.Value) Cell

// refusing is for a type whose stored numbers or bytes would mean something else if they were read as they are.
func refusing(what string) parquetConverter {
	cell := unreadableCell("the Parquet value is %s, which cannot be read: write the column as text, numbers, dates or a list of texts", what)
	return func(parquet.Value) Cell { return cell }
}

func converterFor(leaf *parquet.Column, element *format.SchemaElement, note typeNote) parquetConverter {
	logical := cmp.Or(element.LogicalType.Value, logicalTypeOf(leaf))
	_, isText := logical.(*format.StringType)
	switch {
	case note.period != "":
		return periodConverter(note.period)
	case note.json:
		return jsonValueCell
	case note.refused != "" && !isText:
		return refusing(note.refused)
	case element.ConvertedType.Valid && element.ConvertedType.V == deprecated.Interval:
		return refusing("an interval")
	case element.Type.V == format.Int96:
		return int96Converter(note)
	}
	switch logical := logical.(type) {
	case *format.DateType:
		return dayCell
	case *format.TimestampType:
		note.tick, note.wallClock = logical.Unit.Value.Duration(), !logical.IsAdjustedToUTC
		return timestampConverter(note)
	case *format.TimeType:
		return clockConverter(logical.Unit.Value.Duration())
	case *format.DecimalType:
		return decimalConverter(int(logical.Scale))
	case *format.Float16Type:
		return float16Cell
	case *format.JsonType:
		return jsonValueCell
	case *format.BsonType:
		return refusing("BSON")
	case *format.GeometryType, *format.GeographyType:
		return refusing("a geometry")
	case *format.UUIDType:
		return func(raw parquet.Value) Cell {
			id, _ := uuid.FromBytes(raw.ByteArray()) // the type fixes the length
			return textCell(id.String())
		}
	case *format.IntType:
		if !logical.IsSigned {
			return func(value parquet.Value) Cell {
				return numberCell(strconv.FormatUint(value.Uint64()&(1<<logical.BitWidth-1), 10))
			}
		}
	}
	if note.plain != nil && (element.Type.V == format.Int32 || element.Type.V == format.Int64) {
		return note.plain
	}
	return plainCell
}

func plainCell(value parquet.Value) Cell {
	switch value.Kind() {
	case parquet.Boolean:
		return textCell(strconv.FormatBool(value.Boolean()))
	case parquet.Int32, parquet.Int64:
		return numberCell(strconv.FormatInt(integerOf(value), 10))
	case parquet.Float:
		return floatCell(float64(value.Float()), 32)
	case parquet.Double:
		return floatCell(value.Double(), 64)
	}
	return textCell(string(value.ByteArray()))
}

func integerOf(value parquet.Value) int64 {
	if value.Kind() == parquet.Int32 {
		return int64(value.Int32())
	}
	return value.Int64()
}

func jsonValueCell(value parquet.Value) Cell {
	text := string(value.ByteArray())
	if !json.Valid(value.ByteArray()) {
		return unreadableCell("%q is not JSON, though its column is", domain.Excerpt(text))
	}
	return jsonCell(gjson.Parse(text))
}

// float16Cell gives the fewest digits that stand for the value, so that 0.1 is not 0.099975586.
func float16Cell(raw parquet.Value) Cell {
	half := float16.Frombits(binary.LittleEndian.Uint16(raw.ByteArray()))
	exact := float64(half.Float32())
	for digits := 1; half.IsFinite() && exact != math.Trunc(exact); digits++ {
		short, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'g', digits, 64), 64)
		if float16.Fromfloat32(float32(short)) == half {
			return floatCell(short, 64)
		}
	}
	return floatCell(exact, 64)
}

func decimalConverter(scale int) parquetConverter {
	const maxScale = 76 // that of the widest decimals
	scale = min(scale, maxScale)
	divisor := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil)
	return func(value parquet.Value) Cell {
		unscaled := new(big.Int)
		switch value.Kind() {
		case parquet.Int32:
			unscaled.SetInt64(int64(value.Int32()))
		case parquet.Int64:
			unscaled.SetInt64(value.Int64())
		default: // big-endian two's complement
			raw := value.ByteArray()
			if unscaled.SetBytes(raw); len(raw) > 0 && raw[0] >= 0x80 {
				unscaled.Sub(unscaled, new(big.Int).Lsh(big.NewInt(1), uint(8*len(raw))))
			}
		}
		return decimalCell(new(big.Rat).SetFrac(unscaled, divisor).FloatString(scale))
	}
}
