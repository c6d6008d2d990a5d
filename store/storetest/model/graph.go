// Package model is a naive in-memory graph, written from the API's contract,
// against which tests check the stores' answers. It prefers being plainly right
// to being fast, and answers with whole lists, which an Order cuts into pages.
package model

import (
	"maps"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// Graph is what a store holds, without its jobs and records.
type Graph struct {
	Companies    map[string]*domain.Company
	People       map[string]*domain.Person
	Ministers    map[string]*domain.Minister
	Stories      map[string]*domain.Article
	Traits       map[domain.ID]*domain.Trait
	Maids        map[string][]string
	TraitLinks   map[Pair]domain.TraitLink
	Employments  map[string]*domain.Employment
	Investments  map[string]*domain.Investment
	Competitions map[domain.Competition]bool
	StoryLinks   map[Pair]domain.StoryLink
	Ambiguities  map[string][]domain.Ambiguity
	Terms        map[domain.ID][]string

	day *domain.Day
}

// Pair identifies a link from a company to a trait, or from a story to an entity.
type Pair struct {
	From string
	To   domain.ID
}

// New makes the graph that the changes leave in an empty store.
func New(changes ...*store.Changes) *Graph {
	g := &Graph{
		Companies:    map[string]*domain.Company{},
		People:       map[string]*domain.Person{},
		Ministers:    map[string]*domain.Minister{},
		Stories:      map[string]*domain.Article{},
		Traits:       map[domain.ID]*domain.Trait{},
		Maids:        map[string][]string{},
		TraitLinks:   map[Pair]domain.TraitLink{},
		Employments:  map[string]*domain.Employment{},
		Investments:  map[string]*domain.Investment{},
		Competitions: map[domain.Competition]bool{},
		StoryLinks:   map[Pair]domain.StoryLink{},
		Ambiguities:  map[string][]domain.Ambiguity{},
		Terms:        map[domain.ID][]string{},
	}
	for _, c := range changes {
		g.Apply(c)
	}
	return g
}

// Apply does what Store.Write does with the changes.
func (g *Graph) Apply(c *store.Changes) {
	g.putNodes(c)
	g.putLinks(c)
	g.remove(c)
	g.dropDangling()
	g.settleTraits(c.TraitLinks)
}

func (g *Graph) putNodes(c *store.Changes) {
	for _, company := range c.Companies {
		g.Companies[company.Key] = company
	}
	for _, person := range c.People {
		g.People[person.Key] = person
	}
	for _, minister := range c.Ministers {
		g.Ministers[minister.Key] = minister
	}
	for _, article := range c.Stories {
		g.Stories[article.Key] = article
	}
	for _, list := range c.Maids {
		g.Maids[list.Person] = list.Maids
	}
	for _, list := range c.Ambiguities {
		g.Ambiguities[list.Story] = list.Ambiguities
	}
	for _, list := range c.Terms {
		g.Terms[list.Node] = list.Terms
	}
}

func (g *Graph) putLinks(c *store.Changes) {
	for _, link := range c.TraitLinks {
		g.TraitLinks[Pair{link.Company, link.Trait.ID()}] = link
	}
	for _, job := range c.Employments {
		g.Employments[job.Key] = job
	}
	for _, investment := range c.Investments {
		g.Investments[investment.Key] = investment
	}
	for _, competition := range c.Competitions {
		g.Competitions[competition] = true
	}
	for _, link := range c.StoryLinks {
		g.StoryLinks[Pair{link.Story, link.Entity}] = link
	}
}

func (g *Graph) remove(c *store.Changes) {
	deleteAll(g.Companies, domain.KeysOf(domain.KindCompany, c.RemoveNodes))
	deleteAll(g.People, domain.KeysOf(domain.KindPerson, c.RemoveNodes))
	deleteAll(g.Ministers, domain.KeysOf(domain.KindMinister, c.RemoveNodes))
	deleteAll(g.Stories, domain.KeysOf(domain.KindStory, c.RemoveNodes))
	deleteAll(g.Employments, c.RemoveEmployments)
	deleteAll(g.Investments, c.RemoveInvestments)
	deleteAll(g.Competitions, c.RemoveCompetitions)
	for _, link := range c.RemoveTraitLinks {
		delete(g.TraitLinks, Pair{link.Company, link.Trait.ID()})
	}
}

// dropDangling removes whatever is empty or has lost a node.
func (g *Graph) dropDangling() {
	maps.DeleteFunc(g.Maids, func(person string, maids []string) bool {
		return g.People[person] == nil || len(maids) == 0
	})
	maps.DeleteFunc(g.Ambiguities, func(story string, list []domain.Ambiguity) bool {
		return g.Stories[story] == nil || len(list) == 0
	})
	maps.DeleteFunc(g.Terms, func(id domain.ID, terms []string) bool { return g.Node(id) == nil || len(terms) == 0 })
	maps.DeleteFunc(g.TraitLinks, func(_ Pair, link domain.TraitLink) bool { return g.Companies[link.Company] == nil })
	maps.DeleteFunc(g.Employments, func(_ string, job *domain.Employment) bool {
		return g.People[job.Person] == nil || g.Companies[job.Company] == nil
	})
	maps.DeleteFunc(g.Investments, func(_ string, investment *domain.Investment) bool {
		return g.Companies[investment.Investor] == nil || g.Companies[investment.Company] == nil
	})
	maps.DeleteFunc(g.Competitions, func(c domain.Competition, _ bool) bool {
		return g.Companies[c.Company] == nil || g.Companies[c.Competitor] == nil
	})
	maps.DeleteFunc(g.StoryLinks, func(_ Pair, link domain.StoryLink) bool {
		return g.Stories[link.Story] == nil || g.Node(link.Entity) == nil || link.Empty()
	})
}

// settleTraits names each new trait after its first link, and forgets those without any.
func (g *Graph) settleTraits(added []domain.TraitLink) {
	for _, link := range added {
		if g.Companies[link.Company] != nil && g.Traits[link.Trait.ID()] == nil {
			g.Traits[link.Trait.ID()] = &link.Trait
		}
	}
	linked := map[domain.ID]*domain.Trait{}
	for pair, link := range g.TraitLinks {
		linked[pair.To] = g.Traits[pair.To]
		link.Trait = *g.Traits[pair.To]
		g.TraitLinks[pair] = link
	}
	g.Traits = linked
}

// Node is the node with the id, or a nil interface.
func (g *Graph) Node(id domain.ID) domain.Node {
	switch {
	case id.Kind == domain.KindCompany && g.Companies[id.Key] != nil:
		return g.Companies[id.Key]
	case id.Kind == domain.KindPerson && g.People[id.Key] != nil:
		return g.People[id.Key]
	case id.Kind == domain.KindMinister && g.Ministers[id.Key] != nil:
		return g.Ministers[id.Key]
	case id.Kind == domain.KindStory && g.Stories[id.Key] != nil:
		return &g.Stories[id.Key].Story
	case g.Traits[id] != nil:
		return g.Traits[id]
	}
	return nil
}

// Entities lists the ids of all entities, in order.
func (g *Graph) Entities() []domain.ID {
	return slices.Concat(
		domain.IDs(domain.KindCompany, Keys(g.Companies)),
		domain.IDs(domain.KindMinister, Keys(g.Ministers)),
		domain.IDs(domain.KindPerson, Keys(g.People)),
	)
}

// Counts is the size of the graph.
func (g *Graph) Counts() store.Counts {
	return store.Counts{
		Companies: len(g.Companies), People: len(g.People), Ministers: len(g.Ministers), Stories: len(g.Stories),
		Employments: len(g.Employments), Mentions: len(g.mentions(domain.StoryFilter{})),
	}
}

// Keys lists a table's keys in byte order.
func Keys[T any](table map[string]T) []string { return slices.Sorted(maps.Keys(table)) }

// where lists, in no order, the values that pass the test; nil if none does.
func where[K comparable, T any](table map[K]T, passes func(T) bool) []T {
	var found []T
	for _, value := range table {
		if passes(value) {
			found = append(found, value)
		}
	}
	return found
}

func deleteAll[K comparable, T any](table map[K]T, keys []K) {
	for _, key := range keys {
		delete(table, key)
	}
}

// intersect reports whether two lists have a value in common.
func intersect(a, b []string) bool {
	return slices.ContainsFunc(a, func(value string) bool { return slices.Contains(b, value) })
}
