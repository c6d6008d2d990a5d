// Package gather lets small writes that wait for a store's lock share the commit of the one that gets it.
//
// That one is the driver, and the others are its riders. The driver plans as if it were alone. The riders then plan on what
// is stored, and their reads share statements. A rider is kept only if no write ahead of it changes anything that it
// has read or would change, so the commit equals those writes one after another. Any other rider gets off, and drives later.
package gather

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"interlock/domain"
	"interlock/store"
)

// Commit is a store's write of one plan. It runs the plan at most once, and returns soon after its context ends.
type Commit func(context.Context, store.Plan) error

// Unconfirmed is the error of a Commit that may have taken effect all the same. Each write in it gets that error, joined
// with ErrShared, and the store has to find out for each.
type Unconfirmed interface {
	error
	Unconfirmed()
}

// ErrShared marks an Unconfirmed error whose cause may be another write's.
var ErrShared = errors.New("the commit was shared")

// Turn runs a write when it is its caller's turn.
type Turn func(ctx context.Context, write func() error) error

type turnKey struct{}

// Willing lets a Write under the context ride, if its plan reads only through its Reader. After getting off, it waits in turn.
func Willing(ctx context.Context, turn Turn) context.Context {
	return context.WithValue(ctx, turnKey{}, turn)
}

// Stop is where the writes of one store wait. Its zero value is ready.
type Stop struct {
	mu      sync.Mutex
	waiting []*rider
}

// Write is commit, by itself or together with others.
func (s *Stop) Write(ctx context.Context, plan store.Plan, commit Commit) error {
	turn, willing := ctx.Value(turnKey{}).(Turn)
	if store.WantsPlans(ctx) {
		return commit(ctx, plan) // Its caller is shown the statements, which must be its own.
	} else if !willing {
		return s.drive(ctx, plan, commit)
	}
	waiting, stopWaiting := context.WithCancel(ctx)
	defer stopWaiting()
	r := newRider(ctx, stopWaiting)
	s.mu.Lock()
	s.waiting = append(s.waiting, r)
	s.mu.Unlock()

	staysBehind := sync.OnceValue(func() bool { return s.leave(r) })
	err := s.drive(waiting, func(stored store.Reader) (*store.Changes, error) {
		if !staysBehind() {
			return nil, errGetOff
		}
		changes, err := plan(stored)
		if !takesRiders(changes, err) {
			s.sendOff()
		}
		return changes, err
	}, commit)
	if staysBehind() {
		return err
	}
	if err = r.ride(plan); !errors.Is(err, errGetOff) {
		return err
	}
	return turn(ctx, func() error { return s.drive(ctx, plan, commit) })
}

// leave reports false if a driver has picked the rider up.
func (s *Stop) leave(r *rider) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	place := slices.Index(s.waiting, r)
	if place >= 0 {
		s.waiting = slices.Delete(s.waiting, place, place+1)
	}
	return place >= 0
}

// maxRiders bounds the statements that they share.
const maxRiders = 64

func (s *Stop) pickUp() []*rider {
	s.mu.Lock()
	defer s.mu.Unlock()
	riders := slices.Clone(s.waiting[:min(len(s.waiting), maxRiders)])
	s.waiting = slices.Delete(s.waiting, 0, len(riders))
	return riders
}

// sendOff has those who wait take turns by caller. Else they would drive in the order of their coming, however many are one caller's.
func (s *Stop) sendOff() {
	for _, r := range s.pickUp() {
		r.stopWaiting()
		close(r.over)
	}
}

func takesRiders(changes *store.Changes, err error) bool {
	return err == nil && changes != nil && mayShare(changes)
}

// drive commits the plan with whoever waits by then. If that surely fails, each tries for itself.
func (s *Stop) drive(ctx context.Context, plan store.Plan, commit Commit) error {
	shared, err := s.driveOnce(ctx, plan, commit)
	if shared && errors.Is(err, errGetOff) {
		return commit(ctx, plan)
	}
	return err
}

func (s *Stop) driveOnce(ctx context.Context, plan store.Plan, commit Commit) (shared bool, err error) {
	driving, halt := context.WithCancel(ctx)
	defer halt()
	payer := &payer{Context: driving, unmetered: domain.WithoutMeter(driving)}
	var t *trip
	err = errGetOff // which is what the riders hear of a panic
	defer func() {
		if t != nil {
			t.end(err)
		}
	}()
	err = commit(payer, func(stored store.Reader) (*store.Changes, error) {
		changes, err := plan(stored)
		if !takesRiders(changes, err) || driving.Err() != nil {
			return changes, err
		}
		riders := s.pickUp()
		if len(riders) == 0 {
			return changes, nil
		}
		t = &trip{stored: stored, halt: halt, riders: riders, load: load{changed: map[spot]bool{}}}
		payer.shared.Store(true)
		return t.plan(driving, changes)
	})
	if t == nil || err == nil {
		return false, err
	}
	if _, unconfirmed := errors.AsType[Unconfirmed](err); unconfirmed {
		return true, errors.Join(err, ErrShared)
	}
	return true, errGetOff
}

// payer is a driver's context, which loses its meter once its statements serve others too.
type payer struct {
	context.Context
	unmetered context.Context
	shared    atomic.Bool
}

func (p *payer) Value(key any) any {
	if p.shared.Load() {
		return p.unmetered.Value(key)
	}
	return p.Context.Value(key)
}
