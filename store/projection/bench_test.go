package projection

import (
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"interlock/store/testdb"
)

func BenchmarkLoad(b *testing.B) {
	from := testdb.Bench(b)
	for b.Loop() {
		f := newFollower(from, math.MaxInt)
		require.NoError(b, f.load(b.Context()))
		b.ReportMetric(float64(f.draft.bytes())/1e6, "MB")
	}
}
