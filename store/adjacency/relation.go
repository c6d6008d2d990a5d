package adjacency

import (
	"cmp"
	"reflect"
	"slices"

	"interlock/domain/kinds"
	"interlock/store/paged"
)

// edge leads to a node, and says something of the link.
type edge[T any] struct {
	data T
	node uint32
}

// link has its ends by kinds.Side.
type link[T any] struct {
	data T
	ends [2]uint32
}

// relation holds one kind of link from both ends. The node that a link is from is its owner.
type relation[T any] struct {
	out, in paged.Lists[edge[T]]
	added   []link[T]
	dropped []uint32
}

func (r *relation[T]) side(at kinds.Side) *paged.Lists[edge[T]] {
	if at == kinds.From {
		return &r.out
	}
	return &r.in
}

func (r *relation[T]) add(owner, target Ref, data T) {
	r.added = append(r.added, link[T]{data, [2]uint32{owner.ID(), target.ID()}})
}

// drop returns the owner's settled links.
func (r *relation[T]) drop(owner uint32) []edge[T] {
	links := r.out.Of(owner)
	if len(links) > 0 {
		r.dropped = append(r.dropped, owner)
	}
	return links
}

func (r *relation[T]) bytes() int {
	return r.out.Bytes() + r.in.Bytes() + cap(r.added)*int(reflect.TypeFor[link[T]]().Size())
}

// settle takes out the dropped owners' links, and puts in the added ones.
func (r *relation[T]) settle(order func(a, b T) int) {
	var gone bitset
	var targets []uint32
	for _, owner := range r.dropped {
		gone.add(owner)
		for _, e := range r.out.Of(owner) {
			targets = append(targets, e.node)
		}
	}
	r.merge(kinds.From, r.dropped, func(owner, _ uint32) bool { return gone.has(owner) }, order)
	r.merge(kinds.To, targets, func(_, owner uint32) bool { return gone.has(owner) }, order)
	r.added, r.dropped = nil, nil
}

// settleAt puts the added links in the lists at one side only.
func (r *relation[T]) settleAt(at kinds.Side) {
	r.merge(at, nil, func(_, _ uint32) bool { return false }, func(_, _ T) int { return 0 })
	r.added = nil
}

// merge rewrites one side's lists: those of some nodes, and those that gain a link. A hub's is copied, and not sorted again.
func (r *relation[T]) merge(at kinds.Side, nodes []uint32, gone func(near, far uint32) bool, order func(a, b T) int) {
	added, other := r.added, kinds.To-at
	slices.SortFunc(added, func(a, b link[T]) int {
		if a.ends[at] != b.ends[at] {
			return cmp.Compare(a.ends[at], b.ends[at])
		}
		return cmp.Or(order(a.data, b.data), cmp.Compare(a.ends[other], b.ends[other]))
	})
	for i := range added {
		if i == 0 || added[i].ends[at] != added[i-1].ends[at] {
			nodes = append(nodes, added[i].ends[at])
		}
	}
	var kept []edge[T]
	r.side(at).Rewrite(nodes, func(node uint32, old, into []edge[T]) []edge[T] {
		kept = slices.DeleteFunc(append(kept[:0], old...), func(e edge[T]) bool { return gone(node, e.node) })
		rest := kept
		for ; len(added) > 0 && added[0].ends[at] == node; added = added[1:] {
			before, _ := slices.BinarySearchFunc(rest, added[0].data, func(e edge[T], data T) int { return order(e.data, data) })
			into, rest = append(append(into, rest[:before]...), edge[T]{added[0].data, added[0].ends[other]}), rest[before:]
		}
		return append(into, rest...)
	})
}
