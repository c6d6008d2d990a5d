package projection

import (
	"encoding/binary"
	"iter"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/adjacency"
	"interlock/store/chains"
	"interlock/store/paged"
)

// The copy holds every node, and the links that walks follow or that lead to traits. It holds no ad ID, and no story's body.
var (
	nodeKinds = slices.DeleteFunc(slices.Clone(kinds.All), func(kind *kinds.Kind) bool { return !kind.IsNode() })
	linkKinds = append(slices.Clone(chains.Kinds), kinds.TraitLinks)
)

func isHeld(kind *kinds.Kind) bool { return kind.IsNode() || slices.Contains(linkKinds, kind) }

func isHeldWhole(kind *kinds.Kind) bool {
	return kind.IsNode() && !slices.ContainsFunc(kind.Fields, func(field *kinds.Field) bool { return field.Apart })
}

// held is the copy at one time. Ids are its own, and begin at 1 in each kind.
type held struct {
	graph *adjacency.Graph
	// shelves are by a kind's place in kinds.All.
	shelves []shelf
	// index finds the nodes by the bucket of their tags.
	index paged.Lists[entry]
	// traits has each company's, in the order of their keys.
	traits paged.Lists[traitLink]
}

// shelf has the records of a kind by id: a node's kinds.Packed, and a link's behind the refs of its ends.
type shelf struct {
	records paged.Lists[byte]
	// long marks the nodes of which it has only the key.
	long paged.Lists[bool]
	last uint32
}

type entry struct {
	tag, id uint32
	kind    uint8
}

type traitLink struct {
	id     uint32
	kind   uint8
	former bool
}

func bucketOf(tag uint32) uint32 { return tag >> 12 }

func placeOf(kind *kinds.Kind) uint8 { return uint8(slices.Index(kinds.All, kind)) }

func (h *held) shelf(kind *kinds.Kind) *shelf { return &h.shelves[placeOf(kind)] }

func (h *held) bytes() int {
	sum := h.graph.Bytes() + h.index.Bytes() + h.traits.Bytes()
	for i := range h.shelves {
		sum += h.shelves[i].records.Bytes() + h.shelves[i].long.Bytes()
	}
	return sum
}

// packed gives a record without a link's ends; nothing for an id that is not in use.
func (h *held) packed(kind *kinds.Kind, id uint32) (record kinds.Packed, ends [2]adjacency.Ref) {
	record = h.shelf(kind).records.Of(id)
	for side := 0; kind.IsLink() && side < len(ends); side++ {
		ref, width := binary.Uvarint(record)
		record, ends[side] = record[width:], adjacency.Ref(ref)
	}
	return record, ends
}

func (h *held) key(kind *kinds.Kind, id uint32) []byte {
	return kinds.Packed(h.shelf(kind).records.Of(id)).Text(kind.Key)
}

// find gives a node's id, or 0.
func (h *held) find(node domain.ID) uint32 { return h.findTagged(node, store.KeyTag(node.Key)) }

func (h *held) findTagged(node domain.ID, tag uint32) uint32 {
	for _, e := range h.index.Of(bucketOf(tag)) {
		if kind := kinds.All[e.kind]; e.tag == tag && kind.Name == node.Kind && string(h.key(kind, e.id)) == node.Key {
			return e.id
		}
	}
	return 0
}

// ref is 0 for what is not an entity or a story of the copy.
func (h *held) ref(node domain.ID) adjacency.Ref {
	if kind, walked := adjacency.KindOf(node.Kind); walked {
		if id := h.find(node); id != 0 {
			return kind.Ref(id)
		}
	}
	return 0
}

// tagged lists the nodes of some kinds that have one of the tags.
func (h *held) tagged(tags []uint32, of ...domain.Kind) (nodes []domain.ID) {
	for _, tag := range tags {
		for _, e := range h.index.Of(bucketOf(tag)) {
			if kind := kinds.All[e.kind]; e.tag == tag && slices.Contains(of, kind.Name) {
				nodes = append(nodes, domain.ID{Kind: kind.Name, Key: string(h.key(kind, e.id))})
			}
		}
	}
	return nodes
}

// every yields the nodes of some kinds, so many at a time, in a copy from which none has been removed.
func (h *held) every(atOnce int, of ...domain.Kind) iter.Seq[[]domain.ID] {
	return func(yield func([]domain.ID) bool) {
		for _, kind := range domain.Map(of, kinds.Named) {
			for id, last := uint32(1), h.shelf(kind).last; id <= last; {
				var nodes []domain.ID
				for ; id <= last && len(nodes) < atOnce; id++ {
					nodes = append(nodes, domain.ID{Kind: kind.Name, Key: string(h.key(kind, id))})
				}
				if !yield(nodes) {
					return
				}
			}
		}
	}
}

// record unpacks one, and adds it to a weight.
func (h *held) record(kind *kinds.Kind, id uint32, weight *domain.Weight) kinds.Record {
	packed, ends := h.packed(kind, id)
	record := kind.Unpack(packed, weight)
	for side := kinds.From; kind.IsLink() && side <= kinds.To; side++ {
		kind.End(side).SetNode(record, h.graph.ID(ends[side]))
	}
	weight.Rest += store.RowOverhead(len(kind.Fields))
	return record
}
