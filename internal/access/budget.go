package access

import (
	"maps"
	"sync"
	"time"
)

// Budgets give each account a number of points a minute, of which it can save up one minute's worth.
// Work is paid for afterwards, so an account can run into debt, and must then wait it off.
type Budgets struct {
	perMinute float64

	mu sync.Mutex
	// fullAt is when each account will have all its points again. An absent one has them now.
	fullAt map[string]time.Time
	swept  time.Time
}

// NewBudgets starts every account full.
func NewBudgets(pointsPerMinute int) *Budgets {
	return &Budgets{perMinute: float64(pointsPerMinute), fullAt: map[string]time.Time{}}
}

// Wait is how long the account must wait before it may ask for more work; 0 if it has points.
func (b *Budgets) Wait(account string) time.Duration {
	b.mu.Lock()
	defer b.mu.Unlock()
	return max(0, b.refill(account)-time.Minute)
}

// Charge takes points from the account and returns how many are left.
func (b *Budgets) Charge(account string, points int) int {
	b.mu.Lock()
	defer b.mu.Unlock()
	now := time.Now()
	if now.Sub(b.swept) > time.Minute {
		maps.DeleteFunc(b.fullAt, func(_ string, fullAt time.Time) bool { return fullAt.Before(now) })
		b.swept = now
	}
	refill := b.refill(account) + time.Duration(float64(points)*float64(time.Minute)/b.perMinute)
	b.fullAt[account] = now.Add(refill)
	return max(0, int((time.Minute-refill).Seconds()*b.perMinute/60))
}

func (b *Budgets) refill(account string) time.Duration {
	return max(0, time.Until(b.fullAt[account]))
}
