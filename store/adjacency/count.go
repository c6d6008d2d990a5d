package adjacency

import (
	"cmp"
	"context"
	"iter"
	"math/bits"
	"sync"

	"interlock/domain"
	"interlock/store/paged"
)

// wave is the nodes of one kind that a count has reached, and those that it reached last.
type wave struct{ seen, front bitset }

var waves = sync.Pool{New: func() any { return new(wave) }}

func startWave(ids uint32) *wave {
	w := waves.Get().(*wave)
	words := ids/64 + 1
	w.seen, w.front = append(w.seen[:0], make(bitset, words)...), append(w.front[:0], make(bitset, words)...)
	return w
}

// spread moves the front to the new ends of the links of some nodes, and counts them.
func (w *wave) spread(from iter.Seq[uint32], links *paged.Lists[edge[job]]) (fresh int) {
	front := w.front
	clear(front)
	for node := range from {
		for _, e := range links.Of(node) {
			front[e.node/64] |= 1 << (e.node % 64)
		}
	}
	for i := range front {
		front[i] &^= w.seen[i]
		w.seen[i] |= front[i]
		fresh += bits.OnesCount64(front[i])
	}
	return fresh
}

// those yields the ids that pass, in order.
func (b bitset) those(pass func(uint32) bool) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for i, word := range b {
			for ; word != 0; word &= word - 1 {
				if id := uint32(64*i + bits.TrailingZeros64(word)); pass(id) && !yield(id) {
					return
				}
			}
		}
	}
}

// countColleagues records no ways, only sets. These give their ids in order, so the
// lists are read as they lie in memory, which is several times quicker than a walk.
func (g *Graph) countColleagues(ctx context.Context, person uint32, query colleagueQuery) (total int, err error) {
	if len(g.jobs.out.Of(person)) == 0 {
		return 0, nil
	}
	people, companies := startWave(g.ids[Person]), startWave(g.ids[Company])
	defer waves.Put(people)
	defer waves.Put(companies)
	people.seen.add(person)
	people.front.add(person)
	for depth := 0; depth < query.Depth && err == nil; depth++ {
		crossed := companies.spread(people.front.those(func(uint32) bool { return true }), &g.jobs.out)
		reached := people.spread(companies.front.those(func(company uint32) bool { return g.passable(company, query) }), &g.jobs.in)
		total += reached
		err = cmp.Or(domain.MeterOf(ctx).Visit(crossed+reached), ctx.Err())
	}
	return total, err
}
