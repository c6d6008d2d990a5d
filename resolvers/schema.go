// Package resolvers translates GraphQL fields into calls on the store and the capabilities.
package resolvers

import (
	"github.com/99designs/gqlgen/graphql"

	"interlock/graph"
	"interlock/internal/access"
	"interlock/internal/ask"
	"interlock/internal/edit"
	"interlock/internal/feed/live"
	"interlock/internal/match"
	"interlock/internal/search"
	"interlock/internal/similar"
	"interlock/internal/unknown"
	"interlock/store"
)

// Store is the part of one that resolvers read. They write through the Editor.
type Store interface {
	store.Reader
	store.Traverser
	store.HistoryReader
	store.CareerReader
	Profile() store.Profile
}

// Services is what the resolvers call.
type Services struct {
	Store   Store
	Editor  *edit.Editor
	Search  *search.Service
	Match   *match.Service
	Unknown *unknown.Service
	Similar *similar.Service
	Ask     *ask.Service
	Audit   *access.Audit
	Hub     *live.Hub
	// Selector, unless nil, reads the same graph as Store, and lets queries read only what they select.
	Selector store.Selector
}

// NewSchema makes the executable schema. It leaves the limits on a document,
// such as the range of `first`, and the read scope of a query to its caller.
func NewSchema(services Services) graphql.ExecutableSchema {
	r := &resolver{Services: services}
	schema := graph.NewExecutableSchema(graph.Config{Resolvers: root{r}})
	if r.shown = r; services.Selector == nil {
		return schema
	}
	services.Store = shownStore{services.Store}
	r.shown = &resolver{Services: services}
	return selectiveSchema{schema, services.Selector}
}

type resolver struct {
	Services
	// shown has a shownStore, where the store can select.
	shown *resolver
}

type root struct{ r *resolver }

func (t root) Query() graph.QueryResolver               { return queryResolver{t.r} }
func (t root) Mutation() graph.MutationResolver         { return mutationResolver{t.r} }
func (t root) Subscription() graph.SubscriptionResolver { return subscriptionResolver{t.r} }
func (t root) Company() graph.CompanyResolver {
	return companyResolver{entityResolver[*graph.Company]{t.r}}
}
func (t root) Person() graph.PersonResolver {
	return personResolver{entityResolver[*graph.Person]{t.r}}
}
func (t root) Minister() graph.MinisterResolver {
	return ministerResolver{entityResolver[*graph.Minister]{t.r}}
}
func (t root) Story() graph.StoryResolver                   { return storyResolver{t.r} }
func (t root) TextSpan() graph.TextSpanResolver             { return spanResolver{t.r} }
func (t root) UnknownName() graph.UnknownNameResolver       { return unknownNameResolver{t.r} }
func (t root) Maid() graph.MaidResolver                     { return maidResolver{t.r} }
func (t root) Industry() graph.IndustryResolver             { return traitResolver[*graph.Industry]{t.r} }
func (t root) Product() graph.ProductResolver               { return traitResolver[*graph.Product]{t.r} }
func (t root) Hashtag() graph.HashtagResolver               { return traitResolver[*graph.Hashtag]{t.r} }
func (t root) Technology() graph.TechnologyResolver         { return traitResolver[*graph.Technology]{t.r} }
func (t root) Employment() graph.EmploymentResolver         { return employmentResolver{t.r} }
func (t root) Investment() graph.InvestmentResolver         { return investmentResolver{t.r} }
func (t root) Ownership() graph.OwnershipResolver           { return ownershipResolver{t.r} }
func (t root) UltimateOwner() graph.UltimateOwnerResolver   { return ultimateResolver{t.r} }
func (t root) Post() graph.PostResolver                     { return postResolver{t.r} }
func (t root) Interlock() graph.InterlockResolver           { return interlockResolver{t.r} }
func (t root) PathStep() graph.PathStepResolver             { return stepResolver{t.r} }
func (t root) CoMentionEdge() graph.CoMentionEdgeResolver   { return coMentionResolver{t.r} }
func (t root) SimilarCompany() graph.SimilarCompanyResolver { return similarResolver{t.r} }
func (t root) CompanyResults() graph.CompanyResultsResolver { return resultsResolver{t.r} }
func (t root) Dataset() graph.DatasetResolver               { return datasetResolver{t.r} }
func (t root) Change() graph.ChangeResolver                 { return changeResolver{} }
func (t root) Answer() graph.AnswerResolver                 { return answerResolver{t.r} }
