package ask

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/search"
	"interlock/store"
)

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
	return slices.Compact(slices.Sorted(slices.Values(domain.Map(entities, func(entity kinds.Entity) string { return entity.ID().Key }))))
}
