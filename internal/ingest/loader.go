package ingest

import (
	"cmp"
	"context"
	"iter"
	"runtime/debug"
	"time"

	"interlock/domain"
	"interlock/internal/bulk"
	"interlock/internal/claims"
	"interlock/internal/datasets"
	"interlock/internal/dedupe"
	"interlock/internal/edit"
	"interlock/internal/ingest/mapping"
	"interlock/store"
)

// A batch ends at whichever of these it reaches first.
const (
	defaultBatchRows = 20_000
	maxBatchBytes    = 16 << 20
)

// loader is one import at work. Only the goroutine that takes the steps uses it.
type loader struct {
	*bulk.Run
	options Options
	// buildIndexes comes before any work but plain rows.
	buildIndexes step
	report       *Report
	rejects      *rejectsFile

	author claims.Author
	// postponed has the people and employers that edit.Plan has, until a row gives such a job with details.
	postponed  map[[2]string]bool
	jobsFollow bool
	// snapshot is nil for any other import.
	snapshot *datasets.Snapshot
	effects  effects
	// scope has the entities that it has touched, and known the likely duplicates that there were before.
	scope dedupe.Scope
	known dedupe.Known

	identities       identities
	bytesDone, bytes int64
}

// step is work that the reading goroutine hands to the loading one.
type step func(context.Context) error

func newLoader(ctx context.Context, st Store, options Options) (*loader, error) {
	run, err := bulk.Start(ctx, st, options.DryRun)
	if err != nil {
		return nil, err
	}
	if run.First {
		options.BatchRows = cmp.Or(options.BatchRows, st.Profile().FirstBatchRows)
	}
	options.BatchRows = cmp.Or(options.BatchRows, defaultBatchRows)
	if options.Progress == nil {
		options.Progress = func(string, int64, int64) {}
	}
	l := &loader{Run: run, options: options, postponed: map[[2]string]bool{}, report: &Report{DryRun: options.DryRun, Effects: map[string]*Effects{}}}
	l.effects = effects{byTable: l.report.Effects, owners: map[claims.Subject]deed{}}
	if l.buildIndexes = st.BuildIndexes; options.DryRun {
		l.buildIndexes = func(context.Context) error { return nil }
	}
	l.rejects, err = newRejectsFile(options.Rejects)
	return l, err
}

// loadRows reads the next batch while the one before it is written.
func (l *loader) loadRows(ctx context.Context, feeds []*mapping.Feed) error {
	start := time.Now()
	for _, feed := range feeds {
		l.bytes += feed.Source.Size()
	}
	l.advance(0)

	reading, stop := context.WithCancel(ctx)
	defer stop()
	steps := make(chan step)
	var readErr, loadErr error
	go func() {
		defer close(steps)
		for _, feed := range feeds {
			if readErr = l.read(reading, feed, steps); readErr != nil {
				return
			}
		}
	}()
	for take := range l.holding(steps) {
		if loadErr == nil {
			loadErr = take(ctx)
		}
		if loadErr != nil {
			stop()
		}
	}
	l.identities = identities{} // frees them for the rebuilds
	if loadErr == nil && readErr == nil {
		if l.First && l.bytes > maxBatchBytes {
			debug.FreeOSMemory() // SQLite sorts outside Go's heap
		}
		loadErr = l.buildIndexes(ctx)
	}
	l.report.Warnings = domain.Distinct(l.report.Warnings)
	l.report.Stages = append(l.report.Stages, Stage{StageRows, time.Since(start)})
	return cmp.Or(loadErr, readErr, l.rejects.flush())
}

func (l *loader) advance(bytes int64) {
	l.bytesDone = min(l.bytesDone+bytes, l.bytes)
	l.options.Progress(StageRows, l.bytesDone, l.bytes)
}

// holding yields the steps, and between them one that renews the hold, for a source that is slow or brings no changes.
func (l *loader) holding(steps <-chan step) iter.Seq[step] {
	return func(yield func(step) bool) {
		ticker := time.NewTicker(bulk.HoldRenewal)
		defer ticker.Stop()
		for {
			take, more := step(l.KeepHold), true
			select {
			case take, more = <-steps:
			case <-ticker.C:
			}
			if !more || !yield(take) {
				return
			}
		}
	}
}

// write loads a batch, and takes note of what that did.
func (l *loader) write(ctx context.Context, placeholders bool, fill func(*edit.Plan, store.Reader) error) (*edit.Plan, error) {
	plan, err := l.Write(ctx, l.planOptions(placeholders), fill)
	if err != nil {
		return nil, err
	}
	for _, seat := range plan.Postponed {
		l.postponed[seat] = true
	}
	if l.note(plan); l.snapshot != nil {
		l.snapshot.Hear(plan)
	}
	return plan, nil
}

func (l *loader) note(stored *edit.Plan) {
	l.effects.add(stored.Ledger)
	l.scope.Add(stored.Touched)
}
