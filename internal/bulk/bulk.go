// Package bulk writes a long run of plans, as an import does. Past some size it leaves derived data to rebuilds, and the log to a reload.
package bulk

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/claims"
	"interlock/internal/derive"
	"interlock/internal/edit"
	"interlock/internal/feed"
	"interlock/store"
)

// Past this many small tasks, and one for each so many nodes, a rebuild is the quicker way.
const (
	minTasksForRebuild = 5_000
	nodesPerSmallTask  = 10
)

// maxListed is how many changes a run logs before it leaves the rest to a reload.
const maxListed = 100_000

const maxKeptLinks = 1_000_000

// Run is for one goroutine.
type Run struct {
	// Store is an overlay in a dry run.
	Store store.ReadWriter
	// First says that it began on an empty store, and Changed that it has written something.
	DryRun, First, Changed bool

	// KeepsLinks has a dry run remember up to maxKeptLinks that it could forget, for the matcher.
	KeepsLinks  bool
	forgettable int

	// tasksLeft is how many more small tasks may be queued before derived data is left to rebuilds.
	tasksLeft int
	// EntriesLeft is how many more changes may be logged.
	EntriesLeft int
	hold        hold
}

// Start allows a first import no small tasks and no entries, nor a run that takes over from an interrupted large one.
func Start(ctx context.Context, st store.ReadWriter, dryRun bool) (*Run, error) {
	counts, err := st.Counts(ctx)
	if err != nil {
		return nil, err
	}
	nodes := counts.Companies + counts.People + counts.Ministers + counts.Stories
	r := &Run{Store: st, DryRun: dryRun, First: nodes == 0}
	if dryRun {
		r.Store = store.NewOverlay(st)
		return r, nil
	}
	owed, err := st.Tasks(ctx, []store.TaskID{store.RebuildText, store.RelinkStories, store.AnnounceReload})
	if err != nil || r.First {
		return r, err
	}
	if owed[0] == nil && owed[1] == nil {
		r.tasksLeft = max(minTasksForRebuild, nodes/nodesPerSmallTask)
	}
	if owed[2] == nil {
		r.EntriesLeft = maxListed
	}
	return r, nil
}

// Write makes a plan and loads its changes.
func (r *Run) Write(ctx context.Context, options edit.Options, fill func(*edit.Plan, store.Reader) error) (*edit.Plan, error) {
	return r.write(ctx, r.Store.Load, options, fill)
}

// JudgementsAtOnce is few, as each may move many links.
const JudgementsAtOnce = 500

// Commit is Write in one transaction. It is for merges, which planning again would not complete.
func (r *Run) Commit(ctx context.Context, options edit.Options, fill func(*edit.Plan, store.Reader) error) (*edit.Plan, error) {
	return r.write(ctx, r.writeWithTerms, options, fill)
}

func (r *Run) writeWithTerms(ctx context.Context, plan store.Plan) error {
	return r.Store.Write(ctx, func(reader store.Reader) (*store.Changes, error) {
		changes, err := plan(reader)
		if changes != nil {
			changes.AwaitTerms()
		}
		return changes, err
	})
}

func (r *Run) write(ctx context.Context, apply func(context.Context, store.Plan) error, options edit.Options, fill func(*edit.Plan, store.Reader) error) (plan *edit.Plan, err error) {
	options.Deferred, options.Caller, options.Unlisted, options.First = r.tasksLeft <= 0 || r.EntriesLeft <= 0, feed.ByImport, r.EntriesLeft <= 0, r.First
	queued, logged := 0, 0
	var effects []claims.Effect
	err = apply(ctx, func(reader store.Reader) (_ *store.Changes, err error) {
		if plan = edit.NewPlan(reader, options); options.Importing {
			plan, err = edit.Begin(ctx, reader, options)
		}
		if err == nil {
			err = fill(plan, reader)
		}
		if err != nil {
			return nil, err
		}
		changes, err := plan.Changes(ctx)
		if err == nil {
			effects = withLater(effects, plan.Ledger.Effects)
			plan.Ledger.Effects = effects
		}
		if err != nil || len(changes.Records)+len(changes.Cards)+len(changes.RemoveCards) == 0 {
			return nil, err
		}
		others := slices.DeleteFunc(slices.Clone(changes.Enqueue), findsDuplicates)
		if r.Changed, queued, logged = true, len(others), len(changes.Log.Append); r.DryRun {
			changes.Records = slices.DeleteFunc(changes.Records, r.forgets)
		} else if options.Deferred {
			// Terms go with their rows, so that search finds all that is stored, however the run ends.
			derive.StartTerms(ctx, changes)
			changes.Enqueue = append(slices.DeleteFunc(changes.Enqueue, func(work store.Work) bool { return !findsDuplicates(work) }), r.hold.renew(others)...)
		}
		return changes, err
	})
	r.tasksLeft, r.EntriesLeft = r.tasksLeft-queued, r.EntriesLeft-logged
	return plan, err
}

// withLater joins the effects of a batch's attempts. One that is planned again, after a part of it was stored, has only the rest.
func withLater(earlier, later []claims.Effect) []claims.Effect {
	if earlier == nil {
		return later
	}
	known := domain.SetOf(domain.Map(earlier, func(e claims.Effect) claims.Subject { return e.Subject }))
	return append(earlier, slices.DeleteFunc(later, func(e claims.Effect) bool { return known[e.Subject] })...)
}

// findsDuplicates picks the small tasks that are never held back, since merges wait for them. They are too quick to count towards a rebuild.
func findsDuplicates(work store.Work) bool {
	return work.Kind == store.TaskFindDuplicates || work.Kind == store.TaskFindStaffDuplicates
}

func (r *Run) forgets(change store.Change) bool {
	if !isForgettable(change) {
		return false
	}
	r.forgettable++
	return !r.KeepsLinks || r.forgettable > maxKeptLinks
}

// isForgettable spares a dry run most of its memory: that of the new links by which no later row is judged.
// A stint matters if it has a key of the user's own, by its dates, or if a later job may replace it.
func isForgettable(change store.Change) bool {
	if change.Before != nil {
		return false
	} else if _, dated := change.After.(kinds.Held); dated {
		return kinds.HasDerivedKey(change.After) && !kinds.IsImplied(change.After)
	}
	return change.Kind == kinds.TraitLinks || change.Kind == kinds.Competitions || change.Kind == kinds.Investments
}

// Suppress takes all of a feed's suppressions at once, as removing what they cover reads every person.
// It does so for stored ones too, in case an earlier import was interrupted in that.
func (r *Run) Suppress(ctx context.Context, suppressions []domain.Suppression) error {
	const atOnce = 20_000
	fresh := 0
	for some := range slices.Chunk(suppressions, atOnce) {
		stored, err := r.Store.Suppressed(ctx, some)
		if err != nil {
			return err
		}
		fresh += len(slices.DeleteFunc(stored, func(is bool) bool { return is }))
	}
	r.Changed, r.EntriesLeft = r.Changed || fresh > 0, r.EntriesLeft-fresh
	if r.EntriesLeft <= 0 && fresh > 0 && !r.DryRun {
		r.hold.renew([]store.Work{{TaskID: store.AnnounceReload}})
	}
	return edit.Suppress(ctx, r.Store, suppressions, r.EntriesLeft <= 0)
}
