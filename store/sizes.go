package store

import (
	"context"
	"iter"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Sizer weighs nodes without reading them, so that background work can take as many as fit in memory.
type Sizer interface {
	// Sizes lists the entities or stories of a kind by key. among, unless nil, admits only these keys. Pages have no Total.
	Sizes(ctx context.Context, kind domain.Kind, among []string, window domain.Window) (domain.Page[Sized], error)
	// MatchSizes lists the entities that have any of the terms, by id. It may stop after any limit of them.
	MatchSizes(ctx context.Context, terms []string, limit int) ([]Sized, error)
}

// Sized is a node with the length of its names, lists and long texts. A story's includes its links, settlements and doubts.
type Sized struct {
	ID domain.ID
	// Bytes is rough: a store may count characters.
	Bytes int
}

// LinkBytes is what a story's link counts for, beside its spans.
const LinkBytes = 50

// RunBytes is how much text background work takes on at once. Linking may need a hundred times as much memory.
const RunBytes = 2 << 20

// Runs cuts a list into runs of at most count nodes and RunBytes. A node that is larger has a run to itself.
func Runs(nodes []Sized, count int) iter.Seq[[]Sized] {
	return func(yield func([]Sized) bool) {
		for rest := nodes; len(rest) > 0; {
			run := FirstRun(rest, count)
			if rest = rest[len(run):]; !yield(run) {
				return
			}
		}
	}
}

// FirstRun is the first of the Runs; empty only for an empty list.
func FirstRun(nodes []Sized, count int) []Sized {
	bytes := 0
	for i, node := range nodes {
		if bytes += node.Bytes; i == count || i > 0 && bytes > RunBytes {
			return nodes[:i]
		}
	}
	return nodes
}

// WalkSizes calls visit with each page of Sizes.
func WalkSizes(ctx context.Context, from Sizer, kind domain.Kind, among []string, count int, visit func([]Sized) error) error {
	read := func(window domain.Window) (domain.Page[Sized], error) { return from.Sizes(ctx, kind, among, window) }
	return Walk(count, read, func(node Sized) domain.Position { return domain.Position{Key: node.ID.Key} }, visit)
}

// ReadRun reads the nodes of a run that still exist, as their own type.
func ReadRun[T kinds.Record](ctx context.Context, from RecordReader, run []Sized) ([]T, error) {
	nodes, err := from.Nodes(ctx, domain.Map(run, func(node Sized) domain.ID { return node.ID }))
	found := make([]T, 0, len(nodes))
	for _, node := range nodes {
		if typed, exists := node.(T); exists {
			found = append(found, typed)
		}
	}
	return found, err
}
