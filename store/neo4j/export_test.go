package neo4j

import (
	"context"
	"slices"
	"time"

	"interlock/store"
)

func (s *Store) Watch(observer store.Observer) { s.watcher = &observer }

// Run sends any Cypher the way that reads go.
func (s *Store) Run(ctx context.Context, cypher string) ([]any, error) {
	return s.read(ctx, statement{name: "test", cypher: cypher, unplanned: true})
}

// MigrateFurther does what a later version with one more migration would do on opening.
func (s *Store) MigrateFurther(ctx context.Context, commands ...string) error {
	return s.migrate(ctx, append(slices.Clone(migrations), commands))
}

func Format() int { return len(migrations) }

// ShortenLease makes the store give a pulse, and look for those of others, ten times in each such silence.
func (s *Store) ShortenLease(silence time.Duration) { s.lease = lease{silence / 10, silence} }

// Bookmarks are what the store's next transaction will wait for.
func (s *Store) Bookmarks() []string {
	latest, _ := s.bookmarks.GetBookmarks(context.Background())
	return latest
}

// AddBookmark acts as if a transaction had ended with the bookmark, and AgeBookmarks as if none had since for a while.
func (s *Store) AddBookmark(bookmark string) {
	_ = s.bookmarks.UpdateBookmarks(context.Background(), nil, []string{bookmark})
}

func (s *Store) AgeBookmarks() {
	s.bookmarks.mu.Lock()
	defer s.bookmarks.mu.Unlock()
	s.bookmarks.renewed = s.bookmarks.renewed.Add(-bookmarkLife)
}

const KeptReceipts = keptReceipts

// AwaitStopped waits until all abandoned work has given back its connection.
func (s *Store) AwaitStopped() { s.stopping.Wait() }
