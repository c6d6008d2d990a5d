package model

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/store"
)

var current = []domain.JobStatus{domain.StatusCurrent}

// FindCompanies is Query.companies, without matching by name. The filter is normalised.
func (g *Graph) FindCompanies(scope store.CompanyScope, order domain.CompanyOrder) []*domain.Company {
	return CompanyOrder(order).Sort(where(g.Companies, func(company *domain.Company) bool {
		return among(scope.Among, company.Key) && factsPass(company, scope.Filter) &&
			g.traitsPass(company.Key, scope.Filter) && g.linksPass(company, scope.Filter)
	}))
}

func among(keys []string, key string) bool { return keys == nil || slices.Contains(keys, key) }

func factsPass(company *domain.Company, filter domain.CompanyFilter) bool {
	return domain.AllowsAny(filter.Domains, company.Domain) && domain.AllowsAny(filter.Countries, company.Country) &&
		inRange(company.Headcount, filter.Headcount) && inRange(company.Revenue, filter.Revenue) &&
		inRange(company.Founded, filter.Founded)
}

func inRange[T int | float64](value *T, r *domain.Range) bool {
	if r == nil {
		return true
	}
	return value != nil && (r.Min == nil || float64(*value) >= *r.Min) && (r.Max == nil || float64(*value) <= *r.Max)
}

func (g *Graph) traitsPass(company string, filter domain.CompanyFilter) bool {
	has := func(trait domain.ID) bool { return g.hasTrait(company, trait) }
	for _, kind := range domain.TraitKinds {
		if wanted := domain.IDs(kind, filter.Traits(kind)); len(wanted) > 0 && !slices.ContainsFunc(wanted, has) {
			return false
		}
	}
	return true
}

func (g *Graph) linksPass(company *domain.Company, filter domain.CompanyFilter) bool {
	employs := func(statuses []domain.JobStatus, wanted domain.PersonFilter) bool {
		return slices.ContainsFunc(g.Employees(company.Key, statuses), func(p *domain.Person) bool { return g.personPasses(p, wanted) })
	}
	return (filter.EmployeeEmail == "" || employs(nil, domain.PersonFilter{Email: filter.EmployeeEmail})) &&
		(len(filter.EmployeeSkills) == 0 || employs(current, domain.PersonFilter{Skills: filter.EmployeeSkills})) &&
		(filter.MentionedIn == nil || len(g.StoriesMentioning(*filter.MentionedIn, company.ID())) > 0)
}

// Facets lists all traits of a kind that the companies in scope have, commonest first.
func (g *Graph) Facets(scope store.CompanyScope, kind domain.Kind) []store.Facet {
	companies := g.FindCompanies(scope, domain.CompanyOrder{})
	var facets []store.Facet
	for _, trait := range g.FindTraits(kind, "") {
		facet := store.Facet{Trait: *trait}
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
func (g *Graph) FindPeople(scope store.PersonScope) []*domain.Person {
	return nodesWhere(g.People, func(person *domain.Person) bool {
		return among(scope.Among, person.Key) && g.personPasses(person, scope.Filter)
	})
}

func (g *Graph) personPasses(person *domain.Person, filter domain.PersonFilter) bool {
	return (filter.Email == "" || domain.EmailKey(person.Email) == filter.Email) &&
		(len(filter.Skills) == 0 || intersect(filter.Skills, domain.TraitKeys(person.Skills))) &&
		(len(filter.Employers) == 0 ||
			intersect(filter.Employers, domain.Map(g.EmploymentsOf(domain.KindPerson, person.Key, current), companyOf)))
}

// FindMinisters is Query.ministers.
func (g *Graph) FindMinisters() []*domain.Minister {
	return nodesWhere(g.Ministers, func(*domain.Minister) bool { return true })
}

// FindStories is Query.stories. The filter is normalised.
func (g *Graph) FindStories(filter domain.StoryFilter) []*domain.Story {
	return g.StoriesMentioning(filter)
}

func storyPasses(story *domain.Story, filter domain.StoryFilter) bool {
	return (filter.Since == nil || story.Published != nil && !story.Published.Before(*filter.Since)) &&
		(filter.Until == nil || story.Published != nil && story.Published.Before(*filter.Until)) &&
		(len(filter.Topics) == 0 || intersect(filter.Topics, domain.TraitKeys(story.Topics)))
}

// FindTraits is Query.traits.
func (g *Graph) FindTraits(kind domain.Kind, prefix string) []*domain.Trait {
	return nodesWhere(g.Traits, func(trait *domain.Trait) bool {
		return trait.Kind == kind && strings.HasPrefix(trait.Key, prefix)
	})
}

// Topics lists the keys of the topics in use.
func (g *Graph) Topics() []string {
	return keysInUse(g.Stories, func(article *domain.Article) []string { return article.Topics })
}

// Skills lists the keys of the skills in use.
func (g *Graph) Skills() []string {
	return keysInUse(g.People, func(person *domain.Person) []string { return person.Skills })
}

func keysInUse[T any](table map[string]T, names func(T) []string) []string {
	used := map[string]bool{}
	for _, node := range table {
		for _, name := range names(node) {
			used[domain.TraitKey(name)] = true
		}
	}
	return Keys(used)
}

// MatchEntities lists all entities that the query matches, whatever its Limit.
func (g *Graph) MatchEntities(query store.TermQuery) []domain.Entity {
	var matches []domain.Entity
	for _, id := range g.Entities() {
		misses := func(group []string) bool { return !intersect(group, g.Terms[id]) }
		if domain.AllowsAny(query.Kinds, id.Kind) && len(query.Groups) > 0 && !slices.ContainsFunc(query.Groups, misses) {
			matches = append(matches, g.Node(id).(domain.Entity))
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
