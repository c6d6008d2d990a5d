package chains

import (
	"slices"

	"interlock/domain"
	"interlock/store"
)

// depart follows the links by which a walk may go on. In the last level, it only looks for meetings.
func (s *search) depart(near, far *side, from departure, best *meeting, last bool) {
	here, barred := near.arrivals[from.place], near.barredBehind(from.place, s.loops)
	links := s.graph.Links(here.To)
	s.looks += len(links)
	for _, link := range links {
		if !s.query.SameTime || link.Kind != Job {
			link.Span = store.Always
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
		if link.Span != store.Always && s.graph.Kind(link.To) != domain.KindCompany {
			link.Span = store.Always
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
