package owners

import (
	"cmp"
	"strings"

	"interlock/domain/kinds"
)

// flow sums up some chains that lead from the company up to one node.
type flow struct {
	// sum adds each chain's product of stakes, as a fraction. unknown says that a stake on one of them has no share.
	sum     float64
	unknown bool
	best    *chain
}

// chain is a list of stakes from the top down. The empty one has no stake.
type chain struct {
	stake *kinds.Ownership
	below *chain
	// product leaves out the unknown stakes, which gaps counts.
	product      float64
	gaps, length int
}

// through extends the chains by a stake in the node that they have reached.
func (f *flow) through(stake *kinds.Ownership) *flow {
	fraction, longer := *cmp.Or(stake.Share, new(100.0))/100, *f.best
	longer.stake, longer.below, longer.product = stake, f.best, f.best.product*fraction
	if longer.length++; stake.Share == nil {
		longer.gaps++
	}
	return &flow{f.sum * fraction, f.unknown || stake.Share == nil, &longer}
}

// pour adds a flow to the one that has this key.
func pour[K comparable](into map[K]*flow, key K, more *flow) {
	f := into[key]
	if f == nil {
		into[key] = more
		return
	}
	if f.sum, f.unknown = f.sum+more.sum, f.unknown || more.unknown; more.best.beats(f.best) {
		f.best = more.best
	}
}

// beats prefers what is known to be carried. Keys settle a tie, so that every store gives the same chain.
func (c *chain) beats(other *chain) bool {
	order := cmp.Or(cmp.Compare(c.gaps, other.gaps), cmp.Compare(other.product, c.product))
	for ; order == 0 && c.stake != nil && other.stake != nil; c, other = c.below, other.below {
		order = strings.Compare(c.stake.Key, other.stake.Key)
	}
	return order < 0
}
