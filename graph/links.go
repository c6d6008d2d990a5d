package graph

import (
	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/domain/roles"
	"interlock/internal/ask"
	"interlock/internal/introductions"
	"interlock/internal/owners"
	"interlock/loaders"
)

// Linked places a link among others of its kind.
type Linked struct{ Member loaders.Member[kinds.Record] }

// Employment is the API's view of a job.
type Employment struct {
	*kinds.Employment
	Linked
}

// Seniorities are read from the title.
func (e *Employment) Seniorities() []domain.Seniority {
	seniorities, _ := roles.Read(e.Title)
	return seniorities
}

// Functions are read from the title.
func (e *Employment) Functions() []domain.JobFunction {
	_, functions := roles.Read(e.Title)
	return functions
}

// Investment is the API's view of an investment.
type Investment struct {
	*kinds.Investment
	Linked
}

// Ownership is the API's view of a stake.
type Ownership struct {
	*kinds.Ownership
	Linked
}

// UltimateOwner is an owner at the top of the chains above a company.
type UltimateOwner struct {
	Owner  Entity
	Share  *float64
	Member loaders.Member[*owners.Ultimate]
}

// Post is the API's view of a minister's post.
type Post struct {
	*kinds.Post
	Linked
}

// PathStep is one link of a path.
type PathStep struct {
	From, To   Node
	Kind       domain.LinkKind
	Employment *Employment
	Investment *Investment
	Ownership  *Ownership
	Post       *Post
	// Mention holds the story and the entity, in a step of that kind.
	Mention loaders.Member[[2]domain.ID]
}

// SimilarCompany is a company and the account that it resembles.
type SimilarCompany struct {
	Company, SimilarTo *Company
	Score              float64
	CloseInMeaning     bool
	// Pair holds the two keys.
	Pair loaders.Member[[2]string]
}

// Answer is an interpreted question.
type Answer struct {
	Asked       ask.Answer
	Subject     ask.Subject
	Ignored     []string
	Interpreter ask.Interpreter
	// These are written as JSON.
	Filter, PersonFilter, StoryFilter, OrderBy any
}

// NewAnswer makes the API's view of an answer.
func NewAnswer(asked ask.Answer) *Answer {
	return &Answer{asked, asked.Subject, asked.Ignored, asked.Interpreter, asked.Filter, asked.PersonFilter, asked.StoryFilter, asked.OrderBy}
}

// Introduction is a way in to a company.
type Introduction struct {
	Introducer, Contact *Person
	Kind                introductions.Kind
	DaysTogether        int
	Dated               bool
	Together            []*TimeTogether
	Via                 []*Employment
}

// TimeTogether is the days that two people shared at one company.
type TimeTogether struct {
	Company *Company
	Days    *int
}
