package ask

import (
	"cmp"
	"context"
	"slices"
	"strings"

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
	jobs.Far = store.OneOf{Field: kinds.People.Key, Values: keysOf(people)}
	return domain.Map(lookUp(g, func() (domain.Page[kinds.Record], error) {
		return g.store.Find(g.ctx, kinds.Companies, jobs, kinds.Companies.Order(), domain.Everything)
	}).Items, kinds.KeyOf)
}

// namesakes holds entities under each of their names.
type namesakes map[domain.ID][]kinds.Entity

func nameID(kind domain.Kind, name string) domain.ID {
	return domain.ID{Kind: kind, Key: search.ParseName(kind, name).Core}
}

func (n namesakes) of(kind domain.Kind, name string) []kinds.Entity { return n[nameID(kind, name)] }

// named finds, at one go, the entities that have any of these texts as a name or an alias.
func (g *graph) named(texts []string) namesakes {
	queries := domain.Map(domain.EntityKinds, func(kind domain.Kind) store.TermQuery {
		wholes := domain.Distinct(domain.Map(texts, func(text string) string { return nameID(kind, text).Key }))
		return search.Named(kind, slices.DeleteFunc(wholes, func(whole string) bool { return whole == "" }), maxNamesakes)
	})
	found := namesakes{}
	for i, entities := range lookUp(g, func() ([][]kinds.Entity, error) { return g.search.MatchEntities(g.ctx, queries) }) {
		if search.TooBroad(queries[i], entities) {
			continue
		}
		for _, entity := range entities {
			naming := entity.Names()
			ids := domain.Map(slices.Concat([]string{naming.Name}, naming.Aliases, naming.OtherNames), func(name string) domain.ID { return nameID(entity.ID().Kind, name) })
			for _, id := range domain.Distinct(ids) {
				found[id] = append(found[id], entity)
			}
		}
	}
	return found
}

// preferred leaves out those that have a name only as an alias, if others have it as their own: a start-up's aliases are often names that it gave up.
func preferred(entities []kinds.Entity, name string) []kinds.Entity {
	own := slices.DeleteFunc(slices.Clone(entities), func(entity kinds.Entity) bool {
		kind := entity.ID().Kind
		return !strings.HasPrefix(nameID(kind, entity.Names().Name).Key, nameID(kind, name).Key)
	})
	if len(own) == 0 {
		return entities
	}
	return own
}

var (
	// fundWords and houseWords are left off in speech: Sequoia Capital is "Sequoia", and Ford Motor "Ford".
	fundWords  = domain.SetOf(strings.Fields("capital partners ventures venture fund funds investments management associates equity"))
	houseWords = domain.SetOf(strings.Fields(`group holdings holding international technologies technology systems motor motors platforms communications
		enterprises industries brands financial stores wholesale com labs`))
)

// companiesCalled finds the companies that a name is short for, or none if it could be several different ones.
// A backer's name also stands for its funds: "Intel" for Intel Capital.
func (g *graph) companiesCalled(text string, backer bool) []kinds.Entity {
	typed := search.ParseName(domain.KindCompany, text)
	var exact, funds, houses, longer []kinds.Entity
	for _, hit := range lookUp(g, func() ([]search.Hit, error) {
		return g.search.Search(g.ctx, text, []domain.Kind{domain.KindCompany}, maxResemblers)
	}) {
		rest, begins := wordsAfter(search.ParseName(domain.KindCompany, hit.Entity.Names().Name).Words, typed.Core)
		allIn := func(set map[string]bool) bool {
			return begins && !slices.ContainsFunc(rest, func(word string) bool { return !set[word] })
		}
		switch {
		case hit.Score >= sameNameScore || begins && len(rest) == 0:
			exact = append(exact, hit.Entity)
		case allIn(fundWords):
			funds = append(funds, hit.Entity)
		case allIn(houseWords):
			houses = append(houses, hit.Entity)
		case begins && !isEveryday(typed.Words):
			longer = append(longer, hit.Entity)
		}
	}
	if backer && len(exact)+len(funds) > 0 {
		return append(preferred(exact, text), funds...)
	}
	if len(exact) > 0 {
		return preferred(exact, text)
	}
	for _, fits := range [][]kinds.Entity{houses, funds, longer} {
		if len(fits) > 0 {
			return ifOneName(fits)
		}
	}
	return nil
}

// sameNameScore is the least that search gives to another spelling of a name or an alias.
const sameNameScore = 0.945

// wordsAfter gives the words that follow those which spell a start.
func wordsAfter(words []string, start string) (rest []string, begins bool) {
	for i := range words {
		if strings.Join(words[:i+1], "") == start {
			return words[i+1:], true
		}
	}
	return nil, false
}

func ifOneName(entities []kinds.Entity) []kinds.Entity {
	if len(domain.Distinct(domain.Map(entities, func(e kinds.Entity) domain.ID { return nameID(domain.KindCompany, e.Names().Name) }))) > 1 {
		return nil
	}
	return entities
}

func keysOf(entities []kinds.Entity) []string {
	return slices.Sorted(slices.Values(domain.Map(entities, func(entity kinds.Entity) string { return entity.ID().Key })))
}
