package store

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
)

// TextIndex finds nodes by their terms, through the database's full-text index.
//
// Terms are made in Go, by search and by the linker, so that both stores hold
// the same ones. A term is 1 to 64 bytes of a-z, 0-9 and non-ASCII letters or
// digits, and is matched byte for byte. A query may hold any number of them.
type TextIndex interface {
	// MatchEntities answers each query with the entities that it matches, by id.
	MatchEntities(ctx context.Context, queries []TermQuery) ([][]kinds.Entity, error)
	// MatchStories lists the keys of the stories that have any of the terms. Pages have no Total.
	MatchStories(ctx context.Context, terms []string, window domain.Window) (domain.Page[string], error)
}

// TermQuery matches the entities that have at least one term of every group.
type TermQuery struct {
	// Kinds, unless empty, limits the entities.
	Kinds []domain.Kind
	// Groups that are empty, or hold an empty group, match nothing.
	Groups [][]string
	// Limit, unless 0, lets the store stop after any this many matches. Stores may
	// differ in which, so a full answer only shows that the query is too broad.
	Limit int
}

// Terms are all the terms of one entity or story.
type Terms struct {
	Node  domain.ID
	Terms []string
}
