package feed

import (
	"context"
	"log/slog"
	"time"

	"interlock/store"
)

// longestTrimPause is how long a change may outstay its age.
const longestTrimPause = time.Minute

// KeepFor drops the changes that are older than an age, again and again until the context ends.
func KeepFor(ctx context.Context, st store.ReadWriter, age time.Duration, log *slog.Logger) {
	for ; ctx.Err() == nil; _ = store.Pause(ctx, min(age/2, longestTrimPause)) {
		if err := DropBefore(ctx, st, time.Now().Add(-age)); err != nil && ctx.Err() == nil {
			log.WarnContext(ctx, "cannot drop old changes yet", "error", err)
		}
	}
}

// DropBefore drops the oldest changes, up to the first that is not from before a time. Other writers get their turns meanwhile.
func DropBefore(ctx context.Context, st store.ReadWriter, limit time.Time) error {
	for {
		through, err := lastBefore(ctx, st, limit)
		if err != nil || through == 0 {
			return err
		}
		if err := store.Apply(ctx, st, &store.Changes{Log: store.LogChanges{DropThrough: through}}); err != nil {
			return err
		}
	}
}

// lastBefore picks the end of the next batch to drop, or 0, by halving. Times rise with the entries, but for the skew between replicas' clocks.
func lastBefore(ctx context.Context, from store.LogReader, limit time.Time) (int, error) {
	marks, err := from.LogMarks(ctx, 0)
	for step := min(entriesAtOnce, marks.Head.Seq-marks.Floor.Seq); step > 0 && err == nil; step /= 2 {
		var probe store.LogMarks
		if probe, err = from.LogMarks(ctx, marks.Floor.Seq+step); err == nil && probe.Asked.At.Before(limit) {
			return probe.Asked.Seq, nil
		}
	}
	return 0, err
}
