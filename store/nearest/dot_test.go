package nearest

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"interlock/domain"
	"interlock/store"
)

func TestAMultiplierGivesThePlainDotProduct(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, dimension := range []int{3, 32, 37, 256, 1024} {
		vectors := []store.Vector{slices.Repeat([]byte{127}, dimension), slices.Repeat([]byte{128}, dimension), make([]byte, dimension)}
		for range 20 {
			vectors = append(vectors, domain.Map(vectors[0], func(byte) byte { return byte(random.Uint32()) }))
		}
		for _, v := range vectors {
			for _, w := range vectors {
				assert.Equal(t, v.Dot(w), multiplierOf(v).dot(w))
			}
		}
	}
}
