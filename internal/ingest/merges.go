package ingest

import (
	"context"
	"slices"
	"time"

	"interlock/internal/claims"
	"interlock/internal/dedupe"
	"interlock/internal/derive"
	"interlock/internal/ingest/mapping"
)

// maxMergeExamples is how many of its merges a report lists.
const maxMergeExamples = 5

// merges reports whether the import merges what is certain. Any other only counts the likely duplicates that it adds.
func (o Options) merges() bool { return !o.NoMerge && !claims.SameName(o.Dataset, claims.DefaultName) }

// awaitTerms lets an import that merges find the entities of a store that has just been upgraded.
func awaitTerms(ctx context.Context, st Store, plan *mapping.Plan, options Options) error {
	if !options.merges() {
		return nil
	}
	owed, err := derive.OwesTerms(ctx, st)
	if err != nil || !owed {
		return err
	} else if !options.DryRun {
		return derive.Catchup(ctx, st, nil, derive.Using(options.Meaning))
	}
	plan.Warnings = append(slices.Clip(plan.Warnings), "the text index waits for a rebuild, so this dry run may miss merges with what is stored")
	return nil
}

// beginMerges settles which entities are the import's. One that continues another cannot know what that changed.
func (l *loader) beginMerges(ctx context.Context) (err error) {
	if l.scope.All, l.KeepsLinks = l.First && !l.DryRun, l.options.merges(); l.effects.resumed && !l.DryRun {
		l.scope.Dataset = l.options.Dataset
	}
	if !l.options.merges() && !l.DryRun {
		l.known, err = dedupe.ReadKnown(ctx, l.Store)
	}
	return err
}

// merge comes before the import is finished, so that its undo parts them, and before stories are linked again.
func (l *loader) merge(ctx context.Context, st derive.Store) (err error) {
	if !l.options.merges() || l.scope.Empty() {
		return nil
	}
	ctx, end := startSpan(ctx, "import merges")
	start := time.Now()
	l.options.Progress(StageMerges, 0, 0)
	job := dedupe.Job{Store: st, Run: l.Run, Plan: l.planOptions(false), Scope: &l.scope, Examples: maxMergeExamples}
	l.report.Duplicates, err = job.Merge(ctx)
	l.report.Stages = append(l.report.Stages, Stage{StageMerges, time.Since(start)})
	end(err)
	return err
}

// countDuplicates needs their list to be complete.
func (l *loader) countDuplicates(ctx context.Context) (err error) {
	if !l.options.merges() && !l.scope.Empty() {
		l.report.AddedDuplicates, err = l.known.Added(ctx, l.Store, &l.scope)
	}
	return err
}
