// Package ingest imports tables into a store: from a folder in the layout, or through a mapping.
package ingest

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/dustin/go-humanize/english"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"interlock/domain"
	"interlock/internal/derive"
	"interlock/internal/ingest/mapping"
	"interlock/internal/meaning"
	"interlock/store"
)

// Store is what an import needs of one.
type Store interface {
	derive.Store
	Profile() store.Profile
	BuildIndexes(ctx context.Context) error
}

// Options set how an import runs. The zero Options are the defaults.
type Options struct {
	mapping.Settings
	// Dataset is whose word the rows are. Without it, that is the plan's, or else the default.
	Dataset string
	// KeyPrefix goes before every key, and every end of a link.
	KeyPrefix string
	// Snapshot withdraws what the dataset said and the rows do not; with AllowShrink, however much that is.
	Snapshot, AllowShrink bool
	// NoMerge leaves a named dataset's certain duplicates unmerged, as those of any other import are.
	NoMerge bool
	// DryRun gives the report and writes nothing.
	DryRun bool
	// Strict writes nothing if any row is bad. It reads every source twice.
	Strict bool
	// Rejects, unless nil, receives every rejected row as CSV.
	Rejects io.Writer
	Dropped domain.DroppedProducts
	Limits  domain.Limits
	// Progress, unless nil, hears how far a stage is, one call at a time. A total of 0 is unknown.
	Progress func(stage string, done, total int64)
	// BatchRows is the most rows that are written at once.
	BatchRows int
	// Meaning, unless nil, is the language model of the vectors. The store adopts it once the rows are in.
	Meaning *meaning.Source
}

// Folder imports the tables in a folder, and returns when their derived data is complete.
// Bad rows are in the report, and are no error unless Options.Strict is set.
// With an error comes the report so far, or nil if no row was read.
func Folder(ctx context.Context, st Store, dir string, options Options) (*Report, error) {
	plan, err := mapping.Folder(ctx, dir, options.Settings)
	if err != nil {
		return nil, err
	}
	return Run(ctx, st, plan, options)
}

// Run is Folder for any plan, such as a mapping's. The plan has already taken its Settings.
func Run(ctx context.Context, st Store, plan *mapping.Plan, options Options) (report *Report, err error) {
	ctx, end := startSpan(ctx, "import", attribute.Bool("import.dry_run", options.DryRun))
	defer func() { end(err) }()

	if plan, options, err = forDataset(*plan, options); err != nil {
		return nil, err
	}
	if options.Strict && !options.DryRun {
		trial := options
		trial.DryRun, trial.NoMerge = true, true
		if report, err := Run(ctx, st, plan, trial); err != nil {
			return report, err
		}
		options.Rejects = nil
	}
	for _, feed := range plan.Feeds {
		if err := feed.Check(ctx); err != nil {
			return nil, err
		}
	}
	if err := awaitTerms(ctx, st, plan, options); err != nil {
		return nil, err
	}
	l, err := newLoader(ctx, st, options)
	if err != nil {
		return nil, err
	}
	if err := l.begin(ctx, plan); err != nil {
		return nil, err
	}
	report = l.report
	defer func() { l.report.Changed = l.Changed }()
	report.Warnings = append(report.Warnings, plan.Warnings...)
	defer func() {
		if err != nil && domain.CodeOf(err) == domain.CodeBadInput && !options.DryRun {
			err = cmp.Or(l.stopShort(ctx), err)
		}
	}()
	if err := l.loadRows(ctx, plan.Feeds); err != nil {
		return report, err
	}
	if rejected := report.Rejected(); options.Strict && rejected > 0 {
		return report, domain.Invalid("--strict allows no bad row, and %s rejected", english.Plural(rejected, "row was", "rows were"))
	}
	if err = l.withdraw(ctx); err == nil {
		err = l.hirePostponed(ctx)
	}
	if err == nil {
		err = l.merge(ctx, st)
	}
	switch {
	case options.DryRun || err != nil && domain.CodeOf(err) != domain.CodeBadInput:
		return report, err
	case err == nil:
		err = l.finish(ctx, plan.URL)
	}
	// The rows of a snapshot that may not shrink are stored all the same.
	return report, cmp.Or(err, l.catchUp(ctx, st), l.countDuplicates(ctx))
}

// catchUp completes the derived data, and times the stages of that. They may overlap.
func (l *loader) catchUp(ctx context.Context, st derive.Store) (err error) {
	ctx, end := startSpan(ctx, "import derived data")
	defer func() { end(err) }()

	if source := l.options.Meaning; source != nil {
		if err := source.Adopt(ctx); err != nil {
			return err
		}
	}
	var turn sync.Mutex
	began, places := map[string]time.Time{}, map[string]int{}
	start := time.Now()
	err = derive.Catchup(ctx, st, func(stage string, done, total int) {
		turn.Lock()
		defer turn.Unlock()
		if _, known := began[stage]; !known {
			began[stage], places[stage] = time.Now(), len(l.report.Stages)
			l.report.Stages = append(l.report.Stages, Stage{Name: stage})
		}
		l.report.Stages[places[stage]].Took = time.Since(began[stage])
		l.options.Progress(stage, int64(done), int64(total))
	}, derive.Using(l.options.Meaning))
	if _, rebuilt := began[derive.StageText]; !rebuilt {
		l.report.Stages = append(l.report.Stages, Stage{StageUpdates, time.Since(start)})
	}
	order := []string{StageRows, StageWithdrawals, StageMerges, derive.StageText, derive.StageMentions, derive.StageVectors, derive.StageDuplicates, StageUpdates}
	slices.SortFunc(l.report.Stages, func(a, b Stage) int { return slices.Index(order, a.Name) - slices.Index(order, b.Name) })
	return err
}

// startSpan records only an error's code, as its text may quote a cell.
func startSpan(ctx context.Context, name string, attributes ...attribute.KeyValue) (context.Context, func(error)) {
	ctx, span := otel.Tracer("interlock/internal/ingest").Start(ctx, name, trace.WithAttributes(attributes...))
	return ctx, func(err error) {
		if err != nil {
			span.SetStatus(codes.Error, string(domain.CodeOf(err)))
		}
		span.End()
	}
}
