package parallel

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAheadComputesEachOnceWithoutBeingAsked(t *testing.T) {
	computed := make(chan int, 4)
	results := Ahead(t.Context(), 2, func(i int) int {
		computed <- i
		return 10 + i
	})
	require.ElementsMatch(t, []int{0, 1}, []int{<-computed, <-computed})
	require.Equal(t, []int{10, 11}, []int{results[0](), results[1]()})
	require.Empty(t, computed)
}

func TestAheadAnswersAfterItsContextAndHandsOnPanics(t *testing.T) {
	ended, end := context.WithCancel(t.Context())
	end()
	require.Equal(t, 1, Ahead(ended, 2, func(i int) int { return i })[1]())

	results := Ahead(t.Context(), 1, func(int) int { panic("broken") })
	require.PanicsWithValue(t, "broken", func() { results[0]() })
}
