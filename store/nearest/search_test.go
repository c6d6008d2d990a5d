package nearest_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store"
	"interlock/store/nearest"
)

// clustered makes vectors that lie around a few centres.
func clustered(count, dimension int) []store.CompanyVector {
	random := rand.New(rand.NewPCG(1, 2))
	vectors := make([]store.CompanyVector, count)
	for i := range vectors {
		centre := rand.New(rand.NewPCG(random.Uint64N(20), 0))
		vector := make(store.Vector, dimension)
		for j := range vector {
			vector[j] = byte(centre.IntN(101) + random.IntN(101) - 100)
		}
		vectors[i] = store.CompanyVector{Company: fmt.Sprint("c", i), Vector: vector}
	}
	return vectors
}

func naive(to store.CompanyVector, among []store.CompanyVector, first int) []store.Neighbour {
	var all []store.Neighbour
	for _, other := range among {
		var dot, own, others float64
		for i := range to.Vector {
			a, b := float64(int8(to.Vector[i])), float64(int8(other.Vector[i]))
			dot, own, others = dot+a*b, own+a*a, others+b*b
		}
		if other.Company != to.Company {
			all = append(all, store.Neighbour{CompanyVector: other, Score: math.Round(dot/math.Sqrt(own*others)*1e6) / 1e6})
		}
	}
	return nearest.Top(all, first)
}

func keys(vectors []store.CompanyVector) []string {
	return domain.Map(vectors, func(v store.CompanyVector) string { return v.Company })
}

func TestShortlistsKeepTheNearest(t *testing.T) {
	for _, dimension := range []int{67, 256, 300} {
		vectors := clustered(2*nearest.ExactLimit, dimension)
		to := vectors[:5]
		lists, err := nearest.New(vectors).Search(t.Context(), nearest.Query{To: to, First: 10})
		require.NoError(t, err)
		for i := range to {
			assert.Equal(t, naive(to[i], vectors, 10), lists[i], "dimension %d", dimension)
		}
	}
}

func TestAFilterFarFromTheCompanyKeepsTheNearest(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	vectors := make([]store.CompanyVector, 3*nearest.ExactLimit)
	for i := range vectors {
		vectors[i] = store.CompanyVector{Company: fmt.Sprint("c", i), Vector: make(store.Vector, 256)}
		for j := range vectors[i].Vector {
			vectors[i].Vector[j] = byte(random.IntN(201) - 100)
		}
	}
	to, among := vectors[:10], vectors[10:]
	lists, err := nearest.New(vectors).Search(t.Context(), nearest.Query{To: to, Among: keys(among), Filtered: true, First: 10})
	require.NoError(t, err)
	for i := range to {
		assert.Equal(t, naive(to[i], among, 10), lists[i])
	}
}

func TestSearchFollowsChangesAndLimits(t *testing.T) {
	vectors := clustered(60, 32)
	index := nearest.New(vectors)
	check := func(query nearest.Query, among []store.CompanyVector) {
		t.Helper()
		query.To, query.First = index.Vectors([]string{"c0", "unknown"}), 7
		lists, err := index.Search(t.Context(), query)
		require.NoError(t, err)
		assert.Equal(t, [][]store.Neighbour{naive(vectors[0], among, 7), nil}, lists)
	}
	check(nearest.Query{Among: keys(vectors[20:40]), Except: keys(vectors[30:])}, vectors[20:30])
	check(nearest.Query{Among: []string{}}, nil)

	for _, removed := range vectors[10:] {
		index.Put(store.CompanyVector{Company: removed.Company})
	}
	assert.Equal(t, 10, index.Len())
	check(nearest.Query{}, vectors[:10])

	kept := slices.Clone(vectors[:10])
	for _, twin := range vectors[10:40] {
		twin.Vector = vectors[0].Vector
		index.Put(twin)
		kept = append(kept, twin)
	}
	check(nearest.Query{}, kept)
}

func TestSearchStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	vectors := clustered(10, 32)
	_, err := nearest.New(vectors).Search(ctx, nearest.Query{To: vectors, First: 1})
	assert.ErrorIs(t, err, context.Canceled)
}
