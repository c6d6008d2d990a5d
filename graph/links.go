package graph

import (
	"interlock/domain/kinds"
	"interlock/internal/ask"
	"interlock/internal/introductions"
	"interlock/loaders"
)

// Linked places a link among others of its kind.
type Linked struct{ Member loaders.Member[kinds.Record] }

// Employment is the API's view of a job.
type Employment struct {
	*kinds.Employment
	Linked
}

// Investment is the API's view of an investment.
type Investment struct {
	*kinds.Investment
	Linked
}

// SimilarCompany is a company and the account that it resembles.
type SimilarCompany struct {
	Company, SimilarTo *Company
	Score              float64
	// Pair holds the two keys.
	Pair loaders.Member[[2]string]
}

// Answer is an interpreted question.
type Answer struct{ ask.Answer }

// Introduction is a way in to a company.
type Introduction struct {
	Introducer, Contact *Person
	Kind                introductions.Kind
	DaysTogether        int
	Via                 []*Employment
}
