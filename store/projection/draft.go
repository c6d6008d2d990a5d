package projection

import (
	"cmp"
	"encoding/binary"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/adjacency"
)

// draft is the copy that its follower changes. What is put shows once it is settled, and between two such calls nothing is put twice.
type draft struct {
	held
	// entered and removed are the changes that the index lacks.
	entered, removed []entry
}

func newDraft() *draft {
	return &draft{held: held{graph: adjacency.New(), shelves: make([]shelf, len(kinds.All))}}
}

func (d *draft) snapshot() *held {
	copied := d.held
	copied.graph, copied.shelves = d.graph.Snapshot(), slices.Clone(d.shelves)
	return &copied
}

// putNode removes the node, with the links that are from it, if record is nil. Its id is never used again.
func (d *draft) putNode(node domain.ID, record kinds.Record) {
	kind, tag := kinds.Named(node.Kind), store.KeyTag(node.Key)
	on, id := d.shelf(kind), d.findTagged(node, tag)
	switch {
	case id == 0 && record == nil:
		return
	case id == 0:
		on.last++
		id, d.entered = on.last, append(d.entered, entry{tag, on.last, placeOf(kind)})
	case record == nil:
		for _, link := range linkKinds {
			if slices.Contains(link.From.Of, node.Kind) {
				d.putLinks(link, node, nil)
			}
		}
		node.Key, d.removed = "", append(d.removed, entry{tag, id, placeOf(kind)})
	}
	on.putNode(id, record)
	if walked, is := adjacency.KindOf(node.Kind); is {
		d.graph.AddNode(walked.Ref(id), node.Key)
	}
	switch record := record.(type) {
	case *kinds.Company:
		d.graph.AddCompany(id, record.Headcount)
	case *kinds.Story:
		d.graph.AddStory(id, record.Published, record.Topics)
	}
}

// putLinks replaces those of a kind that are from a node. It leaves out a link to a node that the copy lacks:
// that was written after the nodes were read, and so its note is still to come.
func (d *draft) putLinks(kind *kinds.Kind, owner domain.ID, links []kinds.Record) {
	from := d.ref(owner)
	if kind == kinds.TraitLinks {
		d.putTraits(from.ID(), kinds.As[*kinds.TraitLink](links))
		return
	}
	on, free := d.shelf(kind), d.graph.Drop(kind, from)
	for _, link := range links {
		to, id := d.ref(kind.To.Node(link)), uint32(0)
		if to == 0 {
			continue
		} else if kind.Key != nil {
			id, free = on.take(free)
			on.records.Set(id, kinds.AppendPacked(binary.AppendUvarint(binary.AppendUvarint(make([]byte, 0, 128), uint64(from)), uint64(to)), link)...)
		}
		switch link := link.(type) {
		case *kinds.Employment:
			d.graph.AddJob(from, to, id, link.Tenure(), link.Role())
		case *kinds.StoryLink:
			if link.Mentions() {
				d.graph.AddMention(from, to, link.Cited())
			}
		default:
			d.graph.AddLink(kind, from, to, id)
		}
	}
	for _, id := range free {
		on.records.Set(id)
	}
}

// longBytes is the most of a node that is held. A few long texts would use up the budget, and slow each change to their page.
const longBytes = 16 << 10

func (s *shelf) putNode(id uint32, record kinds.Record) {
	var packed []byte
	if record != nil {
		packed = kinds.AppendPacked(make([]byte, 0, 256), record)
	}
	if len(packed) > longBytes {
		kind := kinds.Of(record)
		bare := kind.New()
		_ = kind.Key.Set(bare, kinds.KeyOf(record)) // a text always fits
		packed = kinds.AppendPacked(nil, bare)
		s.long.Set(id, true)
	} else if s.long.One(id) {
		s.long.Set(id)
	}
	s.records.Set(id, packed...)
}

// take gives one of the free ids, or else a new one.
func (s *shelf) take(free []uint32) (id uint32, rest []uint32) {
	if len(free) > 0 {
		return free[0], free[1:]
	}
	s.last++
	return s.last, nil
}

func (d *draft) putTraits(company uint32, links []*kinds.TraitLink) {
	var traits []traitLink
	for _, link := range links {
		if id := d.find(link.Trait); id != 0 {
			traits = append(traits, traitLink{id, placeOf(kinds.Named(link.Trait.Kind)), link.Former})
		}
	}
	d.traits.Set(company, traits...)
}

// flush is the part of settle that is done after each page, to hold less.
func (d *draft) flush() {
	for i := range d.shelves {
		d.shelves[i].records.Flush()
		d.shelves[i].long.Flush()
	}
	d.traits.Flush()
	d.graph.Flush()
}

func (d *draft) settle() {
	d.flush()
	order := kinds.Employments.Order()
	d.graph.Settle(func(a, b uint32) int {
		first, _ := d.packed(kinds.Employments, a)
		second, _ := d.packed(kinds.Employments, b)
		return order.ComparePacked(kinds.Employments, first, second)
	})

	entered, removed := d.entered, domain.SetOf(d.removed)
	slices.SortFunc(entered, func(a, b entry) int { return cmp.Compare(a.tag, b.tag) })
	buckets := domain.Map(slices.Concat(entered, d.removed), func(e entry) uint32 { return bucketOf(e.tag) })
	d.entered, d.removed = nil, nil
	d.index.Rewrite(buckets, func(bucket uint32, old, into []entry) []entry {
		for _, e := range old {
			if !removed[e] {
				into = append(into, e)
			}
		}
		for ; len(entered) > 0 && bucketOf(entered[0].tag) == bucket; entered = entered[1:] {
			into = append(into, entered[0])
		}
		return into
	})
}
