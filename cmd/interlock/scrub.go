package main

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"interlock/store/sqlite"
)

// scrubbing is how a command that can erase has the embedded store's files scrubbed. finish runs before the store closes.
type scrubbing func(context.Context, *sqlite.Scrubber) (finish func())

// scrubGrace is short because nothing is lost after it: the next start goes on.
const scrubGrace = 3 * time.Second

// scrubWhileServing works in the background, and once more for the erasures that came last.
func scrubWhileServing(log *slog.Logger) scrubbing {
	return func(ctx context.Context, scrubber *sqlite.Scrubber) func() {
		var running sync.WaitGroup
		serving, stop := context.WithCancel(ctx)
		running.Go(func() { scrubber.Run(serving, log) })
		return func() {
			stop()
			running.Wait()
			grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), scrubGrace)
			defer cancel()
			if _, err := scrubber.Scrub(grace); err != nil {
				log.Warn("erased values stay in the store's files until the next start", "error", err)
			}
		}
	}
}

// scrubAtTheEnd makes one attempt, which waits for no long read.
func scrubAtTheEnd(to console) scrubbing {
	return func(ctx context.Context, scrubber *sqlite.Scrubber) func() {
		return func() {
			if _, err := scrubber.Scrub(ctx); err != nil && ctx.Err() == nil {
				fmt.Fprintf(to.err, "Erased values are still in the store's files (%v). A running server, or the next serve or import, removes them.\n", err)
			}
		}
	}
}
