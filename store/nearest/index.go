// Package nearest searches vectors in memory. It compares sign bits to draw up
// a shortlist, and then scores the shortlist exactly.
package nearest

import (
	"cmp"
	"slices"

	"interlock/store"
)

// Index holds companies' vectors of one dimension. Searches may run concurrently, but not with Put.
type Index struct {
	slots   map[string]int32
	entries []entry
	// signs holds a run of blocks for each entry.
	signs []block
	// all lists every slot, which spares most searches from doing so.
	all []int32
	// vacant are the slots of companies that have lost their vectors.
	vacant map[int32]struct{}
}

type entry struct {
	store.CompanyVector
	length float64
}

// New makes an index of the vectors.
func New(vectors []store.CompanyVector) *Index {
	index := &Index{
		slots:   make(map[string]int32, len(vectors)),
		entries: make([]entry, 0, len(vectors)),
		vacant:  map[int32]struct{}{},
	}
	for _, vector := range vectors {
		index.Put(vector)
	}
	return index
}

// Put adds, replaces or, given a nil Vector, removes a company's vector. It keeps the Vector without copying.
func (x *Index) Put(vector store.CompanyVector) {
	slot, known := x.slots[vector.Company]
	switch {
	case known && vector.Vector == nil:
		x.entries[slot].Vector = nil
		x.vacant[slot] = struct{}{}
	case known:
		signs := signsOf(vector.Vector)
		copy(x.signs[int(slot)*len(signs):], signs)
		x.entries[slot] = entry{vector, vector.Vector.Length()}
		delete(x.vacant, slot)
	case vector.Vector != nil:
		x.slots[vector.Company] = int32(len(x.entries))
		x.all = append(x.all, int32(len(x.entries)))
		x.signs = append(x.signs, signsOf(vector.Vector)...)
		x.entries = append(x.entries, entry{vector, vector.Vector.Length()})
	}
}

// Vectors looks up the companies' vectors.
func (x *Index) Vectors(companies []string) []store.CompanyVector {
	vectors := make([]store.CompanyVector, len(companies))
	for i, company := range companies {
		vectors[i].Company = company
		if slot, known := x.slots[company]; known {
			vectors[i].Vector = x.entries[slot].Vector
		}
	}
	return vectors
}

// Len counts the vectors.
func (x *Index) Len() int { return len(x.entries) - len(x.vacant) }

// candidates lists the slots of the companies in among (all, if it is nil) and not in except, in order.
func (x *Index) candidates(among, except []string) []int32 {
	if among == nil && len(except) == 0 && len(x.vacant) == 0 {
		return x.all
	}
	admitted := slices.Repeat([]bool{among == nil}, len(x.entries))
	x.mark(admitted, among, true)
	x.mark(admitted, except, false)
	for slot := range x.vacant {
		admitted[slot] = false
	}
	slots := make([]int32, 0, cmp.Or(len(among), len(admitted)))
	for slot, in := range admitted {
		if in {
			slots = append(slots, int32(slot))
		}
	}
	return slots
}

func (x *Index) mark(slots []bool, companies []string, as bool) {
	for _, company := range companies {
		if slot, known := x.slots[company]; known {
			slots[slot] = as
		}
	}
}
