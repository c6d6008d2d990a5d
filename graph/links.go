package graph

import (
	"interlock/domain"
	"interlock/internal/ask"
	"interlock/internal/introductions"
	"interlock/loaders"
)

// Employment is the API's view of a job.
type Employment struct {
	*domain.Employment
	Member loaders.Member[*domain.Employment]
}

// Investment is the API's view of an investment.
type Investment struct {
	*domain.Investment
	Member loaders.Member[*domain.Investment]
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
