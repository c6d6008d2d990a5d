package fair

import (
	"cmp"
	"context"
	"slices"
	"sync"
)

// turnGreed lets a caller that is alone have half of the turns: one that has begun cannot be taken back.
const turnGreed = 1

// Turns lets a fixed number of callers use something at once, and has the others wait.
// The next is the account that has the fewest turns, and among those the one that was served longest ago.
type Turns struct {
	mu       sync.Mutex
	free     int
	accounts map[string]*account
	served   int
}

type account struct {
	held, servedAt int
	// waiting is in the order of arrival. A channel is closed when its turn has come.
	waiting []chan struct{}
}

// NewTurns makes Turns for so many users at once.
func NewTurns(atOnce int) *Turns { return &Turns{free: atOnce, accounts: map[string]*account{}} }

// Take waits for a turn, as long as the context lasts. After success the account must End it.
func (t *Turns) Take(ctx context.Context, name string) error {
	turn := make(chan struct{})
	t.change(name, func(a *account) { a.waiting = append(a.waiting, turn) })
	select {
	case <-turn:
		return nil
	case <-ctx.Done():
		t.change(name, func(a *account) {
			if place := slices.Index(a.waiting, turn); place >= 0 {
				a.waiting = slices.Delete(a.waiting, place, place+1)
			} else {
				t.end(a) // The turn came at the same moment.
			}
		})
		return ctx.Err()
	}
}

// End ends one of the account's turns.
func (t *Turns) End(name string) { t.change(name, t.end) }

func (t *Turns) end(a *account) {
	a.held--
	t.free++
}

// change applies a change to an account, and then begins every turn that can begin.
func (t *Turns) change(name string, apply func(*account)) {
	t.mu.Lock()
	defer t.mu.Unlock()
	a := t.accounts[name]
	if a == nil {
		a = &account{}
		t.accounts[name] = a
	}
	if apply(a); a.held == 0 && len(a.waiting) == 0 {
		delete(t.accounts, name)
	}
	for next := t.next(); next != nil && mayTake(next.held, t.free, turnGreed); next = t.next() {
		close(next.waiting[0])
		t.free, t.served = t.free-1, t.served+1
		next.held, next.servedAt, next.waiting = next.held+1, t.served, next.waiting[1:]
	}
}

func (t *Turns) next() (next *account) {
	for _, a := range t.accounts {
		if len(a.waiting) > 0 && (next == nil || cmp.Or(a.held-next.held, a.servedAt-next.servedAt) < 0) {
			next = a
		}
	}
	return next
}
