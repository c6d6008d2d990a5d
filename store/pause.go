package store

import (
	"context"
	"time"
)

// Pause waits, unless the context ends first, and returns the context's error.
func Pause(ctx context.Context, duration time.Duration) error {
	select {
	case <-time.After(duration):
	case <-ctx.Done():
	}
	return ctx.Err()
}
