package mentions

import (
	"cmp"
	"slices"
	"sync"

	"interlock/domain"
)

// Dictionary finds a text's candidates in memory, as the store's index does by terms.
// It holds a million entities in a few arrays without pointers. Add them all, then read from any goroutine.
type Dictionary struct {
	// text holds each entity's key and names, which ends delimits.
	text     []byte
	ends     []int
	entities []entry
	postings []posting
	sorted   sync.Once
}

type entry struct {
	kind uint8 // indexes domain.EntityKinds
	// first and count pick its key and names out of ends.
	first, count uint32
}

type posting struct {
	anchor term
	entity uint32
}

// Add enters an entity.
func (d *Dictionary) Add(entity domain.Entity) {
	id, names := entity.ID(), entity.Names().All()
	for _, anchor := range anchorsOf(id.Kind, names) {
		d.postings = append(d.postings, posting{anchor, uint32(len(d.entities))})
	}
	if len(d.ends) == 0 {
		d.ends = []int{0}
	}
	d.entities = append(d.entities, entry{uint8(slices.Index(domain.EntityKinds, id.Kind)), uint32(len(d.ends)), uint32(len(names) + 1)})
	for _, text := range append([]string{id.Key}, names...) {
		d.text = append(d.text, text...)
		d.ends = append(d.ends, len(d.text))
	}
}

// Candidates returns the entities whose anchors the text probes.
func (d *Dictionary) Candidates(t *Text) []Candidate {
	d.sorted.Do(func() {
		slices.SortFunc(d.postings, func(a, b posting) int { return cmp.Compare(a.anchor, b.anchor) })
	})
	var found []uint32
	for _, probe := range t.probes {
		i, _ := slices.BinarySearchFunc(d.postings, probe, func(p posting, probe term) int { return cmp.Compare(p.anchor, probe) })
		for ; i < len(d.postings) && d.postings[i].anchor == probe; i++ {
			found = append(found, d.postings[i].entity)
		}
	}
	return domain.Map(sortedSet(found), d.candidate)
}

func (d *Dictionary) candidate(entity uint32) Candidate {
	e := d.entities[entity]
	texts := make([]string, e.count)
	for i := range e.count {
		texts[i] = string(d.text[d.ends[e.first+i-1]:d.ends[e.first+i]])
	}
	return Candidate{ID: domain.ID{Kind: domain.EntityKinds[e.kind], Key: texts[0]}, Names: texts[1:]}
}
