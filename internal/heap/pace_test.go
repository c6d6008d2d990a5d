package heap

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestOnlyALargeHeapIsCollectedSooner(t *testing.T) {
	for megabytes, percent := range map[uint64]int{0: 100, 256: 100, 512: 50, 1024: 25, 8192: 25} {
		require.Equal(t, percent, percentFor(megabytes<<20), "%d MB", megabytes)
	}
}
