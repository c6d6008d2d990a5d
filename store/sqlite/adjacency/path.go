package adjacency

import (
	"context"
	"math"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// The codes of links that are no jobs, beyond any job's row id.
const (
	byMention = math.MaxUint32 - iota
	byInvestment
	byCompetition
)

var linkKinds = map[uint32]domain.LinkKind{
	byMention: domain.LinkMention, byInvestment: domain.LinkInvestment, byCompetition: domain.LinkCompetition,
}

// route says which kinds of link a path may follow.
type route struct{ jobs, mentions, investments, competitions bool }

// neighbours calls reach with each node one link away.
func (g *Graph) neighbours(node Ref, by route, reach func(next Ref, link uint32)) {
	id, kind := node.ID(), node.Kind()
	follow := func(allowed bool, edges *lists[edge[bare]], to Kind, link uint32) {
		if allowed {
			for _, e := range edges.of(id) {
				reach(to.Ref(e.node), link)
			}
		}
	}
	followJobs := func(edges *lists[edge[job]], to Kind) {
		if by.jobs {
			for _, e := range edges.of(id) {
				reach(to.Ref(e.node), e.data.id)
			}
		}
	}
	switch kind {
	case Story:
		for entity := range Story {
			follow(by.mentions, &g.mentions[entity].out, entity, byMention)
		}
		return
	case Person:
		followJobs(&g.jobs.out, Company)
	case Company:
		followJobs(&g.jobs.in, Person)
		follow(by.investments, &g.investments.out, Company, byInvestment)
		follow(by.investments, &g.investments.in, Company, byInvestment)
		follow(by.competitions, &g.competitions.out, Company, byCompetition)
		follow(by.competitions, &g.competitions.in, Company, byCompetition)
	}
	follow(by.mentions, &g.mentions[kind].in, Story, byMention)
}

// front is one end's search with its last level.
type front struct {
	*search
	last level
}

func (f *front) size() int { return f.last.to - f.last.from }

// Path searches as store.Traverser describes. It leaves Step.Employment to the
// caller, and gives the row id of each step's job, or 0.
func (g *Graph) Path(ctx context.Context, from, to Ref, kinds []domain.LinkKind, maxHops int) (steps []store.Step, jobs []uint32, err error) {
	allows := func(kind domain.LinkKind) bool { return domain.AllowsAny(kinds, kind) }
	by := route{allows(domain.LinkEmployment), allows(domain.LinkMention), allows(domain.LinkInvestment), allows(domain.LinkCompetition)}
	forward, backward := &front{startSearch(from), level{0, 1}}, &front{startSearch(to), level{0, 1}}
	defer forward.end()
	defer backward.end()
	for range maxHops {
		near, far := forward, backward
		if far.size() < near.size() {
			near, far = far, near
		}
		meeting := g.advance(near, far, by)
		if err := near.charge(ctx); err != nil {
			return nil, nil, err
		}
		if meeting != 0 {
			steps, jobs = g.join(forward.search, backward.search, meeting)
			break
		}
	}
	return steps, jobs, nil
}

// advance adds a level to near, and stops at the first node that far has seen.
func (g *Graph) advance(near, far *front, by route) (meeting Ref) {
	for place := near.last.from; place < near.last.to && meeting == 0; place++ {
		g.neighbours(near.visits[place].node, by, func(next Ref, link uint32) {
			if meeting == 0 && near.reach(next, place, link) && far.has(next) {
				meeting = next
			}
		})
	}
	near.last = near.since(near.last)
	return meeting
}

func (g *Graph) join(forward, backward *search, meeting Ref) (steps []store.Step, jobs []uint32) {
	add := func(from, to Ref, link uint32) {
		kind, other := linkKinds[link]
		if other {
			link = 0
		} else {
			kind = domain.LinkEmployment
		}
		steps, jobs = append(steps, store.Step{From: g.id(from), To: g.id(to), Kind: kind}), append(jobs, link)
	}
	isMeeting := func(v visit) bool { return v.node == meeting }
	for _, v := range forward.chain(slices.IndexFunc(forward.visits, isMeeting)) {
		add(forward.visits[v.parent].node, v.node, v.link)
	}
	for _, v := range slices.Backward(backward.chain(slices.IndexFunc(backward.visits, isMeeting))) {
		add(v.node, backward.visits[v.parent].node, v.link)
	}
	return steps, jobs
}
