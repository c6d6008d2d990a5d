package neo4j

import (
	"context"
	"slices"
	"sync"
	"time"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
)

// bookmarkLife is as long as Neo4j itself waits for a server to catch up.
const bookmarkLife = 30 * time.Second

// bookmarks make each transaction wait until its server has all that this process has written
// or read, which a new leader may not have yet. Unlike the driver's, they lapse when no
// transaction has ended for a while: a database restored from a backup would never reach them.
type bookmarks struct {
	mu      sync.Mutex
	latest  bolt.Bookmarks
	renewed time.Time
}

// GetBookmarks implements bolt.BookmarkManager.
func (b *bookmarks) GetBookmarks(context.Context) (bolt.Bookmarks, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if time.Since(b.renewed) > bookmarkLife {
		b.latest = nil
	}
	return slices.Clone(b.latest), nil
}

// UpdateBookmarks implements bolt.BookmarkManager. A transaction's bookmark covers those that it began with.
func (b *bookmarks) UpdateBookmarks(_ context.Context, covered, next bolt.Bookmarks) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.latest = slices.DeleteFunc(b.latest, func(old string) bool { return slices.Contains(covered, old) || slices.Contains(next, old) })
	b.latest, b.renewed = append(b.latest, next...), time.Now()
	return nil
}
