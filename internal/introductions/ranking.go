package introductions

import (
	"cmp"
	"slices"
	"strings"

	"interlock/domain"
)

// tie is as much of an Introduction as its place in the list needs, since two large companies give millions.
type tie struct {
	days                int
	introducer, contact string
}

func (t tie) compare(other tie) int {
	if t.days != other.days {
		return other.days - t.days
	}
	return cmp.Or(strings.Compare(t.introducer, other.introducer), strings.Compare(t.contact, other.contact))
}

// ranking holds at most twice as many of the ties offered to it as its window needs.
type ranking struct {
	window domain.Window
	kept   []tie
	// last, once set, is the worst tie that can still be needed.
	last *tie
}

// isDue reports whether a tie comes after the window's position.
func (r *ranking) isDue(t tie) bool {
	after := r.window.After
	return after == nil || t.compare(tie{after.Count, after.Key, after.Text}) > 0
}

// mayTake reports whether a tie of so many days can still be needed.
func (r *ranking) mayTake(days int) bool { return r.last == nil || days >= r.last.days }

// offer returns false if the tie comes too late, as all worse ones then do.
func (r *ranking) offer(t tie) bool {
	if r.last != nil && t.compare(*r.last) > 0 {
		return false
	}
	if !r.isDue(t) {
		return true
	}
	if r.kept = append(r.kept, t); len(r.kept)/2 > r.window.First {
		slices.SortFunc(r.kept, tie.compare)
		r.kept = r.kept[:r.window.First+1]
		r.last = new(r.kept[r.window.First])
	}
	return true
}

func (r *ranking) page(total int) domain.Page[tie] {
	slices.SortFunc(r.kept, tie.compare)
	return domain.Cut(r.kept, r.window, total)
}
