// Package sqlite is the embedded store: one SQLite file, with a pure-Go driver.
package sqlite

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"

	"interlock/store"
	"interlock/store/gather"
)

// Store implements store.Store on one file, which other processes may use too.
type Store struct {
	reader
	path             string
	format           int
	readers, writers *pool
	stop             gather.Stop
	vectors          vectorCache
	close            func() error
}

var _ store.Store = (*Store)(nil)

// Open opens the store in a file, creating or migrating it as needed.
func Open(ctx context.Context, path string) (*Store, error) {
	return open(ctx, path, migrations())
}

func open(ctx context.Context, path string, steps []string) (*Store, error) {
	return openWith(ctx, path, steps, func(context.Context, *conn) error { return nil })
}

func openWith(ctx context.Context, path string, steps []string, ifNew func(context.Context, *conn) error) (*Store, error) {
	absolute, err := filepath.Abs(path)
	if err == nil {
		err = prepareFile(ctx, absolute, steps, ifNew)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the store %s: %w", path, err)
	}
	life, end := context.WithCancel(context.Background())
	s := &Store{
		path:    absolute,
		format:  len(steps),
		readers: newPool(life, readConnections()+backgroundConnections, absolute, "busy_timeout(5000)", "query_only(ON)"),
		writers: newPool(life, 1, absolute, writerPragmas...),
	}
	s.reader = reader{s.readers}
	s.close = sync.OnceValue(func() error {
		end()
		return errors.Join(s.readers.close(), s.writers.close())
	})
	return s, nil
}

var writerPragmas = []string{
	"busy_timeout(5000)", "synchronous(FULL)", "secure_delete(ON)", "foreign_keys(ON)", "journal_size_limit(67108864)",
}

// Profile implements store.Store. Every commit rewrites much of each index, so an empty store takes large batches.
func (s *Store) Profile() store.Profile {
	return store.Profile{Name: "embedded", Connections: cap(s.readers.lent) - backgroundConnections, FirstBatchRows: 125_000}
}

// Close waits for the calls in progress. Later ones fail as unavailable.
func (s *Store) Close() error { return s.close() }

// Warm builds the index of vectors, which otherwise waits for its first use.
func (s *Store) Warm(ctx context.Context) error { return s.followVectors(ctx) }

// Ping implements store.Store.
func (s *Store) Ping(ctx context.Context) error {
	return s.query(ctx, statement{name: "ping", text: "SELECT 1 FROM counter LIMIT 1"}, func(*row) {})
}

// Snapshot implements store.Store.
func (s *Store) Snapshot(ctx context.Context, read func(store.Reader) error) error {
	return s.readers.view(ctx, func(c *conn) error {
		// The view is fixed by its first read.
		if _, err := readerOn(c).LastNote(ctx); err != nil {
			return err
		}
		return read(readerOn(c))
	})
}
