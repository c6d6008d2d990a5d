package ask

import (
	"cmp"
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/filters"
	"interlock/internal/search"
	"interlock/store"
)

const (
	// maxLookups bounds the reads of one question.
	maxLookups = 200
	// maxNamesakes bounds the entities that all the names in a question may stand for.
	maxNamesakes = 5000
	// maxResemblers is how many of the best fits are weighed for a name that is given in part.
	maxResemblers = 20
)

// graph tells what is stored, for one question. After a failure it knows nothing, and the question fails.
type graph struct {
	*vocabulary
	ctx     context.Context
	store   Store
	search  *search.Service
	filters filters.Service
	lookups int
	err     error
}

func newGraph(ctx context.Context, from Store, known *vocabulary) *graph {
	names := search.New(from)
	return &graph{vocabulary: known, ctx: ctx, store: from, search: names, filters: filters.Service{Store: from, Names: names}}
}

func lookUp[T any](g *graph, read func() (T, error)) (found T) {
	if g.lookups++; g.lookups > maxLookups && g.err == nil {
		g.err = domain.Errorf(domain.CodeLimitExceeded, "the question has too many names and places to look up: ask a shorter one")
	}
	if g.err == nil {
		found, g.err = read()
	}
	return found
}

// check refuses an answer that the caller could not have sent as a filter, for its size or for want of a scope.
func (g *graph) check(answer Answer) error {
	if err := cmp.Or(g.err, g.ctx.Err()); err != nil {
		return err
	}
	_, companies := g.filters.Companies(g.ctx, &answer.Filter)
	_, people := g.filters.People(g.ctx, answer.PersonFilter)
	_, stories := g.filters.Stories(g.ctx, answer.StoryFilter)
	return cmp.Or(companies, people, stories)
}

// first lists the keys of the first companies that pass.
func (g *graph) first(filter domain.CompanyFilter, order *domain.CompanyOrder, most int) []string {
	page := lookUp(g, func() (domain.Page[search.Found[*kinds.Company]], error) {
		ready, err := g.filters.Companies(g.ctx, &filter)
		if err != nil {
			return domain.Page[search.Found[*kinds.Company]]{}, err
		}
		return g.search.Companies(g.ctx, ready, order, domain.Window{First: most})
	})
	return domain.Map(page.Items, func(found search.Found[*kinds.Company]) string { return found.Node.Key })
}

func (g *graph) count(filter domain.CompanyFilter, most int) int {
	return len(g.first(filter, nil, most))
}

func (g *graph) has(filter domain.CompanyFilter) bool { return g.count(filter, 1) > 0 }

func (g *graph) isMentioned(entity kinds.Entity) bool {
	mentioning := store.StoryFilter(&domain.StoryFilter{Mentions: []string{entity.ID().String()}})
	return len(lookUp(g, func() (domain.Page[kinds.Record], error) {
		return g.store.Find(g.ctx, kinds.Stories, mentioning, kinds.Stories.Order(), domain.Window{First: 1})
	}).Items) > 0
}

// employersOf lists the companies at which some people have such a job.
func (g *graph) employersOf(people []kinds.Entity, job domain.JobFilter) []string {
	jobs := store.JobFilter(&job).Hop(kinds.To)
	jobs.To, jobs.Far = kinds.People, store.OneOf{Field: kinds.People.Key, Values: keysOf(people)}
	return domain.Map(lookUp(g, func() (domain.Page[kinds.Record], error) {
		return g.store.Find(g.ctx, kinds.Companies, jobs, kinds.Companies.Order(), domain.Everything)
	}).Items, kinds.KeyOf)
}
