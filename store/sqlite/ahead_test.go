package sqlite

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAheadEndsWithItsLoop(t *testing.T) {
	require.Equal(t, []int{1, 2, 3}, slices.Collect(ahead(slices.Values([]int{1, 2, 3}))))

	ended := false
	for range ahead(func(yield func(int) bool) {
		for more := true; more; {
			more = yield(0)
		}
		ended = true
	}) {
		break
	}
	require.True(t, ended)

	require.PanicsWithValue(t, "broken", func() { _ = slices.Collect(ahead(func(func(int) bool) { panic("broken") })) })
}
