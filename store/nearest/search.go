package nearest

import (
	"context"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"interlock/store"
)

// ExactLimit is the most candidates among which a search is always exact.
const ExactLimit = 2500

// filteredShortlist is long, since all that pass a filter may be far away, where signs hardly tell them apart.
const filteredShortlist = 10_000

// shortlistSize grows with the candidates, since more of them crowd near any one company.
func shortlistSize(candidates, first int) int { return max(500, candidates/100) + 5*first }

// Query asks for the First nearest companies to each of To, other than itself.
type Query struct {
	// To need not be in the index. One without a Vector has no neighbours.
	To []store.CompanyVector
	// Among, unless nil, admits only these companies.
	Among  []string
	Except []string
	First  int
	// Filtered says that a filter chose the candidates.
	Filtered bool
	// Exact scores every candidate, however many there are.
	Exact bool
}

// Search answers with a list for each of To, in the order of Neighbour.Compare.
func (x *Index) Search(ctx context.Context, query Query) ([][]store.Neighbour, error) {
	candidates := x.candidates(query.Among, query.Except)
	size := shortlistSize(len(candidates), query.First)
	if query.Filtered {
		size = max(size, filteredShortlist)
	}
	exact := query.Exact || len(candidates) <= max(ExactLimit, size)

	lists := make([][]store.Neighbour, len(query.To))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, to := range query.To {
		if to.Vector == nil || query.First == 0 {
			continue
		}
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			slots := candidates
			if !exact {
				slots = x.shortlist(to.Vector, candidates, size)
			}
			lists[i] = x.best(to, slots, query.First)
			return nil
		})
	}
	return lists, group.Wait()
}

// best scores the slots. It sorts only now and then, to raise the bar that a newcomer must pass.
func (x *Index) best(to store.CompanyVector, slots []int32, first int) []store.Neighbour {
	var kept []store.Neighbour
	by, length, bar := multiplierOf(to.Vector), to.Vector.Length(), -1.0
	for i, slot := range slots {
		if i%fetchedTogether == 0 {
			x.prefetch(slots[i:min(i+fetchedTogether, len(slots))])
		}
		other := &x.entries[slot]
		dot := by.dot(other.Vector)
		if float64(dot) < (bar-1e-6)*length*other.length { // however it is rounded
			continue
		}
		score := store.Score(dot, length, other.length)
		if score < bar || other.Company == to.Company {
			continue
		}
		if kept = append(kept, store.Neighbour{CompanyVector: other.CompanyVector, Score: score}); len(kept) == 2*first {
			kept = Top(kept, first)
			bar = kept[first-1].Score
		}
	}
	return Top(kept, first)
}

const fetchedTogether, cacheLine = 32, 64

// prefetch touches the slots' vectors. Waiting for memory is most of a score's time, and these waits overlap.
// The result only keeps the compiler from dropping the reads.
//
//go:noinline
func (x *Index) prefetch(slots []int32) (sum byte) {
	for _, slot := range slots {
		vector := x.entries[slot].Vector
		for i := 0; i < len(vector); i += cacheLine {
			sum += vector[i]
		}
	}
	return sum
}

// Top sorts the neighbours in place and returns the first of them; nil for none.
func Top(neighbours []store.Neighbour, first int) []store.Neighbour {
	if len(neighbours) == 0 {
		return nil
	}
	slices.SortFunc(neighbours, store.Neighbour.Compare)
	return neighbours[:min(first, len(neighbours))]
}
