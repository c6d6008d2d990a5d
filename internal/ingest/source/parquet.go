package source

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"

	"interlock/domain"
	"interlock/internal/layout"
)

// parquetFile is an open Parquet file.
type parquetFile struct {
	*parquet.File
	input   io.ReaderAt
	columns []parquetColumn
	indexes []rangeIndex
}

func readParquet(input io.ReaderAt, part part, visit Visitor) error {
	if part.size == 0 { // as Hadoop leaves a part without rows; a pipe has no size either, and fails here
		if _, err := input.ReadAt(make([]byte, 1), 0); errors.Is(err, io.EOF) {
			return nil
		}
	}
	file, err := openParquet(input, part.size)
	if err != nil {
		return failure(part.origin, fmt.Errorf("cannot be read as Parquet: %w", err))
	}
	header := &Header{Origin: part.origin, Names: file.names(visit), Exact: true, Verbatim: file.isExport()}
	if err := visit.header(header); err != nil {
		return err
	}
	line := 0
	for group := range file.RowGroups() {
		err := file.readGroup(group, part.origin, func(cells []Cell, fault error) error {
			for _, index := range file.indexes {
				cells = append(cells, index.cell(line))
			}
			line++
			return visit.typedRow(Row{Header: header, Line: line, Cells: cells, Fault: fault})
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func openParquet(input io.ReaderAt, size int64) (_ *parquetFile, err error) {
	defer recoverDamage(&err)
	file, err := parquet.OpenFile(input, size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.ReadBufferSize(64<<10))
	if err != nil {
		return nil, err
	}
	notes, err := readTypeNotes(file)
	if err != nil {
		return nil, err
	}
	return &parquetFile{file, input, parquetColumns(file, notes), rangeIndexes(file)}, nil
}

// recoverDamage is deferred around the libraries for Parquet and FlatBuffers, which panic at some damage.
func recoverDamage(err *error) {
	if cause := recover(); cause != nil {
		*err = domain.Invalid("the file is damaged: %v", cause)
	}
}

// isExport knows an export by its mark or, as those of the first release have none, by its writer and its schema's name.
func (f *parquetFile) isExport() bool {
	_, marked := f.Lookup(layout.VerbatimKey)
	return marked || f.Root().Name() == "row" && strings.HasPrefix(f.Metadata().CreatedBy, "github.com/parquet-go/parquet-go version 0.32.1(")
}

func (f *parquetFile) names(visit Visitor) []string {
	names := domain.Map(f.columns, func(column parquetColumn) string {
		if isUnnamedIndex(column.name) && visit.score([]string{column.name}) == 0 {
			return "" // as pandas writes it in CSV
		}
		return column.name
	})
	return slices.Concat(names, domain.Map(f.indexes, func(index rangeIndex) string { return index.name }))
}

func (f *parquetFile) readGroup(group int, origin string, use func(cells []Cell, fault error) error) error {
	stored := &f.Metadata().RowGroups[group]
	if stored.NumRows == 0 || len(f.columns) == 0 {
		return nil
	}
	if err := checkPageSizes(f.input, stored); err != nil {
		return failure(origin, err)
	}
	cursors := make([]columnCursor, len(f.columns))
	for i, column := range f.columns {
		pages, err := f.pages(group, column.leaf)
		if err != nil {
			return failure(origin, err)
		}
		cursors[i] = columnCursor{parquetColumn: column, pages: pages}
		defer cursors[i].close()
	}
	for range stored.NumRows {
		cells, fault, err := nextParquetRow(cursors)
		if err != nil {
			return failure(origin, err)
		}
		if err := use(cells, fault); err != nil {
			return err
		}
	}
	return nil
}
