package owners

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"

	"interlock/domain"
	"interlock/domain/kinds"
)

// climb sums the chains from a company to each owner at the top.
//
// A chain can repeat a company only inside a ring: a group in which each owns a part of every other. Between rings,
// which are mostly single companies, all chains to a node go on as one flow, so diamonds cost nothing.
func climb(ctx context.Context, held stakes, company domain.ID) (map[domain.ID]*flow, error) {
	rings, err := ringsAbove(ctx, held, company)
	if err != nil {
		return nil, err
	}
	arrived := map[domain.ID]*flow{company: {sum: 1, best: &chain{product: 1}}}
	for _, ring := range slices.Backward(rings) {
		if err := cross(ctx, held, ring, arrived); err != nil {
			return nil, err
		}
	}
	for node := range arrived {
		if node == company || len(held[node]) > 0 {
			delete(arrived, node)
		}
	}
	return arrived, nil
}

// ringsAbove lists the rings from the top down, without those that lead to nobody at the top.
func ringsAbove(ctx context.Context, held stakes, company domain.ID) (rings [][]domain.ID, err error) {
	nodes, numbers, owned := []domain.ID{company}, map[domain.ID]int{company: 0}, simple.NewDirectedGraph()
	meter := domain.MeterOf(ctx)
	for i := 0; i < len(nodes); i++ {
		// Any of these stakes may stay in a chain until the answer is written.
		if err := cmp.Or(meter.Visit(len(held[nodes[i]])), meter.Hold(len(held[nodes[i]])*chainBytes), ctx.Err()); err != nil {
			return nil, err
		}
		for _, stake := range held[nodes[i]] {
			if _, seen := numbers[stake.Owner]; !seen {
				numbers[stake.Owner], nodes = len(nodes), append(nodes, stake.Owner)
			}
			if numbers[stake.Owner] != i {
				owned.SetEdge(simple.Edge{F: simple.Node(i), T: simple.Node(numbers[stake.Owner])})
			}
		}
	}
	leadsUp := map[domain.ID]bool{}
	// Tarjan's algorithm gives each component after all those that it leads to.
	for _, component := range topo.TarjanSCC(owned) {
		ring := domain.Map(component, func(node graph.Node) domain.ID { return nodes[node.ID()] })
		if slices.ContainsFunc(ring, func(node domain.ID) bool { return held.isTopOrBelow(node, leadsUp) }) {
			for _, node := range ring {
				leadsUp[node] = true
			}
			rings = append(rings, ring)
		}
	}
	return rings, nil
}

func (s stakes) isTopOrBelow(node domain.ID, others map[domain.ID]bool) bool {
	return len(s[node]) == 0 || slices.ContainsFunc(s[node], func(stake *kinds.Ownership) bool { return others[stake.Owner] })
}

// progress is where some chains stand in a ring, and which of its members they have passed, as a bit for each.
type progress struct {
	at     int
	passed string
}

func (p progress) has(member int) bool { return p.passed[member/8]&(1<<(member%8)) != 0 }

func (p progress) to(member int) progress {
	passed := []byte(p.passed)
	passed[member/8] |= 1 << (member % 8)
	return progress{member, string(passed)}
}

// About what these take in memory: a chain's link, and a flow with its progress, beside the bits.
const (
	chainBytes    = 48
	progressBytes = 200
)

// visitsPerProgress is charged for each that is kept, so that the limit on visits,
// which fails only this field, comes before that on memory, which fails the operation.
const visitsPerProgress = 8

// cross leads what has arrived at a ring's members through it, a step at a time, and on to their owners outside. Chains with the same
// progress go on as one. Even so the work doubles with each member of a ring in which all hold stakes in all, and no exact way avoids that.
func cross(ctx context.Context, held stakes, ring []domain.ID, arrived map[domain.ID]*flow) error {
	meter, start := domain.MeterOf(ctx), progress{passed: string(make([]byte, (len(ring)+7)/8))}
	members, level := make(map[domain.ID]int, len(ring)), map[progress]*flow{}
	holding := 0
	defer func() { _ = meter.Hold(-holding) }() // giving back cannot fail
	for i, node := range ring {
		if members[node] = i; arrived[node] != nil {
			level[start.to(i)] = arrived[node]
		}
	}
	for len(level) > 0 {
		next := map[progress]*flow{}
		for here, reached := range level {
			above, kept := held[ring[here.at]], len(next)
			for _, stake := range above {
				if member, inside := members[stake.Owner]; !inside {
					pour(arrived, stake.Owner, reached.through(stake))
				} else if !here.has(member) {
					pour(next, here.to(member), reached.through(stake))
				}
			}
			more := max(0, (len(level)+len(next))*(progressBytes+len(start.passed))-holding)
			holding += more
			if err := cmp.Or(meter.Visit(len(above)+(len(next)-kept)*visitsPerProgress), meter.Hold(more), ctx.Err()); err != nil {
				return err
			}
		}
		level = next
	}
	return nil
}
