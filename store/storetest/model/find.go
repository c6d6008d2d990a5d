package model

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/domain/words"
	"interlock/store"
)

// FindCompanies is Query.companies, without matching by name. The filter is normalised.
func (g *Graph) FindCompanies(filter domain.CompanyFilter, order domain.CompanyOrder) []*kinds.Company {
	found := Where(g, kinds.Companies, func(company *kinds.Company) bool { return g.CompanyPasses(company, filter) })
	return kinds.As[*kinds.Company](CompanyOrder(order).Sort(kinds.Records(found)))
}

// Facets lists all traits of a kind that the companies have, commonest first.
func (g *Graph) Facets(companies []*kinds.Company, kind *kinds.Kind) []store.Facet {
	var facets []store.Facet
	for _, trait := range g.FindTraits(kind, "") {
		facet := store.Facet{Trait: trait}
		for _, company := range companies {
			if g.hasTrait(company.Key, trait.ID()) {
				facet.Count++
			}
		}
		if facet.Count > 0 {
			facets = append(facets, facet)
		}
	}
	slices.SortStableFunc(facets, func(a, b store.Facet) int { return b.Count - a.Count })
	return facets
}

// FindPeople is Query.people, without matching by name. The filter is normalised.
func (g *Graph) FindPeople(filter domain.PersonFilter) []*kinds.Person {
	return Where(g, kinds.People, func(person *kinds.Person) bool { return g.personPasses(person, filter) })
}

// FindMinisters is Query.ministers, without matching by name.
func (g *Graph) FindMinisters(filter domain.MinisterFilter) []*kinds.Minister {
	return Where(g, kinds.Ministers, func(minister *kinds.Minister) bool {
		inOffice := func(post kinds.Record) bool { return g.touches(post.(*kinds.Post).Stint, *filter.AsOf) }
		return sameKey(filter.Parties, minister.Party, words.Key) &&
			(filter.AsOf == nil || slices.ContainsFunc(g.LinksAt(kinds.Posts, kinds.From, minister.ID()), inOffice))
	})
}

// FindJobs is Query.employments, without matching by name.
func (g *Graph) FindJobs(filter domain.JobFilter) []*kinds.Employment {
	jobs := Where(g, kinds.Employments, func(job *kinds.Employment) bool { return g.JobPasses(job, filter) })
	return KeyOrder(func(job *kinds.Employment) string { return job.Key }).Sort(jobs)
}

// FindTraits is Query.traits.
func (g *Graph) FindTraits(kind *kinds.Kind, prefix string) []*kinds.Trait {
	return Where(g, kind, func(trait *kinds.Trait) bool { return strings.HasPrefix(trait.Key, prefix) })
}

// Labels lists the keys in use among people's skills, or stories' topics.
func (g *Graph) Labels(field *kinds.Field) []string {
	used := map[string]bool{}
	for _, node := range g.Records(field.Kind) {
		names, _ := field.Get(node).([]string)
		for _, name := range names {
			used[domain.TraitKey(name)] = true
		}
	}
	return Keys(used)
}

// MatchEntities lists all entities that the query matches, whatever its Limit.
func (g *Graph) MatchEntities(query store.TermQuery) []kinds.Entity {
	var matches []kinds.Entity
	for _, id := range g.Entities() {
		misses := func(group []string) bool { return !intersect(group, g.Terms[id]) }
		if domain.AllowsAny(query.Kinds, id.Kind) && len(query.Groups) > 0 && !slices.ContainsFunc(query.Groups, misses) {
			matches = append(matches, g.Node(id).(kinds.Entity))
		}
	}
	return matches
}

// MatchStories lists the keys of the stories that have any of the terms.
func (g *Graph) MatchStories(terms []string) []string {
	var matches []string
	for _, key := range Keys(g.Stories) {
		if intersect(terms, g.Terms[domain.ID{Kind: domain.KindStory, Key: key}]) {
			matches = append(matches, key)
		}
	}
	return matches
}
