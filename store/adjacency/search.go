package adjacency

import (
	"context"
	"slices"
	"sync"

	"interlock/domain"
)

// search is the scratch space of one breadth-first walk.
type search struct {
	seen [Kinds]bitset
	// visits begins with the start.
	visits []visit
	// charged is how many visits the meter knows of.
	charged int
}

// visit is a node with the way that it was reached.
type visit struct {
	node Ref
	// parent is the place in visits that it was reached from.
	parent uint32
	// link is the id of the job that led here.
	link uint32
}

var searches = sync.Pool{New: func() any { return new(search) }}

func startSearch(start Ref) *search {
	s := searches.Get().(*search)
	s.reach(start, 0, 0)
	return s
}

// end clears no more than the walk has used, and gives the space back.
func (s *search) end() {
	for _, v := range s.visits {
		s.seen[v.node.Kind()][v.node.ID()/64] = 0
	}
	s.visits, s.charged = s.visits[:0], 0
	searches.Put(s)
}

// reach records a node unless it has been seen.
func (s *search) reach(node Ref, parent int, link uint32) {
	if s.seen[node.Kind()].add(node.ID()) {
		s.visits = append(s.visits, visit{node, uint32(parent), link})
	}
}

// charge bills the new visits, and fails if the walk must stop.
func (s *search) charge(ctx context.Context) error {
	fresh := len(s.visits) - 1 - s.charged
	s.charged += fresh
	if err := domain.MeterOf(ctx).Visit(fresh); err != nil {
		return err
	}
	return ctx.Err()
}

// chain lists the visits that lead from the start to a place, without the start.
func (s *search) chain(place int) []visit {
	var chain []visit
	for ; place != 0; place = int(s.visits[place].parent) {
		chain = append(chain, s.visits[place])
	}
	slices.Reverse(chain)
	return chain
}

// level is a run of places in visits.
type level struct{ from, to int }

func (s *search) nodes(l level) []Ref {
	return domain.Map(s.visits[l.from:l.to], func(v visit) Ref { return v.node })
}

// since is the level of all visits after this one.
func (s *search) since(l level) level { return level{l.to, len(s.visits)} }

// pager fills a window from a walk's levels, nearest first.
type pager[T any] struct {
	window domain.Window
	items  []T
	total  int
}

// room is how many more items the window needs, with one to show that there are more.
func (p *pager[T]) room() int { return p.window.First + 1 - len(p.items) }

func (p *pager[T]) wantsMore() bool { return p.window.Count || p.room() > 0 }

// take adds a level's first items. listed says whether a place is in the list
// at all, and behind whether it follows the window's start, if that is at this depth.
func (p *pager[T]) take(l level, depth int, listed, behind func(place int) bool, compare func(a, b int) int, item func(place int) T) {
	after := p.window.After
	if p.room() == 0 || after != nil && depth < after.Depth {
		return
	}
	first := domain.Least[int]{Keep: p.room(), Compare: compare}
	for place := l.from; place < l.to; place++ {
		if listed(place) && (after == nil || depth > after.Depth || behind(place)) {
			first.Offer(place)
		}
	}
	p.items = append(p.items, domain.Map(first.Sorted(), item)...)
}

func (p *pager[T]) page() domain.Page[T] { return domain.Cut(p.items, p.window, p.total) }
