package jobs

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
)

// releaseTimeout bounds a shutdown's wait for the store. After it, the leases simply run out.
const releaseTimeout = 2 * time.Second

// step claims one batch and runs it. Its error is the store's or the context's, never a job's.
func (w *Worker) step(ctx context.Context, lane Lane) (outcome, error) {
	batch, err := w.claim(ctx, lane)
	if batch == nil {
		return outcome{}, err
	}
	result := outcome{worked: true}
	if err == nil {
		err = w.underLease(ctx, batch, func(ctx context.Context) error { return w.settle(ctx, batch, &result) })
	}
	if err == nil || errors.Is(err, errLeaseLost) {
		return result, nil
	}
	detached, cancel := context.WithTimeout(context.WithoutCancel(ctx), releaseTimeout)
	defer cancel()
	if err := batch.release(detached); err != nil && !errors.Is(err, errLeaseLost) {
		w.log.DebugContext(ctx, "background jobs will resume when their lease ends", "kind", batch.task.Kind, "error", err)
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
		for sleep(working, w.policy.Renew, nil); working.Err() == nil; sleep(working, w.policy.Renew, nil) {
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

// settle runs a batch. If that fails it runs each half, until it has found the jobs at fault.
func (w *Worker) settle(ctx context.Context, batch *Batch, result *outcome) error {
	cause := w.attempt(ctx, batch)
	switch {
	case cause == nil || errors.Is(cause, errLeaseLost):
		return nil
	case ctx.Err() != nil || domain.CodeOf(cause) == domain.CodeUnavailable:
		return cause
	case len(batch.jobs) > 1:
		first, second := *batch, *batch
		first.jobs, second.jobs = batch.jobs[:len(batch.jobs)/2], batch.jobs[len(batch.jobs)/2:]
		if err := w.settle(ctx, &first, result); err != nil {
			return err
		}
		return w.settle(ctx, &second, result)
	}
	failed, err := batch.retry(ctx)
	if errors.Is(err, errLeaseLost) {
		return nil
	} else if err != nil {
		return err
	}
	result.add(outcome{failed: failed, cause: fmt.Errorf("%s: %w", batch.task.Kind, cause)})
	if failed > 0 {
		w.log.ErrorContext(ctx, "a background job failed for good", "kind", batch.task.Kind, "error", cause)
	} else {
		w.log.WarnContext(ctx, "a background job will be retried", "kind", batch.task.Kind, "error", cause)
	}
	return nil
}

func (w *Worker) attempt(ctx context.Context, batch *Batch) (err error) {
	ctx, span := otel.Tracer("interlock/jobs").Start(ctx, "job "+string(batch.task.Kind),
		trace.WithAttributes(attribute.String("job.kind", string(batch.task.Kind)), attribute.Int("job.count", len(batch.jobs))))
	defer func() {
		if err != nil {
			span.SetStatus(codes.Error, string(domain.CodeOf(err)))
		}
		span.End()
	}()
	defer catch(&err)
	finish, err := batch.task.Handle(ctx, batch)
	if err != nil {
		return err
	}
	return batch.complete(ctx, finish)
}

// catch, when deferred, turns a handler's panic into the job's error.
func catch(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
	}
}
