package ingest

import (
	"context"
	"iter"
	"time"

	"interlock/domain"
	"interlock/internal/edit"
	"interlock/store"
)

// An import keeps a server from starting its rebuilds by putting them off again
// and again. So edit.RebuildHold is also how long those of a killed import wait.
const holdRenewal = edit.RebuildHold / 5

// hold is the rebuilds, and the announcement of a reload, that an import has asked for.
type hold struct {
	rebuilds []store.TaskID
	renewed  time.Time
}

// renew takes on more rebuilds, and returns the work that puts off all of them.
func (h *hold) renew(more []store.Work) []store.Work {
	h.rebuilds = domain.Distinct(append(h.rebuilds, domain.Map(more, func(work store.Work) store.TaskID { return work.TaskID })...))
	h.renewed = time.Now()
	return domain.Map(h.rebuilds, func(id store.TaskID) store.Work { return store.Work{TaskID: id, Due: h.renewed.Add(edit.RebuildHold)} })
}

// holding yields the steps, and between them one that renews the hold, for a source that is slow or brings no changes.
func (l *loader) holding(steps <-chan step) iter.Seq[step] {
	return func(yield func(step) bool) {
		ticker := time.NewTicker(holdRenewal)
		defer ticker.Stop()
		for {
			take, more := step(l.keepHold), true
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

func (l *loader) keepHold(ctx context.Context) error {
	if l.hold.rebuilds == nil || time.Since(l.hold.renewed) < holdRenewal {
		return nil
	}
	return l.store.Write(ctx, func(store.Reader) (*store.Changes, error) { return &store.Changes{Enqueue: l.hold.renew(nil)}, nil })
}
