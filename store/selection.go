package store

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Selector is a store for which each property and each round trip costs enough to be worth leaving out.
// It is no part of Reader, so neither a plan nor a store that wraps another is ever given part of a record.
type Selector interface {
	// Selective gives a reader for one query. It must not outlive that, as it keeps what it has read ahead.
	// It gives nil while whole records are as cheap.
	Selective() SelectiveReader
}

// SelectiveReader answers as the store's methods of the same names do, except that a record may lack what the
// selection does not name. It always has its key, its ends and the field of its kind's Order. A nil selection names everything.
type SelectiveReader interface {
	Nodes(ctx context.Context, ids []domain.ID, selection *Selection) ([]kinds.Record, error)
	Links(ctx context.Context, hop Hop, of []domain.ID, window domain.Window, selection *Selection) ([]domain.Page[kinds.Record], error)
	CoMentions(ctx context.Context, entities []domain.ID, query CoMentionQuery, window domain.Window) ([]domain.Page[CoMention], error)
}

// Selection is what a caller will use of some records.
type Selection struct {
	// Fields are names, of which each kind heeds those that it has.
	Fields []string
	// Next foretells the reads that will start from the records. It is advice: a wrong one costs only time.
	Next []NextRead
}

// NextRead is one of: Links along a Hop that has neither Far nor Statuses, Nodes at an End of some links, and
// the CoMentions of an entity at depth 1, without conditions, followed by their Nodes.
type NextRead struct {
	Hop        *Hop
	End        *kinds.Field
	CoMentions bool
	// Window is onto the start of each list.
	Window domain.Window
	Selection
}
