package introductions

import (
	"cmp"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
)

// tie is an Introduction that costs no allocation, since two large companies give millions.
type tie struct {
	days         int
	mine, theirs *kinds.Employment
}

func (t tie) compareTo(days int, introducer, contact string) int {
	if t.days != days {
		return days - t.days
	}
	return cmp.Or(strings.Compare(t.mine.Person, introducer), strings.Compare(t.theirs.Person, contact))
}

func (t tie) compare(other tie) int {
	return t.compareTo(other.days, other.mine.Person, other.theirs.Person)
}

func (t tie) introduction() Introduction {
	kind := WorkedTogether
	if t.days == 0 {
		kind = Alumnus
	}
	return Introduction{t.mine.Person, t.theirs.Person, kind, t.days, []*kinds.Employment{t.mine, t.theirs}}
}

// ranking counts the ties offered to it, and holds at most twice as many as its window needs.
type ranking struct {
	window domain.Window
	total  int
	kept   []tie
	// last, once set, is the worst tie that can still be needed.
	last *tie
}

func (r *ranking) offer(t tie) {
	r.total++
	if after := r.window.After; after != nil && t.compareTo(after.Count, after.Key, after.Text) <= 0 {
		return
	}
	if r.last != nil && t.compare(*r.last) > 0 {
		return
	}
	if r.kept = append(r.kept, t); len(r.kept)/2 > r.window.First {
		slices.SortFunc(r.kept, tie.compare)
		r.kept = r.kept[:r.window.First+1]
		r.last = new(r.kept[r.window.First])
	}
}

func (r *ranking) page() domain.Page[Introduction] {
	slices.SortFunc(r.kept, tie.compare)
	return domain.Cut(domain.Map(r.kept, tie.introduction), r.window, r.total)
}
