package similar

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// stir rotates a vector so that each part spreads over all entries, as bytes and a search by signs need. It changes no cosine.
func stir(vector []float32) {
	for _, span := range spans(vector) {
		flipSigns(span)
		hadamard(span)
	}
}

// unstir undoes stir.
func unstir(vector []float32) {
	for all, i := spans(vector), 1; i >= 0; i-- {
		hadamard(all[i])
		flipSigns(all[i])
	}
}

// spans covers a vector from each end with a power of two entries.
func spans(vector []float32) [2][]float32 {
	length := 1 << (bits.Len(uint(len(vector))) - 1)
	return [2][]float32{vector[:length], vector[len(vector)-length:]}
}

// flipSigns flips the same entries every time.
func flipSigns(span []float32) {
	random := rand.NewPCG(1, 1)
	for i := range span {
		span[i] *= float32(1 - 2*int(random.Uint64()&1))
	}
}

// hadamard is the Walsh-Hadamard transform, scaled to be its own inverse.
func hadamard(span []float32) {
	for half := 1; half < len(span); half *= 2 {
		for start := 0; start < len(span); start += 2 * half {
			for i := start; i < start+half; i++ {
				span[i], span[i+half] = span[i]+span[i+half], span[i]-span[i+half]
			}
		}
	}
	blas.Sscal(len(span), float32(1/math.Sqrt(float64(len(span)))), span, 1)
}
