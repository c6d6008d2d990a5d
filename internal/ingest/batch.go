package ingest

import (
	"context"

	"go.opentelemetry.io/otel/attribute"

	"interlock/domain"
	"interlock/internal/edit"
	"interlock/internal/ingest/mapping"
	"interlock/internal/ingest/source"
	"interlock/store"
)

// row is what is kept of a record until its fate is known.
type row struct {
	source.Row
	fault  error
	column string
	// person is the key of the one whom the row is about, if any.
	person string
	// identity is a hash of the row's key; 0 in a table without keys.
	identity uint64
}

// batch is rows that are written together.
type batch[T any] struct {
	rows []row
	// inputs are those of the rows that had no fault when they were read.
	inputs []T
	bytes  int
	// placeholders says that these rows may lack a name.
	placeholders bool
}

// feeding is one feed on its way into a table.
type feeding[T any] struct {
	*table[T]
	loader *loader
	steps  chan<- step

	// These belong to the reading goroutine.
	named, nameless    *batch[T]
	bytesRead          int64
	skipped, zeroMaids int

	// These belong to the loading one.
	tally *tally
	kept  []T
}

func (t *table[T]) read(ctx context.Context, feed *mapping.Feed, l *loader, steps chan<- step) error {
	f := &feeding[T]{
		table: t, loader: l, steps: steps, tally: newTally(l, feed),
		named: &batch[T]{}, nameless: &batch[T]{placeholders: true},
	}
	steps <- func(context.Context) error {
		l.report.Tables = append(l.report.Tables, &f.tally.TableReport)
		l.identities.follow(f.tally)
		return nil
	}
	warnings, err := feed.Read(ctx, func(bytes int64) { f.bytesRead += bytes }, func(record *mapping.Record) error {
		f.add(cells{feed.Table, record})
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	f.send(f.named)
	f.send(f.nameless)
	steps <- func(ctx context.Context) error {
		l.report.Warnings = append(l.report.Warnings, warnings...)
		f.tally.Skipped, f.tally.ZeroMaids, f.tally.seen = f.skipped, f.zeroMaids, nil
		if t.atOnce == nil {
			return nil
		}
		return t.atOnce(ctx, l, f.kept)
	}
	return nil
}

func (f *feeding[T]) add(c cells) {
	if c.Skipped {
		f.skipped++
		return
	}
	input := f.decode(c)
	if c.Fault == errZeroMaid { //nolint:errorlint // set bare by decode
		f.zeroMaids++
		return
	}
	into, next := f.named, row{Row: c.Row, fault: c.Fault, column: c.Column}
	if c.placeholder() {
		into = f.nameless
	}
	if f.person != nil {
		next.person = f.person(&input)
	}
	if next.fault == nil {
		into.inputs = append(into.inputs, input)
		if f.identity != nil {
			next.identity = hashOf(f.identity(&input))
		}
	}
	into.rows, into.bytes = append(into.rows, next), into.bytes+c.Row.Bytes()
	if len(into.rows) >= f.loader.options.BatchRows || into.bytes >= maxBatchBytes {
		f.send(into)
	}
}

// send hands a batch over to be loaded, and starts the next in its place.
func (f *feeding[T]) send(current *batch[T]) {
	full, bytesRead := *current, f.bytesRead
	if len(full.rows) == 0 {
		return
	}
	*current = batch[T]{rows: make([]row, 0, len(full.rows)), inputs: make([]T, 0, len(full.rows)), placeholders: full.placeholders}
	f.bytesRead = 0
	f.steps <- func(ctx context.Context) error {
		ctx, end := startSpan(ctx, "import batch", attribute.String("import.table", f.tally.Table), attribute.Int("import.rows", len(full.rows)))
		err := f.load(ctx, &full)
		end(err)
		f.loader.advance(bytesRead)
		return err
	}
}

func (f *feeding[T]) load(ctx context.Context, b *batch[T]) error {
	if f.atOnce != nil {
		f.kept = append(f.kept, b.inputs...)
		return f.tally.add(ctx, b.rows, &edit.Plan{})
	}
	plan, err := f.loader.write(ctx, b.placeholders, func(plan *edit.Plan, reader store.Reader) error {
		plan.Earlier = f.loader.identities.has
		if err := f.plan(plan, ctx, b.inputs); err != nil || f.tally.Loaded > 0 {
			return err
		}
		return f.checkNotSwapped(ctx, reader, b.inputs, len(plan.Problems))
	})
	if err != nil {
		return err
	}
	return f.tally.add(ctx, b.rows, plan)
}

// checkNotSwapped fails if most of a table's first rows dangle, and would not with two columns exchanged.
func (f *feeding[T]) checkNotSwapped(ctx context.Context, reader store.Reader, inputs []T, refused int) error {
	if f.swap == nil || 2*refused <= len(inputs) {
		return nil
	}
	trial := edit.NewPlan(reader, edit.Options{Limits: f.loader.options.Limits, Deferred: true})
	if err := f.plan(trial, ctx, domain.Map(inputs, f.swap)); err != nil || 2*len(trial.Problems) >= len(inputs) {
		return err
	}
	columns := f.tally.layout.Columns
	return domain.Invalid("%s: the columns %s and %s seem to be swapped: %d of the first %d rows name nothing as they stand, and most would the other way round",
		f.tally.Source, columns[0].Name, columns[1].Name, refused, len(inputs))
}
