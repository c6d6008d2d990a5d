package chains

import (
	"cmp"
	"context"
	"math"
	"slices"

	"interlock/domain"
	"interlock/store"
)

const (
	// batchLinks is about how many links are fetched, and charged for, at once.
	batchLinks = 20_000
	// looksPerVisit is how many looks at a link or an arrival the meter takes for one visit, beside each new arrival.
	looksPerVisit = 64
)

// search goes breadth first from both ends.
type search struct {
	graph             Graph
	query             store.PathQuery
	from, to          Node
	avoid             []Node
	forward, backward *side
	// used has the nodes of the chains that were found.
	used map[Node]bool
	// loops has, for some nodes, the number of steps within which a walk may not come back.
	loops map[Node]int
	// nodes is the list that the graph was last given.
	nodes []Node
	// looks are yet to be charged.
	looks int
}

func startSearch(graph Graph, from, to Node, avoid []Node, query store.PathQuery) *search {
	s := &search{
		graph: graph, query: query, from: from, to: to, used: map[Node]bool{}, loops: map[Node]int{},
		forward: sides.Get().(*side), backward: sides.Get().(*side),
	}
	s.avoid = slices.DeleteFunc(slices.Clone(avoid), s.isEnd)
	return s
}

func (s *search) isEnd(node Node) bool { return node == s.from || node == s.to }

func (s *search) end() {
	sides.Put(s.forward)
	sides.Put(s.backward)
}

// meeting is a walk from end to end, as the two sides' arrivals at one node. Its cost is 0 if there is none.
type meeting struct {
	near, far arrival
	cost      cost
}

// bestWalk finds the cheapest walk without a forbidden loop, or nil.
func (s *search) bestWalk(ctx context.Context) ([]Step, error) {
	s.forward.restart(s.from, s.avoid, len(s.used) == 0)
	s.backward.restart(s.to, s.avoid, len(s.used) == 0)
	for hops := 1; hops <= s.query.MaxHops && s.forward.width() > 0 && s.backward.width() > 0; hops++ {
		near, far, err := s.lighterFirst(ctx)
		if err != nil {
			return nil, err
		}
		best, err := s.advance(ctx, near, far, hops)
		if err != nil {
			return nil, err
		} else if best.cost == 0 {
			continue
		}
		walk := append(reversed(near.stepsBack(best.near)), far.stepsBack(best.far)...)
		if near == s.backward {
			walk = reversed(walk)
		}
		return walk, nil
	}
	return nil, nil
}

// lighterFirst weighs all of the level that has fewer links, and of the other only enough to tell.
func (s *search) lighterFirst(ctx context.Context) (near, far *side, err error) {
	if near, far = s.forward, s.backward; far.width() < near.width() {
		near, far = far, near
	}
	if err = s.weigh(ctx, near, math.MaxInt); err != nil || far.width() >= near.links {
		return near, far, err
	}
	if err = s.weigh(ctx, far, near.links); far.links < near.links {
		return far, near, err
	}
	return near, far, err
}

// weigh goes on through the last level until it has enough links.
func (s *search) weigh(ctx context.Context, side *side, enough int) error {
	for side.links < enough && len(side.weighed) < side.width() {
		// Most nodes have two links or more.
		first := side.level + len(side.weighed)
		some := side.arrivals[first : first+min(len(side.arrivals)-first, (enough-side.links)/2+1)]
		s.nodes = s.nodes[:0]
		for i := range some {
			s.nodes = append(s.nodes, some[i].To)
		}
		if err := s.graph.Weigh(ctx, s.nodes); err != nil {
			return err
		}
		for i, node := range s.nodes {
			size := s.graph.Size(node)
			side.weighed = append(side.weighed, departure{some[i].cost + s.costOf(node, size), int32(first + i), int32(size)})
			side.links += size
		}
	}
	return nil
}

func (s *search) costOf(node Node, size int) cost {
	if s.isEnd(node) {
		return 0
	} else if s.graph.Kind(node) == domain.KindStory {
		return perStory + cost(size)
	}
	return cost(size)
}

// advance adds a level to near, which brings the two sides to so many hops, and gives their best meeting.
func (s *search) advance(ctx context.Context, near, far *side, hops int) (best meeting, err error) {
	waiting := near.weighed
	slices.SortFunc(waiting, func(a, b departure) int {
		if a.cost != b.cost {
			return cmp.Compare(a.cost, b.cost)
		}
		return int(a.place - b.place)
	})
	near.beginLevel(near.depth + 1)
	// The sides can only meet in far's last level. Hubs come last, so this often spares them.
	rest := perStep + far.least()
	mayImprove := func(from departure) bool { return best.cost == 0 || from.cost+rest < best.cost }
	isMet := func(node Node) bool { return far.at(node) > unreached }
	for len(waiting) > 0 && mayImprove(waiting[0]) {
		batch := s.nodes[:0]
		for links := 0; len(batch) < len(waiting); {
			from := waiting[len(batch)]
			if links += int(from.size); len(batch) > 0 && (links > batchLinks || !mayImprove(from)) {
				break
			}
			batch = append(batch, near.arrivals[from.place].To)
		}
		if err := s.graph.Fetch(ctx, batch, isMet); err != nil {
			return best, err
		}
		before := len(near.arrivals)
		for _, from := range waiting[:len(batch)] {
			if mayImprove(from) {
				s.depart(near, far, from, &best, hops == s.query.MaxHops)
			}
		}
		visits := len(near.arrivals) - before + s.looks/looksPerVisit
		if err := cmp.Or(domain.MeterOf(ctx).Visit(visits), ctx.Err()); err != nil {
			return best, err
		}
		waiting, s.looks = waiting[len(batch):], s.looks%looksPerVisit
	}
	return best, nil
}
