package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"interlock/domain"
	"interlock/internal/layout"
)

// parquetBatch is small, as each row may hold a story.
const parquetBatch = 64

// leaf is a column of values in a Parquet file.
type leaf struct {
	name string
	// kind is Text, List or Nested.
	kind    Kind
	convert func(parquet.Value) Cell
}

func readParquet(input io.ReaderAt, part part, visit Visitor) error {
	file, err := parquet.OpenFile(input, part.size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return failure(part.origin, fmt.Errorf("cannot be read as Parquet: %w", err))
	}
	leaves := leavesOf(file.Root())
	header := &Header{Origin: part.origin, Names: domain.Map(leaves, func(l leaf) string { return l.name }), Exact: true}
	_, header.Verbatim = file.Lookup(layout.VerbatimKey)
	if err := visit.header(header); err != nil {
		return err
	}
	row := Row{Header: header}
	for _, group := range file.RowGroups() {
		err := eachParquetRow(group, part.origin, func(values parquet.Row) error {
			row.Line, row.Cells = row.Line+1, parquetCells(values, leaves)
			return visit.typedRow(row)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func eachParquetRow(group parquet.RowGroup, origin string, use func(parquet.Row) error) error {
	rows := group.Rows()
	defer rows.Close()
	batch := make([]parquet.Row, parquetBatch)
	for {
		count, err := rows.ReadRows(batch)
		for _, values := range batch[:count] {
			if err := use(values); err != nil {
				return err
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return failure(origin, err)
		}
	}
}

func parquetCells(values parquet.Row, leaves []leaf) []Cell {
	cells := make([]Cell, len(leaves))
	for _, value := range values {
		cell, leaf := &cells[value.Column()], leaves[value.Column()]
		switch {
		case value.IsNull():
			cell.Kind = cmp.Or(cell.Kind, Text)
		case leaf.kind == List:
			cell.Kind, cell.Items = List, append(cell.Items, leaf.convert(value).Text)
		case leaf.kind == Nested:
			cell.Kind = Nested
		default:
			*cell = leaf.convert(value)
		}
	}
	return cells
}

// leavesOf names a struct's fields as in address.city, and a list by its own name.
func leavesOf(parent *parquet.Column) []leaf {
	if !parent.Leaf() {
		var leaves []leaf
		for _, child := range parent.Columns() {
			leaves = append(leaves, leavesOf(child)...)
		}
		return leaves
	}
	path := parent.Path()
	kind := []Kind{Text, List, Nested}[min(parent.MaxRepetitionLevel(), 2)]
	if kind == List && !parent.Repeated() {
		// Between a list and its items stand two levels, which writers name as they like.
		if last := len(path) - 1; last >= 2 && (path[last-1] == "list" || path[last-1] == "bag") {
			path = path[:last-1]
		}
	} else if last := len(path) - 1; kind == List && last >= 1 && path[last] == "array" {
		path = path[:last]
	}
	return []leaf{{strings.Join(path, "."), kind, converterFor(parent.Type())}}
}

func converterFor(of parquet.Type) func(parquet.Value) Cell {
	if of.LogicalType() == nil {
		return plainCell
	}
	switch logical := of.LogicalType().Value.(type) {
	case *format.DateType:
		return func(days parquet.Value) Cell {
			return textCell(time.Unix(0, 0).UTC().AddDate(0, 0, int(days.Int32())).Format(time.DateOnly))
		}
	case *format.TimestampType:
		tick := logical.Unit.Value.Duration()
		perSecond := int64(time.Second / tick)
		return func(ticks parquet.Value) Cell {
			return timeCell(time.Unix(ticks.Int64()/perSecond, ticks.Int64()%perSecond*int64(tick)).UTC())
		}
	case *format.DecimalType:
		return decimalConverter(int(logical.Scale))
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
	return plainCell
}

func plainCell(value parquet.Value) Cell {
	switch value.Kind() {
	case parquet.Boolean:
		return textCell(strconv.FormatBool(value.Boolean()))
	case parquet.Int32:
		return numberCell(strconv.Itoa(int(value.Int32())))
	case parquet.Int64:
		return numberCell(strconv.FormatInt(value.Int64(), 10))
	case parquet.Float:
		return floatCell(float64(value.Float()), 32)
	case parquet.Double:
		return floatCell(value.Double(), 64)
	case parquet.Int96: // Spark's timestamp: nanoseconds of the day, then the Julian day
		const julianDayOfUnixEpoch = 2440588
		words := value.Int96()
		day := time.Unix(0, 0).UTC().AddDate(0, 0, int(words[2])-julianDayOfUnixEpoch)
		return timeCell(day.Add(time.Duration(words[1])<<32 | time.Duration(words[0])))
	}
	return textCell(string(value.ByteArray()))
}

func decimalConverter(scale int) func(parquet.Value) Cell {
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
