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
		near, far := s.lighterFirst()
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
func (s *search) lighterFirst() (near, far *side) {
	if near, far = s.forward, s.backward; far.width() < near.width() {
		near, far = far, near
	}
	if links := s.weigh(near, math.MaxInt); s.weigh(far, links) < links {
		return far, near
	}
	return near, far
}

func (s *search) weigh(side *side, enough int) (links int) {
	for side.links < enough && len(side.weighed) < side.width() {
		place := side.level + len(side.weighed)
		at := &side.arrivals[place]
		size := s.graph.Size(at.To)
		side.weighed = append(side.weighed, departure{at.cost + s.costOf(at.To, size), int32(place), int32(size)})
		side.links += size
	}
	return side.links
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
	var batch []Node
	for len(waiting) > 0 && mayImprove(waiting[0]) {
		batch = batch[:0]
		for links := 0; len(batch) < len(waiting); {
			from := waiting[len(batch)]
			if links += int(from.size); len(batch) > 0 && (links > batchLinks || !mayImprove(from)) {
				break
			}
			batch = append(batch, near.arrivals[from.place].To)
		}
		if err := s.graph.Fetch(ctx, batch); err != nil {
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

// depart follows the links by which a walk may go on. In the last level, it only looks for meetings.
func (s *search) depart(near, far *side, from departure, best *meeting, last bool) {
	here, barred := near.arrivals[from.place], near.barredBehind(from.place, s.loops)
	links := s.graph.Links(here.To)
	s.looks += len(links)
	for _, link := range links {
		if !s.query.SameTime || link.Kind != Job {
			link.Span = always
		} else if link.Span.From > link.Span.To {
			link.Span = undated
		}
		if !meet(here.Span, link.Span) {
			continue
		}
		met, keep := far.at(link.To), !last && best.cost == 0
		if met == avoided || met == unreached && !keep || link.To == here.To || link.To == near.arrivals[root].To || near.since(&here, link.To) != notBarred {
			continue
		}
		if link.Span != always && s.graph.Kind(link.To) != domain.KindCompany {
			link.Span = always
		}
		next := arrival{Link: link, novel: here.novel || !s.used[link.To], parent: from.place, barred: barred, cost: from.cost + perStep}
		if met != unreached {
			s.join(near, far, &next, best)
		}
		if keep && met != root && !s.isOutdone(near, &next) {
			near.add(next)
		}
	}
}

// join tries an arrival with each of the far side's at its node.
func (s *search) join(near, far *side, next *arrival, best *meeting) {
	own := s.costOf(next.To, s.graph.Size(next.To))
	for place := far.at(next.To); place != unreached; place = far.arrivals[place].rival {
		s.looks++
		other := &far.arrivals[place]
		if sum := next.cost + own + other.cost; (best.cost == 0 || sum < best.cost) && meet(next.Span, other.Span) && (next.novel || other.novel) &&
			!slices.ContainsFunc(near.barred[next.barred], func(b bar) bool { return b.back+far.since(other, b.node) <= s.loops[b.node] }) {
			*best = meeting{*next, *other, sum}
		}
	}
}

func (s *search) isOutdone(near *side, next *arrival) bool {
	for place := near.at(next.To); place != unreached; place = near.arrivals[place].rival {
		if s.looks++; near.outdoes(&near.arrivals[place], next) {
			return true
		}
	}
	return false
}
