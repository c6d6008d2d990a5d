// Package chains finds the paths between two nodes, for any store that can list a node's links.
//
// Under a rule about two links in a row, or one that demands a new node, the best walk may pass a node twice,
// and forbidding that everywhere would make the search exponential. So a search forbids only the loops that
// earlier ones ran into, and is repeated until its best walk has none. No chain can be better than that walk.
package chains

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Node is a Graph's number for a node. A search takes memory in proportion to the largest.
type Node uint32

// Kinds are the kinds of link that paths follow. Where several join a pair, a path takes the first.
var Kinds = func() []*kinds.Kind {
	all := []*kinds.Kind{kinds.Employments}
	for _, kind := range slices.Backward(kinds.All) {
		if kind.Path != "" && kind != kinds.Employments {
			all = append(all, kind)
		}
	}
	return all
}()

// Job is the place of employments in Kinds.
const Job = 0

// Link leads from a node to another.
type Link struct {
	To Node
	// Row is the Graph's number for a link that has a key.
	Row uint32
	// Span is a job's known span. Where there is none, it ends before it begins.
	Span domain.Period
	// Kind is a place in Kinds.
	Kind uint8
}

// Graph is a store's links as one query sees them. It is asked only about the ends, and the nodes that it has led to.
type Graph interface {
	Kind(Node) domain.Kind
	// Weigh goes before Size for these nodes.
	Weigh(context.Context, []Node) error
	// Size counts the node's links of all Kinds, whether the query admits them or not.
	Size(Node) int
	// Fetch goes before Links for these nodes. It weighs those that they lead to, if they are wanted.
	Fetch(ctx context.Context, nodes []Node, wanted func(Node) bool) error
	// Links lists those that the query's Through, Jobs and Stories admit, in the order of Kinds. The list lasts until the next call.
	Links(Node) []Link
}

// Step is one link of a chain.
type Step struct {
	From, To Node
	Kind     *kinds.Kind
	Row      uint32
}

// Find searches as store.Traverser's Paths describes. avoid replaces the query's.
func Find(ctx context.Context, graph Graph, from, to Node, avoid []Node, query store.PathQuery) (found [][]Step, err error) {
	s := startSearch(graph, from, to, avoid, query)
	defer s.end()
	if err := graph.Weigh(ctx, []Node{from, to}); err != nil {
		return nil, err
	}
	for len(found) < query.First {
		chain, err := s.bestChain(ctx)
		if err != nil {
			return nil, err
		} else if chain == nil {
			break
		}
		s.use(chain)
		if found = append(found, chain); len(chain) == 1 && query.First > 1 {
			if found, err = direct(ctx, graph, from, to); err != nil {
				return nil, err
			}
		}
	}
	return found[:min(len(found), query.First)], nil
}

// direct gives each link between the ends as a chain. Two companies that name each other as competitors have one link.
func direct(ctx context.Context, graph Graph, from, to Node) ([][]Step, error) {
	near, far := from, to
	if graph.Size(far) < graph.Size(near) {
		near, far = far, near
	}
	if err := graph.Fetch(ctx, []Node{near}, func(Node) bool { return false }); err != nil {
		return nil, err
	}
	var steps []Step
	for _, link := range graph.Links(near) {
		if link.To == far {
			steps = append(steps, Step{from, to, Kinds[link.Kind], link.Row})
		}
	}
	return slices.Collect(slices.Chunk(domain.Distinct(steps), 1)), nil
}

// bestChain is nil if there is none.
func (s *search) bestChain(ctx context.Context) ([]Step, error) {
	for {
		walk, err := s.bestWalk(ctx)
		if err != nil || !s.forbidLoopsOf(walk) {
			return walk, err
		}
	}
}

// forbidLoopsOf reports whether the walk has any.
func (s *search) forbidLoopsOf(walk []Step) (loops bool) {
	for i, step := range walk {
		if back := slices.IndexFunc(walk[i+1:], func(later Step) bool { return later.To == step.To }); back >= 0 {
			s.forbidLoops(step.To, back+1)
			loops = true
		}
	}
	return loops
}

func (s *search) forbidLoops(at Node, steps int) { s.loops[at] = max(s.loops[at], steps) }

// use makes later chains pass a node that this one does not.
func (s *search) use(chain []Step) {
	for _, step := range chain {
		s.used[step.From], s.used[step.To] = true, true
		// The cheapest way to a new node would be there and straight back.
		s.forbidLoops(step.To, 2)
	}
}
