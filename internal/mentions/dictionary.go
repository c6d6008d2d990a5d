package mentions

import (
	"cmp"
	"slices"
	"sync"

	"interlock/domain"
	"interlock/domain/kinds"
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
	weight   int
}

type entry struct {
	kind    uint8 // indexes domain.EntityKinds
	linking uint8 // indexes linkings
	// first and count pick its key and names out of ends.
	first, count uint32
	weight       uint32
}

var linkings = []domain.Linking{domain.LinkingAutomatic, domain.LinkingWithEvidence, domain.LinkingNever}

type posting struct {
	anchor term
	entity uint32
}

// Add enters an entity.
func (d *Dictionary) Add(entity kinds.Entity) { d.AddUnder(entity, Anchors(entity)) }

// AddUnder is Add for a caller who has the entity's Anchors already, perhaps among other terms.
func (d *Dictionary) AddUnder(entity kinds.Entity, terms []string) {
	id, names := entity.ID(), entity.Names().All()
	for _, spelled := range terms {
		if anchor, is := unspell(spelled); is {
			d.postings = append(d.postings, posting{anchor, uint32(len(d.entities))})
		}
	}
	if len(d.ends) == 0 {
		d.ends = []int{0}
	}
	weight := weightOf(names)
	d.weight += weight
	d.entities = append(d.entities, entry{
		kind: uint8(slices.Index(domain.EntityKinds, id.Kind)), linking: uint8(slices.Index(linkings, entity.Names().Linking)),
		first: uint32(len(d.ends)), count: uint32(len(names) + 1), weight: uint32(weight),
	})
	for _, text := range append([]string{id.Key}, names...) {
		d.text = append(d.text, text...)
		d.ends = append(d.ends, len(d.text))
	}
}

// Weight measures the memory that matching all of the entities would take.
func (d *Dictionary) Weight() int { return d.weight }

// weightOf counts a name once, and a long one once more for each 32 bytes.
func weightOf(names []string) (weight int) {
	for _, name := range names {
		weight += 1 + len(name)/32
	}
	return weight
}

// Shortlist is the entities whose anchors a text probes. It is small until they are spelled out as Candidates.
type Shortlist struct {
	dictionary *Dictionary
	entities   []uint32
}

// Weight is their share of the Dictionary's.
func (s Shortlist) Weight() (weight int) {
	for _, entity := range s.entities {
		weight += int(s.dictionary.entities[entity].weight)
	}
	return weight
}

// Candidates spells them out.
func (s Shortlist) Candidates() []Candidate { return domain.Map(s.entities, s.dictionary.candidate) }

// Shortlist looks up a text's probes.
func (d *Dictionary) Shortlist(t *Text) Shortlist {
	d.sorted.Do(func() {
		slices.SortFunc(d.postings, func(a, b posting) int { return cmp.Compare(a.anchor, b.anchor) })
	})
	var found []uint32
	for _, probe := range t.probes {
		i, _ := slices.BinarySearchFunc(d.postings, probe, func(p posting, probe term) int { return cmp.Compare(p.anchor, probe) })
		for n, p := range d.postings[i:] {
			if p.anchor != probe || probe&briefBit != 0 && n > MostBriefBearers {
				break
			}
			found = append(found, p.entity)
		}
	}
	return Shortlist{d, sortedSet(found)}
}

func (d *Dictionary) candidate(entity uint32) Candidate {
	e := d.entities[entity]
	texts := make([]string, e.count)
	for i := range e.count {
		texts[i] = string(d.text[d.ends[e.first+i-1]:d.ends[e.first+i]])
	}
	return Candidate{ID: domain.ID{Kind: domain.EntityKinds[e.kind], Key: texts[0]}, Names: texts[1:], Linking: linkings[e.linking]}
}
