package similar

import (
	"math"

	"gonum.org/v1/gonum/blas/gonum"
)

var blas gonum.Implementation

func dot(a, b []float32) float64 { return float64(blas.Sdot(len(a), a, 1, b, 1)) }

// removeParts takes from a vector, in place, its parts along unit vectors that are at right angles.
func removeParts(vector []float32, along ...[]float32) {
	for _, axis := range along {
		blas.Saxpy(len(vector), -float32(dot(vector, axis)), axis, 1, vector, 1)
	}
}

// scaled gives a vector a length, in place, unless it is zero.
func scaled(vector []float32, length float64) []float32 {
	if squares := dot(vector, vector); squares > 0 {
		blas.Sscal(len(vector), float32(length/math.Sqrt(squares)), vector, 1)
	}
	return vector
}
