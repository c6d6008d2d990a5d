package ingest

import (
	"cmp"
	"context"
	"slices"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/derive"
	"interlock/internal/edit"
	"interlock/internal/feed"
	"interlock/internal/ingest/mapping"
	"interlock/store"
)

// A batch ends at whichever of these it reaches first.
const (
	defaultBatchRows = 20_000
	maxBatchBytes    = 16 << 20
)

// Past this many small tasks, and one for each so many nodes, a rebuild is the quicker way.
const (
	minTasksForRebuild = 5_000
	nodesPerSmallTask  = 10
)

// maxListed is how many changes an import logs before it leaves the rest to a reload.
const maxListed = 100_000

// loader is one import at work. Only the goroutine that takes the steps uses it.
type loader struct {
	// store is an overlay in a dry run.
	store   store.ReadWriter
	options Options
	report  *Report
	rejects *rejectsFile
	// tasksLeft is how many more small tasks may be queued before derived data is left to rebuilds.
	tasksLeft int
	// entriesLeft is how many more changes may be logged.
	entriesLeft      int
	first            bool
	hold             hold
	identities       identities
	bytesDone, bytes int64
}

// step is work that the reading goroutine hands to the loading one.
type step func(context.Context) error

func newLoader(ctx context.Context, st Store, options Options) (*loader, error) {
	counts, err := st.Counts(ctx)
	if err != nil {
		return nil, err
	}
	nodes := counts.Companies + counts.People + counts.Ministers + counts.Stories
	if nodes == 0 {
		options.BatchRows = cmp.Or(options.BatchRows, st.Profile().FirstBatchRows)
	}
	options.BatchRows = cmp.Or(options.BatchRows, defaultBatchRows)
	if options.Progress == nil {
		options.Progress = func(string, int64, int64) {}
	}
	l := &loader{store: st, options: options, first: nodes == 0, report: &Report{DryRun: options.DryRun}}
	if options.DryRun {
		l.store = store.NewOverlay(st)
	} else if err = l.setAllowances(ctx, nodes); err != nil {
		return nil, err
	}
	l.rejects, err = newRejectsFile(options.Rejects)
	return l, err
}

// setAllowances allows a first import no small tasks and no entries, nor one that takes over from an interrupted large one.
func (l *loader) setAllowances(ctx context.Context, nodes int) error {
	owed, err := l.store.Tasks(ctx, []store.TaskID{store.RebuildText, store.RelinkStories, store.AnnounceReload})
	if err != nil || l.first {
		return err
	}
	if owed[0] == nil && owed[1] == nil {
		l.tasksLeft = max(minTasksForRebuild, nodes/nodesPerSmallTask)
	}
	if owed[2] == nil {
		l.entriesLeft = maxListed
	}
	return nil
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
	l.report.Warnings = domain.Distinct(l.report.Warnings)
	l.report.Stages = append(l.report.Stages, Stage{StageRows, time.Since(start)})
	return cmp.Or(loadErr, readErr, l.rejects.flush())
}

func (l *loader) advance(bytes int64) {
	l.bytesDone = min(l.bytesDone+bytes, l.bytes)
	l.options.Progress(StageRows, l.bytesDone, l.bytes)
}

// write makes a plan and loads its changes.
func (l *loader) write(ctx context.Context, placeholders bool, fill func(*edit.Plan, store.Reader) error) (plan *edit.Plan, err error) {
	options := edit.Options{
		Manner: edit.Manner{Dropped: l.options.Dropped}, Limits: l.options.Limits, Placeholders: placeholders,
		Deferred: l.tasksLeft <= 0 || l.entriesLeft <= 0, Caller: feed.ByImport, Unlisted: l.entriesLeft <= 0, First: l.first,
	}
	queued, logged := 0, 0
	err = l.store.Load(ctx, func(reader store.Reader) (*store.Changes, error) {
		plan = edit.NewPlan(reader, options)
		if err := fill(plan, reader); err != nil {
			return nil, err
		}
		changes, err := plan.Changes(ctx)
		if err != nil || len(changes.Records) == 0 {
			return nil, err
		}
		if l.report.Changed, queued, logged = true, len(changes.Enqueue), len(changes.Log.Append); l.options.DryRun {
			changes.Records = slices.DeleteFunc(changes.Records, isForgettable)
		} else if options.Deferred {
			// Terms go with their rows, so that search finds all that is stored, however the import ends.
			err = derive.AddTerms(ctx, changes)
			changes.Enqueue = l.hold.renew(changes.Enqueue)
		}
		return changes, err
	})
	l.tasksLeft, l.entriesLeft = l.tasksLeft-queued, l.entriesLeft-logged
	return plan, err
}

// isForgettable spares a dry run most of its memory. Later rows are judged by the nodes, by who is
// which minister, and by the dates of the stints that have a key of the user's own; by no other link.
func isForgettable(change store.Change) bool {
	if _, dated := change.Record().(kinds.Held); dated {
		return kinds.HasDerivedKey(change.Record())
	}
	return !change.Kind.IsNode() && change.Kind != kinds.SamePeople
}

// suppress takes all of a feed's suppressions at once, as removing what they cover reads every person.
// It does so for stored ones too, in case an earlier import was interrupted in that.
func (l *loader) suppress(ctx context.Context, suppressions []domain.Suppression) error {
	fresh := 0
	for some := range slices.Chunk(suppressions, l.options.BatchRows) {
		stored, err := l.store.Suppressed(ctx, some)
		if err != nil {
			return err
		}
		fresh += len(slices.DeleteFunc(stored, func(is bool) bool { return is }))
	}
	l.report.Changed, l.entriesLeft = l.report.Changed || fresh > 0, l.entriesLeft-fresh
	if l.entriesLeft <= 0 && fresh > 0 && !l.options.DryRun {
		l.hold.renew([]store.Work{{TaskID: store.AnnounceReload}})
	}
	return edit.Suppress(ctx, l.store, suppressions, l.entriesLeft <= 0)
}
