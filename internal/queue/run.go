package queue

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"interlock/domain"
	"interlock/store"
)

// releaseTimeout bounds a shutdown's wait for the store. After it, the leases simply run out.
const releaseTimeout = 2 * time.Second

var errCrashed = errors.New("the process that ran it was killed or crashed")

// step claims one batch and runs it. Its error is the store's or the context's, never a task's.
func (w *Worker) step(ctx context.Context, lane *heldLane, withFailed bool) (outcome, error) {
	if lane.heldAt(w.policy.Now()) {
		return outcome{}, nil
	}
	// Looking first keeps an idle worker from taking the writers' turn.
	routine, first, err := lane.next(ctx, backlog{w.store, w.policy.Now(), withFailed})
	if routine == nil || isSuspect(first) && !w.trial.TryLock() {
		return outcome{}, err
	}
	if isSuspect(first) {
		defer w.trial.Unlock()
	}
	batch, crashed, err := w.claim(ctx, lane.Lane, withFailed, isSuspect(first))
	if crashed != nil && err == nil {
		return w.report(ctx, crashed, errCrashed), nil
	} else if batch == nil {
		return outcome{}, err
	}
	result := outcome{worked: true, hadRoom: len(batch.tasks) < batch.routine.BatchSize}
	if err == nil {
		err = w.underLease(ctx, batch, func(ctx context.Context) error { return w.settle(ctx, batch, &result) })
	}
	if err == nil || errors.Is(err, errLeaseLost) {
		return result, nil
	}
	if later, is := errors.AsType[*Later](err); is {
		lane.hold(w.policy.Now().Add(later.Wait))
		result.putOff, err = later, nil
	}
	detached, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
	defer cancel()
	if err := batch.release(detached); err != nil && !errors.Is(err, errLeaseLost) {
		w.log.DebugContext(ctx, "background tasks will resume when their lease ends", "kind", batch.routine.Kind, "error", err)
	}
	return result, err
}

// underLease renews the batch's lease while work runs, and stops the work if the lease is lost.
func (w *Worker) underLease(ctx context.Context, batch *Batch, work func(context.Context) error) error {
	working, stop := context.WithCancelCause(ctx)
	var renewing sync.WaitGroup
	defer renewing.Wait()
	defer stop(nil)
	renewing.Go(func() {
		for store.Pause(working, w.policy.Renew) == nil {
			// Under ctx, since cancelling a statement costs Neo4j's driver all its connections.
			if err := batch.renew(ctx); errors.Is(err, errLeaseLost) {
				stop(err)
			}
		}
	})
	err := work(working)
	if err != nil && working.Err() != nil {
		return context.Cause(working)
	}
	return err
}

// settle runs a batch. If that fails it runs each half, until it has found the tasks at fault.
func (w *Worker) settle(ctx context.Context, batch *Batch, result *outcome) error {
	cause := w.attempt(ctx, batch)
	_, later := errors.AsType[*Later](cause)
	switch {
	case cause == nil || errors.Is(cause, errLeaseLost):
		return nil
	case later || ctx.Err() != nil || domain.CodeOf(cause) == domain.CodeUnavailable:
		return cause
	case len(batch.tasks) > 1:
		first, second := *batch, *batch
		first.tasks, second.tasks = batch.tasks[:len(batch.tasks)/2], batch.tasks[len(batch.tasks)/2:]
		if err := w.settle(ctx, &first, result); err != nil {
			return err
		}
		return w.settle(ctx, &second, result)
	}
	charged, err := batch.retry(ctx)
	if errors.Is(err, errLeaseLost) {
		return nil
	} else if err != nil {
		return err
	}
	result.add(w.report(ctx, charged, cause))
	return nil
}

// report logs an attempt that has been counted against tasks of one kind.
func (w *Worker) report(ctx context.Context, charged []store.Task, cause error) outcome {
	result := outcome{worked: true}
	for _, task := range charged {
		if task.Failed {
			result.add(outcome{failed: 1, cause: fmt.Errorf("%s: %w", task.Kind, cause)})
		}
	}
	if result.failed > 0 {
		w.log.ErrorContext(ctx, "background tasks have failed, and will be tried again later", "kind", charged[0].Kind, "tasks", result.failed, "error", cause)
	} else if len(charged) > 0 {
		w.log.WarnContext(ctx, "background tasks will be retried", "kind", charged[0].Kind, "tasks", len(charged), "error", cause)
	}
	return result
}

func (w *Worker) attempt(ctx context.Context, batch *Batch) (err error) {
	ctx, span := otel.Tracer("interlock/jobs").Start(ctx, "job "+string(batch.routine.Kind),
		trace.WithAttributes(attribute.String("job.kind", string(batch.routine.Kind)), attribute.Int("job.count", len(batch.tasks))))
	defer func() {
		if err != nil && (len(batch.tasks) == 1 || !errors.Is(err, ErrTooLarge)) {
			span.SetStatus(codes.Error, string(domain.CodeOf(err)))
		}
		span.End()
	}()
	defer catch(&err)
	finish, err := batch.routine.Handle(ctx, batch)
	if errors.Is(err, errOvertaken) {
		return batch.release(ctx)
	} else if err != nil {
		return err
	}
	return batch.complete(ctx, finish)
}

// catch, when deferred, turns a handler's panic into the task's error.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}
