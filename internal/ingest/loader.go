package ingest

import (
	"cmp"
	"context"
	"reflect"
	"time"

	"interlock/domain"
	"interlock/internal/derive"
	"interlock/internal/edit"
	"interlock/internal/ingest/mapping"
	"interlock/store"
)

// A batch ends at whichever of these it reaches first.
const (
	defaultBatchRows = 20_000
	maxBatchBytes    = 16 << 20
	// firstBatchRows is for an empty embedded store, where no other writer is likely to
	// wait: each commit rewrites much of every index, so fewer commits are far quicker.
	firstBatchRows = 125_000
)

// Past this many small tasks, and one for each so many nodes, a rebuild is the quicker way.
const (
	minTasksForRebuild = 5_000
	nodesPerSmallTask  = 10
)

// loader is one import at work. Only the goroutine that takes the steps uses it.
type loader struct {
	store   store.Store
	options Options
	report  *Report
	rejects *rejectsFile
	// pretended stands for what a dry run would have written; nil in a real one.
	pretended *pretence
	// tasksLeft is how many more small tasks may be queued before derived data is left to rebuilds.
	tasksLeft        int
	hold             hold
	identities       identities
	bytesDone, bytes int64
}

// step is work that the reading goroutine hands to the loading one.
type step func(context.Context) error

func newLoader(ctx context.Context, st store.Store, options Options) (*loader, error) {
	counts, err := st.Counts(ctx)
	if err != nil {
		return nil, err
	}
	nodes := counts.Companies + counts.People + counts.Ministers + counts.Stories
	if nodes == 0 && st.Name() == "embedded" {
		options.BatchRows = cmp.Or(options.BatchRows, firstBatchRows)
	}
	options.BatchRows = cmp.Or(options.BatchRows, defaultBatchRows)
	if options.Progress == nil {
		options.Progress = func(string, int64, int64) {}
	}
	l := &loader{store: st, options: options, report: &Report{DryRun: options.DryRun}}
	if options.DryRun {
		l.pretended = newPretence(st)
	} else if l.tasksLeft, err = smallTasksAllowed(ctx, st, nodes); err != nil {
		return nil, err
	}
	l.rejects, err = newRejectsFile(options.Rejects)
	return l, err
}

// smallTasksAllowed is none for a first import, and for one that takes over from an interrupted large one.
func smallTasksAllowed(ctx context.Context, st store.Store, nodes int) (int, error) {
	rebuilds, err := st.Tasks(ctx, []store.TaskID{store.RebuildText, store.RelinkStories})
	if err != nil || nodes == 0 || rebuilds[0] != nil || rebuilds[1] != nil {
		return 0, err
	}
	return max(minTasksForRebuild, nodes/nodesPerSmallTask), nil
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
			if readErr = tables[feed.Table].read(reading, feed, l, steps); readErr != nil {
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
	l.report.Warnings = domain.Distinct(l.report.Warnings)
	l.report.Stages = append(l.report.Stages, Stage{StageRows, time.Since(start)})
	return cmp.Or(loadErr, readErr, l.rejects.flush())
}

func (l *loader) advance(bytes int64) {
	l.bytesDone = min(l.bytesDone+bytes, l.bytes)
	l.options.Progress(StageRows, l.bytesDone, l.bytes)
}

// reader sees the store as the import so far leaves it.
func (l *loader) reader() store.Reader {
	if l.pretended != nil {
		return l.pretended
	}
	return l.store
}

// write makes a plan and loads its changes or, in a dry run, pretends to.
func (l *loader) write(ctx context.Context, placeholders bool, fill func(*edit.Plan, store.Reader) error) (*edit.Plan, error) {
	options := edit.Options{Limits: l.options.Limits, Dropped: l.options.Dropped, Placeholders: placeholders, Deferred: l.tasksLeft <= 0}
	var plan *edit.Plan
	decide := func(reader store.Reader) (*store.Changes, error) {
		plan = edit.NewPlan(reader, options)
		if err := fill(plan, reader); err != nil || unchanged(plan.Changes()) {
			return nil, err
		}
		l.report.Changed = true
		if !options.Deferred || l.pretended != nil {
			return plan.Changes(), nil
		}
		// Terms go with their rows, so that search finds all that is stored, however the import ends.
		err := derive.AddTerms(ctx, plan.Changes())
		plan.Changes().Enqueue = l.hold.renew(plan.Changes().Enqueue)
		return plan.Changes(), err
	}
	var err error
	if l.pretended != nil {
		err = l.pretended.load(decide)
	} else {
		err = l.store.Load(ctx, decide)
	}
	if err != nil {
		return nil, err
	}
	l.tasksLeft -= len(plan.Changes().Enqueue)
	return plan, nil
}

func unchanged(changes *store.Changes) bool { return reflect.ValueOf(*changes).IsZero() }
