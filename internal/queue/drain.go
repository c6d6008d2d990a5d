package queue

import (
	"context"
	"errors"
	"time"

	"interlock/store"
)

// Drain works, one lane after another, until no task of theirs is pending. It waits for retries and for other workers,
// and leaves to Run the failed tasks and the lanes that a Later holds. Beside a server that is written to, the queue
// may never be empty, so it leaves the later tasks to that one's worker. It fails if the store does, or if a task does.
func (w *Worker) Drain(ctx context.Context) error {
	var total outcome
	err := w.drain(ctx, &total)
	return errors.Join(err, total.err())
}

func (w *Worker) drain(ctx context.Context, total *outcome) error {
	rounds := handover{began: w.policy.Now()}
	for pause := time.Millisecond; ; pause = min(2*pause, w.policy.Poll) {
		for _, lane := range w.lanes {
			for more := true; more; {
				outcome, err := w.step(ctx, lane, false)
				if err != nil {
					return err
				}
				total.add(outcome)
				if over, err := w.mayHandOver(ctx, &rounds); over || err != nil {
					return err
				}
				more = outcome.worked
			}
		}
		if pending, err := w.hasPending(ctx); err != nil || !pending {
			return err
		}
		sleep(ctx, pause, w.alarms[len(w.lanes)])
	}
}

// handover counts rounds. One ends when no task that was due at its beginning is left, and another worker is at work.
type handover struct {
	began time.Time
	ended int
}

// roundsToHandOver cover the tasks that were queued at first, and those that they have led to.
const roundsToHandOver = 4

// mayHandOver is for between two batches, when any lease is another worker's.
func (w *Worker) mayHandOver(ctx context.Context, rounds *handover) (bool, error) {
	now := w.policy.Now()
	if leased, err := w.store.LeasedKinds(ctx, now); err != nil || len(leased) == 0 {
		return false, err
	}
	if oldest, err := w.oldestPending(ctx); err != nil || oldest != nil && !oldest.Due.After(rounds.began) {
		return false, err
	}
	rounds.began, rounds.ended = now, rounds.ended+1
	return rounds.ended == roundsToHandOver, nil
}

func (w *Worker) hasPending(ctx context.Context) (bool, error) {
	pending, _, err := w.store.TaskCounts(ctx)
	if err != nil || pending == 0 || !w.Partial && len(w.freeLanes()) == len(w.lanes) {
		return pending > 0, err
	}
	oldest, err := w.oldestPending(ctx)
	return oldest != nil, err
}

func (w *Worker) freeLanes() (free []Lane) {
	for _, lane := range w.lanes {
		if !lane.heldAt(w.policy.Now()) {
			free = append(free, lane.Lane)
		}
	}
	return free
}

// oldestPending is the free lanes' task that is due first, leased or not; nil if they have none.
func (w *Worker) oldestPending(ctx context.Context) (oldest *store.Task, _ error) {
	all := backlog{TaskReader: w.store, now: w.policy.Now().Add(2 * w.policy.LongestRest)}
	for _, lane := range w.freeLanes() {
		for _, routine := range lane {
			due, err := all.due(ctx, routine.Kind, 1)
			if err != nil {
				return nil, err
			} else if len(due) > 0 && (oldest == nil || due[0].Due.Before(oldest.Due)) {
				oldest = &due[0]
			}
		}
	}
	return oldest, nil
}
