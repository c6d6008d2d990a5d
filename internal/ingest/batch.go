package ingest

import (
	"cmp"
	"context"

	"go.opentelemetry.io/otel/attribute"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/bulk"
	"interlock/internal/claims"
	"interlock/internal/edit"
	"interlock/internal/ingest/mapping"
	"interlock/internal/ingest/source"
	"interlock/internal/layout"
	"interlock/store"
)

// row is what is kept of a record until its fate is known.
type row struct {
	source.Row
	// number counts the feed's rows, from 1.
	number int
	fault  error
	column string
	// person is the key of the one whom the row is about, if any.
	person string
	// input is as much as could be read; zero in a table that has no kind.
	input kinds.Input
	// identity is a hash of the row's key; 0 in a table without keys.
	identity uint64
}

// batch is rows that are written together.
type batch struct {
	rows []row
	// inputs are those of the rows that had no fault when they were read.
	inputs []kinds.Input
	// These stand in their place, for an export's tables of them.
	claims     []claims.Imported
	judgements []claims.Judgement
	bytes      int
	// placeholders says that these rows may lack a name.
	placeholders bool
}

// feeding is one feed on its way into a table.
type feeding struct {
	table  *layout.Table
	loader *loader
	steps  chan<- step

	// These belong to the reading goroutine.
	named, nameless    *batch
	last               row
	bytesRead          int64
	skipped, zeroMaids int

	suppressions []domain.Suppression
	datasets     []listedDataset

	// This belongs to the loading one.
	tally *tally
}

func (l *loader) read(ctx context.Context, feed *mapping.Feed, steps chan<- step) error {
	f := &feeding{
		table: feed.Table, loader: l, steps: steps, tally: newTally(l, feed),
		named: &batch{}, nameless: &batch{placeholders: true},
	}
	steps <- func(context.Context) error {
		l.report.Tables = append(l.report.Tables, &f.tally.TableReport)
		l.identities.follow(f.tally)
		return nil
	}
	if feed.Table.Kind == nil && feed.Table != layout.Datasets {
		steps <- l.buildIndexes
	}
	warnings, err := feed.Read(ctx, func(bytes int64) { f.bytesRead += bytes }, func(record *mapping.Record) error {
		f.add(cells{feed.Table, record, l.options.KeyPrefix})
		return ctx.Err()
	})
	if err != nil {
		return err
	}
	f.send(f.named)
	f.send(f.nameless)
	steps <- func(ctx context.Context) error {
		l.report.Warnings = append(l.report.Warnings, warnings...)
		if f.tally.lastLoaded == f.last.number && isTotal(f.last.Row) {
			l.report.Warnings = append(l.report.Warnings, f.last.place().String()+": the last row may be a total, and was read like any other")
		}
		f.tally.Skipped, f.tally.ZeroMaids, f.tally.seen = f.skipped, f.zeroMaids, nil
		return cmp.Or(l.Suppress(ctx, f.suppressions), l.declare(ctx, f.datasets))
	}
	return nil
}

func (f *feeding) add(c cells) {
	if f.last = (row{Row: c.Row, number: f.last.number + 1}); c.Skipped {
		f.skipped++
		return
	}
	var input kinds.Input
	switch f.table {
	case layout.Suppressions:
		f.suppressions = addSound(c, f.suppressions, c.suppression())
	case layout.Datasets:
		f.datasets = addSound(c, f.datasets, c.dataset())
	case layout.Claims:
		f.named.claims = addSound(c, f.named.claims, c.claim())
	case layout.Judgements:
		f.named.judgements = addSound(c, f.named.judgements, c.judgement())
	default:
		input = c.input()
	}
	if c.Fault == errZeroMaid { //nolint:errorlint // set bare by maid
		f.zeroMaids++
		return
	}
	into, next := f.named, row{Row: c.Row, number: f.last.number, fault: c.Fault, column: c.Column, input: input}
	if c.placeholder() {
		into = f.nameless
	}
	if input.Kind != nil {
		if next.person = personOf(input); next.fault == nil {
			into.inputs, next.identity = append(into.inputs, input), hashOf(edit.IdentityOf(input))
		}
	}
	into.rows, into.bytes = append(into.rows, next), into.bytes+c.Row.Bytes()
	if len(into.rows) >= f.loader.options.BatchRows || into.bytes >= maxBatchBytes || len(into.judgements) >= bulk.JudgementsAtOnce {
		f.send(into)
	}
}

// addSound adds what was read from a row, unless that has a fault.
func addSound[T any](c cells, list []T, item T) []T {
	if c.Fault != nil {
		return list
	}
	return append(list, item)
}

// send hands a batch over to be loaded, and starts the next in its place.
func (f *feeding) send(current *batch) {
	full, bytesRead := *current, f.bytesRead
	if len(full.rows) == 0 {
		return
	}
	*current = batch{rows: make([]row, 0, len(full.rows)), inputs: make([]kinds.Input, 0, len(full.rows)), placeholders: full.placeholders}
	f.bytesRead = 0
	f.steps <- func(ctx context.Context) error {
		ctx, end := startSpan(ctx, "import batch", attribute.String("import.table", f.tally.Table), attribute.Int("import.rows", len(full.rows)))
		err := f.load(ctx, &full)
		end(err)
		f.loader.advance(bytesRead)
		return err
	}
}

func (f *feeding) load(ctx context.Context, b *batch) error {
	if b.judgements != nil {
		plan, err := f.loader.Commit(ctx, f.loader.planOptions(false), func(plan *edit.Plan, _ store.Reader) error { return plan.RestoreJudgements(ctx, b.judgements) })
		if err != nil {
			return err
		}
		return f.tally.add(ctx, b.rows, plan)
	} else if len(b.inputs)+len(b.claims) == 0 {
		return f.tally.add(ctx, b.rows, &edit.Plan{})
	}
	plan, err := f.loader.write(ctx, b.placeholders, func(plan *edit.Plan, reader store.Reader) error {
		if b.claims != nil {
			return plan.Restore(ctx, b.claims)
		}
		plan.Earlier = f.loader.identities.has
		if _, err := plan.Upsert(ctx, f.table.Kind, b.inputs); err != nil || f.tally.Loaded > 0 {
			return err
		}
		return f.checkNotSwapped(ctx, reader, b.inputs, len(plan.Problems))
	})
	if err != nil {
		return err
	}
	return f.tally.add(ctx, b.rows, plan)
}

// checkNotSwapped fails if most of a table's first rows dangle, and would not with its first two columns exchanged.
func (f *feeding) checkNotSwapped(ctx context.Context, reader store.Reader, inputs []kinds.Input, refused int) error {
	kind, columns := f.table.Kind, f.table.Columns
	if kind.IsNode() || f.table == layout.StoryLinks || 2*refused <= len(inputs) {
		return nil
	}
	swapped := domain.Map(inputs, func(in kinds.Input) kinds.Input {
		if kind == kinds.Maids {
			return kind.Input(kinds.Values{"person": in.List("maids")[0], "maids": []string{in.Text("person")}})
		}
		return in.With(columns[0].Field.Name, in.Text(columns[1].Field.Name)).With(columns[1].Field.Name, in.Text(columns[0].Field.Name))
	})
	trial := edit.NewPlan(reader, edit.Options{Limits: f.loader.options.Limits})
	if _, err := trial.Upsert(ctx, kind, swapped); err != nil || 2*len(trial.Problems) >= len(inputs) {
		return err
	}
	return domain.Invalid("%s: the columns %s and %s seem to be swapped: %d of the first %d rows name nothing as they stand, and most would the other way round",
		f.tally.Source, columns[0].Name, columns[1].Name, refused, len(inputs))
}
