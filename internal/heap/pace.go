package heap

import (
	"context"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// ampleGarbage is as much as a server leaves between two collections, until that is less than leastPercent of its heap.
	ampleGarbage = 256 << 20
	leastPercent = 25
	usualPercent = 100
)

// Pace keeps a large heap from doubling, until the context ends. Most of one is the projection and
// the vectors, which hold no pointers, so collecting more often costs little. It leaves a GOGC that is set alone.
func Pace(ctx context.Context) {
	if os.Getenv("GOGC") != "" {
		return
	}
	defer debug.SetGCPercent(usualPercent)
	live, ticks := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, time.Tick(time.Second)
	for current := usualPercent; ; {
		select {
		case <-ticks:
		case <-ctx.Done():
			return
		}
		if metrics.Read(live); percentFor(live[0].Value.Uint64()) != current {
			current = percentFor(live[0].Value.Uint64())
			debug.SetGCPercent(current)
		}
	}
}

func percentFor(live uint64) int {
	return int(min(usualPercent, max(leastPercent, 100*ampleGarbage/max(live, 1))))
}
