package gather

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"
	"time"

	"interlock/domain"
	"interlock/store"
)

// The riders' reads are bounded as a whole. Past a bound, each write reads for itself, within its own limits.
const (
	maxRows     = 50_000
	maxBytes    = 32 << 20
	maxReadTime = 10 * time.Second
)

// A trip is one shared commit.
type trip struct {
	stored store.Reader
	halt   context.CancelFunc
	riders []*rider
	// kept are the riders whose changes are in the load.
	kept []*rider
	load load
}

// plan gives the changes of the driver and of all riders that can follow it.
func (t *trip) plan(driving context.Context, drivers *store.Changes) (*store.Changes, error) {
	for _, r := range t.riders {
		r.stopWaiting()
	}
	t.load.add(drivers)
	planned, err := t.planRiders(driving)
	if err != nil {
		return nil, err
	}
	// The log's times rise with its numbers.
	slices.SortStableFunc(planned, func(a, b *rider) int { return loggedAt(a.changes).Compare(loggedAt(b.changes)) })
	for _, r := range planned {
		if !t.load.admits(r.needs, r.changes) {
			continue
		}
		if err := cmp.Or(r.ctx.Err(), r.pay()); err != nil {
			r.outcome = err
			continue
		}
		t.load.add(r.changes)
		t.kept = append(t.kept, r)
	}
	return t.load.merged(), nil
}

func loggedAt(changes *store.Changes) time.Time {
	if len(changes.Log.Append) == 0 {
		return time.Time{}
	}
	return changes.Log.Append[0].At
}

// planRiders runs one plan at a time up to its next question, and answers like questions together. It returns those with changes.
func (t *trip) planRiders(driving context.Context) (planned []*rider, _ error) {
	reading, cancel := context.WithTimeout(context.Background(), maxReadTime)
	defer cancel()
	defer context.AfterFunc(driving, cancel)()
	reading, meter := domain.WithMeter(reading, domain.Limits{ReadRows: maxRows})
	meter.DrawOn(new(allowance))

	var open []*question
	await := func(r *rider) {
		if q := <-r.paused; q != nil {
			open = append(open, q)
		} else if r.changes != nil {
			planned = append(planned, r)
		}
	}
	for _, r := range t.riders {
		r.begin <- t
		await(r)
	}
	for len(open) > 0 {
		var alike []*question
		alike, open = commonest(open)
		// A read that fails may have ended the transaction.
		if err := answer(reading, t.stored, alike); err != nil {
			return nil, err
		}
		for _, q := range alike {
			close(q.answered)
			await(q.rider)
		}
	}
	return planned, nil
}

// commonest picks the questions of the form that most have. The others' plans may yet be joined by more.
func commonest(open []*question) (alike, rest []*question) {
	counts, most := map[form]int{}, open[0].form
	for _, q := range open {
		if counts[q.form]++; counts[q.form] > counts[most] {
			most = q.form
		}
	}
	for _, q := range open {
		if q.form == most {
			alike = append(alike, q)
		} else {
			rest = append(rest, q)
		}
	}
	return alike, rest
}

// end tells each rider its outcome.
func (t *trip) end(outcome error) {
	for _, r := range t.kept {
		r.outcome = outcome
	}
	for _, r := range t.riders {
		close(r.over)
	}
}

// allowance is the memory that the riders' reads have taken.
type allowance struct{ bytes atomic.Int64 }

func (a *allowance) Hold(bytes int) error {
	if a.bytes.Add(int64(bytes)) > maxBytes {
		return errGetOff
	}
	return nil
}
