package source

import (
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"

	"interlock/domain"
)

// columnCursor reads one column of a row group. The library's reader
// of rows would gather a list of any length before it could be refused.
type columnCursor struct {
	parquetColumn
	pages  parquet.Pages
	page   parquet.Page
	values parquet.ValueReader
	// ahead is the part of the buffer that is yet to be read. Its bytes are the page's.
	ahead  []parquet.Value
	buffer [128]parquet.Value
}

// nextParquetRow gives a row's cells, or the fault that it is too long.
func nextParquetRow(cursors []columnCursor) (cells []Cell, fault, err error) {
	defer recoverDamage(&err)
	cells = make([]Cell, len(cursors))
	room := MaxRowBytes
	for i := range cursors {
		if cells[i], err = cursors[i].cell(&room); err != nil {
			return nil, nil, fmt.Errorf("the column %s: %w", domain.Excerpt(cursors[i].name), err)
		}
	}
	if room < 0 {
		return nil, errRowTooLong, nil
	}
	return cells, nil, nil
}

// cell reads the values of the next row, and passes over those for which there is no room.
func (c *columnCursor) cell(room *int) (Cell, error) {
	const valueBytes = 16
	cell := textCell("")
	for first := true; first || c.repeats; first = false {
		if err := c.fill(); errors.Is(err, io.EOF) && first {
			return cell, io.ErrUnexpectedEOF
		} else if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return cell, err
		}
		value := c.ahead[0]
		if !first && value.RepetitionLevel() == 0 {
			break
		}
		c.ahead = c.ahead[1:]
		if value.Kind() == parquet.ByteArray || value.Kind() == parquet.FixedLenByteArray {
			*room -= len(value.ByteArray())
		}
		if *room -= valueBytes; *room >= 0 && value.DefinitionLevel() >= c.definedAt {
			cell = c.with(cell, c.convert(value))
		}
	}
	return cell, nil
}

// with adds a value to the cell of its row.
func (c *columnCursor) with(cell, value Cell) Cell {
	switch {
	case !c.repeats, value.Kind == Unreadable:
		return value
	case cell.Kind == Nested, cell.Kind == Unreadable:
		return cell
	case value.Kind == List, value.Kind == Nested:
		return Cell{Kind: Nested}
	}
	return Cell{Kind: List, Items: append(cell.Items, value.Text)}
}

// fill puts at least one value ahead, or fails with io.EOF.
func (c *columnCursor) fill() (err error) {
	for len(c.ahead) == 0 {
		if c.page == nil {
			if c.page, err = c.pages.ReadPage(); err != nil {
				return err
			}
			c.values = c.page.Values()
		}
		count, err := c.values.ReadValues(c.buffer[:])
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if c.ahead = c.buffer[:count]; count == 0 {
			parquet.Release(c.page)
			c.page = nil
		}
	}
	return nil
}

func (c *columnCursor) close() {
	parquet.Release(c.page)
	c.pages.Close()
}
