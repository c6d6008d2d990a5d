package graph

import (
	"interlock/internal/boards"
	"interlock/loaders"
)

// Interlock is the API's view of two companies that share people.
type Interlock struct {
	Company, Other *Company
	Count          int
	// Pair is in a set whose members were all found by Query.
	Pair  loaders.Member[boards.Interlock]
	Query *boards.Query
}

// Crossing is the API's view of a minister's job, with the nearest post.
type Crossing struct {
	Post       *Post
	Employment *Employment
	GapDays    int
}

//nolint:revive // gqlgen binds by name, so each instantiation needs its GraphQL type's
type (
	InterlockEdge       = Edge[*Interlock]
	CrossingEdge        = Edge[*Crossing]
	InterlockConnection = PlainConnection[*Interlock]
	CrossingConnection  = PlainConnection[*Crossing]
)
