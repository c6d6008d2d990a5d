package adjacency

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// exit is the links of one kind from one kind of node. follow calls reach with each node that they lead to, and with
// the link's place in the list, for which row gives its row id.
type exit struct {
	link   *kinds.Kind
	follow func(node uint32, reach func(next Ref, place int))
	row    func(node, place uint32) uint32
}

// route has the exits from each kind of node.
type route [Kinds][]exit

func addExits[T any](r *route, by way, links *relation[T], row func(T) uint32) {
	add := func(from, to Kind, edges *lists[edge[T]]) {
		follow := func(node uint32, reach func(Ref, int)) {
			for place, e := range edges.of(node) {
				reach(to.Ref(e.node), place)
			}
		}
		r[from] = append(r[from], exit{by.link, follow, func(node, place uint32) uint32 { return row(edges.of(node)[place].data) }})
	}
	add(by.from, by.to, &links.out)
	add(by.to, by.from, &links.in)
}

// through is the part of the route that follows some kinds of link; all of it for none.
func (r route) through(links []*kinds.Kind) *route {
	for kind, exits := range r {
		r[kind] = slices.DeleteFunc(slices.Clone(exits), func(e exit) bool { return !domain.AllowsAny(links, e.link) })
	}
	return &r
}

// narrow keeps a route from through to the mentions of the stories that pass.
func (r *route) narrow(passes func(story uint32) bool) {
	for kind, exits := range r {
		for i, e := range exits {
			if e.link != kinds.StoryLinks {
				continue
			}
			exits[i].follow = func(node uint32, reach func(Ref, int)) {
				if Kind(kind) != Story {
					e.follow(node, func(story Ref, place int) {
						if passes(story.ID()) {
							reach(story, place)
						}
					})
				} else if passes(node) {
					e.follow(node, reach)
				}
			}
		}
	}
}

// front is one end's search with its last level.
type front struct {
	*search
	last level
	// exits has, for each visit but the first, the place of the one that led to it among its parent's.
	exits []uint8
}

func (f *front) size() int { return f.last.to - f.last.from }

// Step is store.Step with the link's row id, if it has one.
type Step struct {
	From, To domain.ID
	Kind     *kinds.Kind
	Row      uint32
}

// Path searches as store.Traverser describes. filter replaces the query's.
func (g *Graph) Path(ctx context.Context, from, to Ref, query store.PathQuery, filter StoryFilter) ([]Step, error) {
	all := &g.route
	if filter.IncludeCited {
		all = &g.fullRoute
	}
	by := all.through(query.Through)
	if !filter.PassesAll() {
		by.narrow(g.storyTest(filter))
	}
	forward, backward := &front{startSearch(from), level{0, 1}, nil}, &front{startSearch(to), level{0, 1}, nil}
	defer forward.end()
	defer backward.end()
	for range query.MaxHops {
		near, far := forward, backward
		if far.size() < near.size() {
			near, far = far, near
		}
		meeting := advance(near, far, by)
		if err := near.charge(ctx); err != nil {
			return nil, err
		}
		if meeting != 0 {
			steps := g.stepsBack(forward, meeting, by)
			slices.Reverse(steps)
			for i, step := range steps {
				steps[i].From, steps[i].To = step.To, step.From
			}
			return append(steps, g.stepsBack(backward, meeting, by)...), nil
		}
	}
	return nil, nil
}

// advance adds a level to near, and stops at the first node that far has seen.
func advance(near, far *front, by *route) (meeting Ref) {
	place, taken := near.last.from, 0
	reach := func(next Ref, link int) {
		if meeting == 0 && near.reach(next, place, uint32(link)) {
			if near.exits = append(near.exits, uint8(taken)); far.has(next) {
				meeting = next
			}
		}
	}
	for ; place < near.last.to && meeting == 0; place++ {
		node := near.visits[place].node
		for taken = range by[node.Kind()] {
			by[node.Kind()][taken].follow(node.ID(), reach)
		}
	}
	near.last = near.since(near.last)
	return meeting
}

// stepsBack leads from a node that a search has reached to its start.
func (g *Graph) stepsBack(f *front, node Ref, by *route) (steps []Step) {
	for place := slices.IndexFunc(f.visits, func(v visit) bool { return v.node == node }); place != 0; place = int(f.visits[place].parent) {
		v, parent := f.visits[place], f.visits[f.visits[place].parent].node
		exit := by[parent.Kind()][f.exits[place-1]]
		steps = append(steps, Step{g.id(v.node), g.id(parent), exit.link, exit.row(parent.ID(), v.link)})
	}
	return steps
}
