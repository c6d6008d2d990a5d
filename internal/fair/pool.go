// Package fair shares what a server has a fixed amount of among its callers.
//
// One rule serves throughout: a caller may hold only so many times as much as it leaves free.
// Alone it gets most of the whole, and however many take all that they may, some is left for one more.
package fair

import "sync"

// poolGreed lets a caller that is alone hold seven eighths of a Pool.
const poolGreed = 7

// Pool lends units, such as slots or bytes, and refuses at once what it cannot lend.
type Pool struct {
	mu   sync.Mutex
	free int
	held map[string]int
}

// NewPool makes a pool with all its units free.
func NewPool(units int) *Pool { return &Pool{free: units, held: map[string]int{}} }

// Take reports whether the account got the units.
func (p *Pool) Take(account string, units int) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !mayTake(p.held[account]+units-1, p.free-units+1, poolGreed) {
		return false
	}
	p.free -= units
	p.held[account] += units
	return true
}

// Give returns units that the account took.
func (p *Pool) Give(account string, units int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.free += units
	if p.held[account] -= units; p.held[account] == 0 {
		delete(p.held, account)
	}
}

// mayTake is the rule, for one more unit.
func mayTake(held, free, greed int) bool { return held < greed*free }
