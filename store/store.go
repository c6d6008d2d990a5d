// Package store defines what Interlock asks of a database. The embedded and the
// Neo4j store implement it, and storetest holds the suite that both pass.
//
// Conventions for every method:
//   - One that takes a list of keys or ids answers with a list of the same length
//     and order. Repeats are allowed; an unknown key gets the zero value.
//   - The number of statements that it runs does not depend on the number of keys
//     or rows, and is zero for no keys. Very long texts may take further ones.
//   - It charges domain.MeterOf(ctx) for the rows that it reads or counts, as they come.
//   - Lists go by key, in byte order, unless stated. An empty list is nil.
//   - Values arrive validated and filters normalised.
//   - A database that cannot be reached gives a domain.Error with CodeUnavailable,
//     and an ended context gives an error that wraps the context's.
package store

import (
	"context"

	"interlock/domain"
)

// Store is a graph database. Only cmd needs all of it.
type Store interface {
	Reader
	Writer
	Traverser
	HistoryReader
	CareerReader
	KeyLister
	Journal
	Vectors
	Meanings

	Profile() Profile

	// Snapshot runs read on one consistent view, where the database offers one.
	Snapshot(ctx context.Context, read func(Reader) error) error

	// Warm builds what the store holds in memory, which otherwise waits for its first use.
	Warm(ctx context.Context) error
	// BuildIndexes builds those that a store which was created for an import has put off. Until then it only serves that import's plans.
	BuildIndexes(ctx context.Context) error
	// Compact tidies the text index after a rebuild of all terms.
	Compact(ctx context.Context) error

	// Ping reports whether the database answers.
	Ping(ctx context.Context) error
	// Close waits for the statements under way. Later ones fail with ErrClosed.
	Close() error
}

// ErrClosed is the answer of a store that has been closed.
var ErrClosed = domain.Errorf(domain.CodeUnavailable, "the store is closed")

// Profile is what callers may know of a kind of store.
type Profile struct {
	// Name is "embedded" or "neo4j".
	Name string
	// Connections is how many reads it can run at once.
	Connections int
	// FirstBatchRows, unless 0, is the size of batch that loads an empty store quickest.
	FirstBatchRows int
}

// Writer commits plans.
type Writer interface {
	// Write runs plan and applies its changes atomically and durably. Writers take
	// turns across all processes, so what plan read still holds at the commit. plan
	// may run more than once, must not use its Reader concurrently, and may return
	// nil for no changes. Its error is returned as it is.
	Write(ctx context.Context, plan Plan) error

	// Load is Write for an import's batches. It may apply the changes in several
	// concurrent transactions, in such an order that planning and loading the same
	// rows again completes an interrupted call: Enqueue first, then Cards in their order, then nodes
	// with their Terms, new links, removed links, removed nodes and RemoveCards, and last the Log, all at once.
	Load(ctx context.Context, plan Plan) error
}

// ReadWriter is what an import needs.
type ReadWriter interface {
	Reader
	Writer
}

// Plan decides, from what is stored, what to change.
type Plan func(Reader) (*Changes, error)

// Reader is the part of a store that also works inside a write or a snapshot.
type Reader interface {
	RecordReader
	LinkReader
	Finder
	TextIndex
	Sizer
	TaskReader
	SettingReader
	LogReader
	CardReader
}

// Apply writes changes beside the graph, which depend on nothing stored.
func Apply(ctx context.Context, to Writer, changes *Changes) error {
	return to.Write(ctx, func(Reader) (*Changes, error) { return changes, nil })
}
