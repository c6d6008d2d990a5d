package ingest

import (
	"hash/maphash"
	"slices"

	"interlock/internal/edit"
	"interlock/internal/layout"
)

var identitySeed = maphash.MakeSeed()

// hashOf is 0 for no identity.
func hashOf(id edit.Identity) uint64 {
	if id == (edit.Identity{}) {
		return 0
	}
	return maphash.Comparable(identitySeed, id)
}

// identities are those of the rows loaded so far into the table in hand, from all its feeds.
// With them, where a batch or a source ends makes no difference to which rows are one link.
type identities struct {
	table *layout.Table
	feeds []map[uint64]compactPlace
}

// follow takes in whatever the next feed's tally will see.
func (i *identities) follow(next *tally) {
	if i.table != next.layout {
		*i = identities{table: next.layout}
	}
	i.feeds = append(i.feeds, next.seen)
}

func (i *identities) has(id edit.Identity) bool {
	hash := hashOf(id)
	return slices.ContainsFunc(i.feeds, func(seen map[uint64]compactPlace) bool {
		_, found := seen[hash]
		return found
	})
}
