package mapping

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"interlock/domain"
	"interlock/internal/ingest/parse"
	"interlock/internal/ingest/source"
)

// Record is a source's row as the values of a table's columns.
type Record struct {
	Row source.Row
	// Values go by the table's columns, and hold only until the next record is read.
	Values []Value
	// Fault is the first thing that is wrong, and Column the table's column where it is, or "".
	Fault  error
	Column string
	// Skipped says that a column of Feed.SkipEmpty is empty.
	Skipped bool
}

// reader holds what one pass over a feed learns.
type reader struct {
	*Feed
	columns  []*column
	record   Record
	warnings []string
	// unseen holds the columns that a growing header has yet to bring.
	unseen []string
	header *source.Header
}

func (f *Feed) newReader() *reader {
	r := &reader{Feed: f, record: Record{Values: make([]Value, len(f.Rules))}}
	for i, rule := range f.Rules {
		if rule == nil {
			continue
		}
		r.columns = append(r.columns, newColumn(f.Table, i, rule, slices.Contains(f.SkipEmpty, f.Table.Columns[i].Name)))
		if f.needs(i) {
			r.unseen = append(r.unseen, rule.Columns...)
		}
	}
	return r
}

var errEnough = errors.New("enough was read")

// Check finds what is wrong with a file's first header, before anything is written.
func (f *Feed) Check(ctx context.Context) error {
	if f.Source.Size() == 0 {
		return nil
	}
	if err := f.newReader().scan(ctx, nil, func(source.Row) error { return errEnough }); !errors.Is(err, errEnough) {
		return err
	}
	return nil
}

// Read gives each record to use, tells progress of the bytes read, and returns its warnings.
func (f *Feed) Read(ctx context.Context, progress func(int64), use func(*Record) error) ([]string, error) {
	r := f.newReader()
	settled := false
	err := r.scan(ctx, progress, func(row source.Row) error {
		if r.fill(row) && !settled {
			settled = true
			if err := r.settle(ctx); err != nil {
				return err
			}
			r.fill(row)
		}
		for _, column := range r.columns {
			if r.record.Fault == nil && !r.record.Skipped {
				column.keep(&row)
			}
		}
		return use(&r.record)
	})
	if err == nil && r.header != nil && len(r.unseen) > 0 {
		err = fmt.Errorf("%s: %w", f.Source.Name(), missingColumn(r.unseen[0], r.header))
	}
	return r.allWarnings(), err
}

func (r *reader) allWarnings() []string {
	warnings := r.warnings
	for _, column := range r.columns {
		warnings = append(warnings, column.warnings(r.Source.Name())...)
	}
	if r.header == nil {
		warnings = append(warnings, r.Source.Name()+" is empty")
	}
	return warnings
}

// scan reads the source, and keeps the columns bound to its header.
func (r *reader) scan(ctx context.Context, progress func(int64), use func(source.Row) error) error {
	return r.Source.Read(ctx, source.Visitor{Wanted: r.wanted(), Header: r.rebind, Row: use, Progress: progress})
}

func (r *reader) rebind(header *source.Header) error {
	places, err := r.bind(header)
	if err != nil {
		return err
	}
	for _, column := range r.columns {
		column.places = places[column.index]
		for i, place := range column.places {
			if place >= 0 {
				r.unseen = slices.DeleteFunc(r.unseen, func(name string) bool { return name == column.Columns[i] })
			}
		}
	}
	added := *header
	if header.Growing && r.header != nil && r.header.Origin == header.Origin {
		added.Names = header.Names[min(len(r.header.Names), len(header.Names)):]
	}
	r.header, r.warnings = header, domain.Distinct(append(r.warnings, r.unknownColumns(&added)...))
	return nil
}

// fill makes the record for a row, and reports whether a value in it is ambiguous.
func (r *reader) fill(row source.Row) (ambiguous bool) {
	record := &r.record
	record.Row, record.Fault, record.Column, record.Skipped = row, row.Fault, "", false
	for _, column := range r.columns {
		value := &record.Values[column.index]
		err := column.read(&row, value)
		if err == nil && value.Empty() && row.Fault == nil {
			record.Skipped = record.Skipped || column.skipEmpty
			if column.Required {
				err = errEmpty
			}
		}
		if err != nil && record.Fault == nil {
			record.Fault, record.Column = err, column.Name
		}
		ambiguous = ambiguous || column.doubted || err != nil && errors.Is(err, parse.ErrAmbiguous)
	}
	return ambiguous
}

var errEmpty = domain.Invalid("it is required, and this row has none")
