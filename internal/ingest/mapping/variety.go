package mapping

import (
	"hash/maphash"

	"interlock/domain"
)

// A list column is judged by its first items, if it has enough.
const (
	fewestItemsJudged = 100
	mostItemsJudged   = 200_000
	nearlyAll         = 0.95
)

// variety measures how many of a list column's items differ.
type variety struct {
	items    int
	distinct map[uint64]struct{}
}

var varietySeed = maphash.MakeSeed()

func (v *variety) add(item string) {
	if v.items == mostItemsJudged {
		return
	}
	if v.distinct == nil {
		v.distinct = map[uint64]struct{}{}
	}
	v.items++
	v.distinct[maphash.String(varietySeed, domain.TraitKey(item))] = struct{}{}
}

func (v *variety) nearlyAllUnique() bool {
	return v.items >= fewestItemsJudged && float64(len(v.distinct)) >= nearlyAll*float64(v.items)
}
