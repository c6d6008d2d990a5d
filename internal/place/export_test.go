package place

import (
	"testing"
	"time"
)

// Hurry shortens the wait for a silent server.
func Hurry(t *testing.T) {
	usual := patience
	patience = 2 * time.Second
	t.Cleanup(func() { patience = usual })
}

// ListInPagesOf lets a few objects fill several pages.
func ListInPagesOf(t *testing.T, size int) {
	usual := listingPage
	listingPage = size
	t.Cleanup(func() { listingPage = usual })
}

// WithKey adds to an object's key what Join would tidy away.
func WithKey(at Place, ending string) Place {
	return object{at.(object).bucket, at.(object).key + ending}
}
