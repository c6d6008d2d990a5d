package fastrp

import (
	"context"
	"math"
	"runtime"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/blas/gonum"
)

type matrix [][]float32

func newMatrix(rows, columns int) matrix {
	cells := make([]float32, rows*columns)
	m := make(matrix, rows)
	for i := range m {
		m[i] = cells[i*columns : (i+1)*columns]
	}
	return m
}

func addScaled(sum []float32, factor float32, vector []float32) {
	gonum.Implementation{}.Saxpy(len(sum), factor, vector, 1, sum, 1)
}

// mean sets result to the sum of the neighbours' weighted vectors, divided by their number.
func mean(result []float32, neighbours []int32, of func(int32) (weight float32, vector []float32)) {
	clear(result)
	for _, neighbour := range neighbours {
		weight, vector := of(neighbour)
		addScaled(result, weight/float32(len(neighbours)), vector)
	}
}

// normalize scales a vector to length 1, or reports that it is zero.
func normalize(vector []float32) bool {
	var squares float64
	for _, value := range vector {
		squares += float64(value) * float64(value)
	}
	if squares == 0 {
		return false
	}
	factor := 1 / math.Sqrt(squares)
	for i, value := range vector {
		vector[i] = float32(float64(value) * factor)
	}
	return true
}

// Each calls do for 0 to n-1, on all cores.
func Each(ctx context.Context, n int, do func(int)) error {
	const batch = 256
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for start := 0; start < n && ctx.Err() == nil; start += batch {
		group.Go(func() error {
			for i := start; i < min(start+batch, n); i++ {
				do(i)
			}
			return nil
		})
	}
	_ = group.Wait() // no task fails
	return ctx.Err()
}
