package gather

import (
	"cmp"
	"context"
	"errors"

	"interlock/domain"
	"interlock/store"
)

// errGetOff tells a write that nothing of it is stored, and that it has to plan again.
var errGetOff = errors.New("the write cannot share this commit")

// A rider plans on its caller's goroutine, but only while the driver waits for it.
type rider struct {
	ctx context.Context
	// stopWaiting ends its own wait for the lock.
	stopWaiting context.CancelFunc
	// begin gives it the trip, or nil if that has ended.
	begin chan *trip
	// paused has the question that its plan waits on, or nil when the plan has ended.
	paused chan *question
	// over is closed when the trip is, whose outcome is then the rider's if it is kept.
	over    chan struct{}
	outcome error

	// The rest is the driver's to read while the rider is paused.
	trip    *trip
	needs   []spot
	bills   []bill
	off     bool
	changes *store.Changes
}

// A bill is for rows that a rider has read. It is paid only if the plan counts, so that no meter pays twice.
type bill struct {
	meter  *domain.Meter
	rows   int
	weight domain.Weight
}

func newRider(ctx context.Context, stopWaiting context.CancelFunc) *rider {
	return &rider{ctx: ctx, stopWaiting: stopWaiting, begin: make(chan *trip, 1), paused: make(chan *question, 1), over: make(chan struct{}), outcome: errGetOff}
}

// ride gives the write's outcome, or errGetOff.
func (r *rider) ride(plan store.Plan) error {
	select {
	case r.trip = <-r.begin:
	case <-r.over:
		return errGetOff
	}
	// Only the commit can say truly how it ended. So a caller who leaves has it cut short, and waits.
	if r.ctx.Err() == nil {
		defer context.AfterFunc(r.ctx, r.trip.halt)()
	}
	if waits, err := r.plan(plan); !waits {
		return err
	}
	<-r.over
	return r.outcome
}

// plan reports whether there are changes, which wait for the commit. Any other outcome rests only on what is stored, and is final.
func (r *rider) plan(plan store.Plan) (waits bool, err error) {
	defer func() { r.paused <- nil }()
	if err := r.ctx.Err(); err != nil {
		return false, err
	}
	changes, err := plan(reader{r})
	switch {
	case r.off:
		return false, errGetOff
	case err != nil || changes == nil:
		return false, cmp.Or(r.pay(), err)
	case !mayShare(changes):
		return false, errGetOff
	}
	r.changes = changes
	return true, nil
}

func (r *rider) pay() error {
	for _, b := range r.bills {
		if err := b.meter.Read(b.rows, b.weight); err != nil {
			return err
		}
	}
	return nil
}

// getOff is remembered, since a plan may pass over an error.
func (r *rider) getOff() error {
	r.off = true
	return errGetOff
}
