package adjacency

import "slices"

// lists holds a list for each id, all in one array.
type lists[T any] struct {
	slots []slot
	items []T
}

type slot struct{ start, length, room uint32 }

func (l *lists[T]) of(id uint32) []T {
	if int(id) >= len(l.slots) {
		return nil
	}
	s := l.slots[id]
	return l.items[s.start : s.start+s.length]
}

// reserve makes room for more items in a list. One that must move at least
// doubles, so the holes left behind never outweigh the lists.
func (l *lists[T]) reserve(id uint32, more int) {
	l.slots = reaching(l.slots, id)
	s := &l.slots[id]
	if needed := s.length + uint32(more); needed > s.room {
		start, room := len(l.items), max(needed, 2*s.room)
		l.items = slices.Grow(l.items, int(room))[:start+int(room)]
		copy(l.items[start:], l.of(id))
		s.start, s.room = uint32(start), room
	}
}

func (l *lists[T]) add(id uint32, items ...T) {
	l.reserve(id, len(items))
	s := &l.slots[id]
	s.length += uint32(copy(l.items[s.start+s.length:], items))
}

func (l *lists[T]) set(id uint32, items []T) {
	l.cut(id, 0)
	l.add(id, items...)
}

// cut keeps the first items of a list.
func (l *lists[T]) cut(id uint32, length int) {
	if int(id) < len(l.slots) {
		l.slots[id].length = uint32(length)
	}
}

// reaching extends a slice with zero values until it has the index.
func reaching[T any](items []T, index uint32) []T {
	if missing := int(index) + 1 - len(items); missing > 0 {
		return append(items, make([]T, missing)...)
	}
	return items
}

// bitset is a set of ids that grows as needed.
type bitset []uint64

func (b bitset) has(id uint32) bool { return int(id/64) < len(b) && b[id/64]&(1<<(id%64)) != 0 }

// add reports whether the id is new.
func (b *bitset) add(id uint32) bool {
	if b.has(id) {
		return false
	}
	*b = reaching(*b, id/64)
	(*b)[id/64] |= 1 << (id % 64)
	return true
}

// IDs is a set of row ids. A nil one has them all.
type IDs struct{ members bitset }

// NewIDs is never nil.
func NewIDs(ids []uint32) *IDs {
	set := new(IDs)
	for _, id := range ids {
		set.members.add(id)
	}
	return set
}

func (s *IDs) has(id uint32) bool { return s == nil || s.members.has(id) }

// numbered holds each of some texts once.
type numbered struct {
	texts   []string
	numbers map[string]uint32
}

func (n *numbered) number(text string) uint32 {
	number, known := n.numbers[text]
	if !known {
		if n.numbers == nil {
			n.numbers = map[string]uint32{}
		}
		number = uint32(len(n.texts))
		n.texts, n.numbers[text] = append(n.texts, text), number
	}
	return number
}

// edge leads to a node, and says something of the link.
type edge[T any] struct {
	data T
	node uint32
}

type link[T any] struct {
	data          T
	owner, target uint32
}

// sizes has a number for each id.
type sizes []int32

func (s sizes) of(id uint32) int {
	if int(id) >= len(s) {
		return 0
	}
	return int(s[id])
}

func (s *sizes) add(id uint32, links int32) {
	*s = reaching(*s, id)
	(*s)[id] += links
}

// relation holds one kind of link from both ends.
type relation[T any] struct {
	out, in lists[edge[T]]
	added   []link[T]
	// ownerSizes and targetSizes count the links of each node, over all the relations that share them.
	ownerSizes, targetSizes *sizes
}

func (r *relation[T]) add(owner, target Ref, data T) {
	r.added = append(r.added, link[T]{data, owner.ID(), target.ID()})
}

// settle drops all links of the owners and takes in the added ones. It passes over each target's list once.
func (r *relation[T]) settle(owners []uint32) {
	var dropped, cleaned bitset
	for _, owner := range owners {
		dropped.add(owner)
	}
	for _, owner := range owners {
		for _, e := range r.out.of(owner) {
			if r.count(owner, e.node, -1); cleaned.add(e.node) {
				r.in.cut(e.node, len(slices.DeleteFunc(r.in.of(e.node), func(back edge[T]) bool { return dropped.has(back.node) })))
			}
		}
		r.out.cut(owner, 0)
	}
	for i := range r.added {
		r.count(r.added[i].owner, r.added[i].target, 1)
	}
	fill(&r.out, r.added, func(l *link[T]) (uint32, uint32) { return l.owner, l.target })
	fill(&r.in, r.added, func(l *link[T]) (uint32, uint32) { return l.target, l.owner })
	r.added = nil
}

func (r *relation[T]) count(owner, target uint32, links int32) {
	r.ownerSizes.add(owner, links)
	r.targetSizes.add(target, links)
}

func fill[T any](side *lists[edge[T]], links []link[T], ends func(*link[T]) (from, to uint32)) {
	if len(side.items) == 0 {
		// The first fill is the large one: it lays the lists out in order, without holes.
		var degrees []uint32
		for i := range links {
			from, _ := ends(&links[i])
			degrees = reaching(degrees, from)
			degrees[from]++
		}
		side.slots, side.items = make([]slot, len(degrees)), make([]edge[T], 0, len(links)+len(links)/8)
		for id, degree := range degrees {
			side.reserve(uint32(id), int(degree))
		}
	}
	for i := range links {
		from, to := ends(&links[i])
		side.add(from, edge[T]{links[i].data, to})
	}
}
