package chains

import (
	"math"
	"slices"
	"sync"

	"interlock/domain"
	"interlock/store"
)

// cost orders walks: by their steps, then by the stories that they pass, then by the sizes of all that they pass.
type cost uint64

const (
	perStep  cost = 1 << 56
	perStory cost = 1 << 48
)

// Under meet, undated goes only with store.Always.
var undated = domain.Period{From: math.MaxInt32, To: math.MinInt32}

func meet(a, b domain.Period) bool { return a.From <= b.To && b.From <= a.To }

// An arrival is a walk from one end to a node. A node has several where none can go on in all the ways that another can.
type arrival struct {
	// Link led here. Its Span is what the next link's must meet.
	Link
	// novel says that the walk has a node that no earlier chain has.
	novel bool
	// parent and rival are places in arrivals: of the walk so far, and of the one that came to this node before.
	parent, rival int32
	// barred is the place in side.barred of the nodes that the walk may not go back to yet.
	barred int32
	// cost leaves out this node's own.
	cost cost
}

// bar is a node that a walk passed so many steps ago.
type bar struct {
	node Node
	back int
}

// The place of the end itself in arrivals, and what side.at gives for a node that was not reached, or may not be.
const (
	root      = 1
	unreached = 0
	avoided   = -1
)

// departure is an arrival of the last level, at a cost that has its node's too.
type departure struct {
	cost        cost
	place, size int32
}

// side is the search from one end. Its arrivals come in the order of their cost.
type side struct {
	arrivals []arrival
	// latest has the place of the last arrival of each node that has a bit in marked, which is small enough to stay in the cache.
	latest []int32
	marked []uint64
	barred [][]bar
	// The last level has depth steps, and begins at this place in arrivals.
	depth, level int
	// weighed is the first part of that level, and links is the sum of its sizes.
	weighed []departure
	links   int
}

var sides = sync.Pool{New: func() any { return new(side) }}

func (s *side) at(node Node) int32 {
	if int(node/64) >= len(s.marked) || s.marked[node/64]&(1<<(node%64)) == 0 {
		return unreached
	}
	return s.latest[node]
}

func (s *side) mark(node Node, place int32) {
	if missing := int(node/64) + 1 - len(s.marked); missing > 0 {
		s.marked, s.latest = append(s.marked, make([]uint64, missing)...), append(s.latest, make([]int32, 64*missing)...)
	}
	s.marked[node/64] |= 1 << (node % 64)
	s.latest[node] = place
}

func (s *side) restart(end Node, avoid []Node, novel bool) {
	clear(s.marked)
	for _, node := range avoid {
		s.mark(node, avoided)
	}
	s.arrivals, s.barred = append(s.arrivals[:0], arrival{}), append(s.barred[:0], nil)
	s.beginLevel(0)
	s.add(arrival{Link: Link{To: end, Span: store.Always}, novel: novel})
}

func (s *side) beginLevel(depth int) {
	s.depth, s.level, s.weighed, s.links = depth, len(s.arrivals), s.weighed[:0], 0
}

func (s *side) width() int { return len(s.arrivals) - s.level }

// least is no more than what any walk of the last level costs, with its node.
func (s *side) least() cost {
	least := cost(math.MaxUint64)
	if len(s.weighed) < s.width() {
		least = s.arrivals[s.level+len(s.weighed)].cost
	}
	for _, weighed := range s.weighed {
		least = min(least, weighed.cost)
	}
	return least
}

func (s *side) add(next arrival) {
	next.rival = s.at(next.To)
	s.mark(next.To, int32(len(s.arrivals)))
	s.arrivals = append(s.arrivals, next)
}

// outdoes reports whether an earlier arrival at a node, which costs no more, can go on wherever a later one can.
func (s *side) outdoes(earlier, later *arrival) bool {
	return earlier.Span.From <= later.Span.From && earlier.Span.To >= later.Span.To && (earlier.novel || !later.novel) &&
		!slices.ContainsFunc(s.barred[earlier.barred], func(b bar) bool { return s.since(later, b.node) > b.back })
}

// notBarred is more steps than any walk has.
const notBarred = math.MaxInt16

// since is how many steps ago a walk passed a node that is barred to it.
func (s *side) since(walk *arrival, node Node) int {
	for _, b := range s.barred[walk.barred] {
		if b.node == node {
			return b.back
		}
	}
	return notBarred
}

// barredBehind gives arrival.barred for the walks that go on from a place. loops has the longest loop that is forbidden at a node.
func (s *side) barredBehind(place int32, loops map[Node]int) int32 {
	var bars []bar
	for back := 1; place != root && len(loops) > 0; place, back = s.arrivals[place].parent, back+1 {
		if node := s.arrivals[place].To; back < loops[node] {
			bars = append(bars, bar{node, back})
		}
	}
	if bars == nil {
		return 0
	}
	s.barred = append(s.barred, bars)
	return int32(len(s.barred) - 1)
}

// stepsBack leads from an arrival to the side's end.
func (s *side) stepsBack(from arrival) (steps []Step) {
	for ; from.parent != 0; from = s.arrivals[from.parent] {
		steps = append(steps, Step{from.To, s.arrivals[from.parent].To, Kinds[from.Kind], from.Row})
	}
	return steps
}

func reversed(steps []Step) []Step {
	slices.Reverse(steps)
	for i, step := range steps {
		steps[i].From, steps[i].To = step.To, step.From
	}
	return steps
}
