package paged

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestEveryCopyKeepsWhatItHeld(t *testing.T) {
	const ids = 3 * idsPerPage
	random, wanted := rand.New(rand.NewPCG(1, 1)), map[uint32][]int{}
	var lists Lists[int]
	var copies []Lists[int]
	var models []map[uint32][]int
	for range 30 {
		for range random.IntN(100) {
			id, items := random.Uint32N(ids), random.Perm(random.IntN(4))
			lists.Set(id, items...)
			wanted[id] = items
		}
		lists.Flush()
		copies, models = append(copies, lists), append(models, maps.Clone(wanted))
	}
	for i, copied := range copies {
		for id := range uint32(ids + idsPerPage) {
			require.True(t, slices.Equal(models[i][id], copied.Of(id)), "copy %d, id %d", i, id)
		}
	}

	require.Positive(t, lists.Bytes())
	lists.Rewrite(slices.Collect(maps.Keys(wanted)), func(_ uint32, _, into []int) []int { return into })
	require.Zero(t, lists.Bytes())
}
