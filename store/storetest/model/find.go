package model

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

var current = []domain.JobStatus{domain.StatusCurrent}

// FindCompanies is Query.companies, without matching by name. The filter is normalised.
func (g *Graph) FindCompanies(filter domain.CompanyFilter, order domain.CompanyOrder) []*kinds.Company {
	found := Where(g, kinds.Companies, func(company *kinds.Company) bool {
		return factsPass(company, filter) && g.traitsPass(company.Key, filter) && g.linksPass(company, filter)
	})
	return kinds.As[*kinds.Company](CompanyOrder(order).Sort(kinds.Records(found)))
}

func factsPass(company *kinds.Company, filter domain.CompanyFilter) bool {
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
	hasAny := func(kind domain.Kind, keys []string) bool {
		return len(keys) == 0 || slices.ContainsFunc(domain.IDs(kind, keys), has)
	}
	return hasAny(domain.KindIndustry, filter.Industries) && hasAny(domain.KindProduct, filter.Products) &&
		hasAny(domain.KindHashtag, filter.Hashtags) && hasAny(domain.KindTechnology, filter.Technologies)
}

func (g *Graph) linksPass(company *kinds.Company, filter domain.CompanyFilter) bool {
	employs := func(statuses []domain.JobStatus, wanted domain.PersonFilter) bool {
		return slices.ContainsFunc(g.Employees(company.Key, statuses), func(p *kinds.Person) bool { return g.personPasses(p, wanted) })
	}
	return (filter.EmployeeEmail == "" || employs(nil, domain.PersonFilter{Email: filter.EmployeeEmail})) &&
		(len(filter.EmployeeSkills) == 0 || employs(current, domain.PersonFilter{Skills: filter.EmployeeSkills})) &&
		(filter.MentionedIn == nil || len(g.StoriesMentioning(*filter.MentionedIn, company.ID())) > 0)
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

func (g *Graph) personPasses(person *kinds.Person, filter domain.PersonFilter) bool {
	return (filter.Email == "" || domain.EmailKey(person.Email) == filter.Email) &&
		(len(filter.Skills) == 0 || intersect(filter.Skills, domain.TraitKeys(person.Skills))) &&
		(len(filter.Employers) == 0 ||
			intersect(filter.Employers, domain.Map(g.EmploymentsOf(domain.KindPerson, person.Key, current), companyOf)))
}

// FindJobs is Query.employments, without matching by name.
func (g *Graph) FindJobs(filter domain.JobFilter) []*kinds.Employment {
	employers := domain.Map(kinds.Records(g.FindCompanies(filter.Company.Normalized(), domain.CompanyOrder{})), kinds.KeyOf)
	jobs := Where(g, kinds.Employments, func(job *kinds.Employment) bool {
		if date := filter.AsOf; date != nil && *date != "" {
			if span, known := knownSpan(job.Stint, g.today()); !known || span.To < date.FirstDay() || date.LastDay() < span.From {
				return false
			}
		}
		return domain.AllowsAny(filter.Status, g.Status(job)) && slices.Contains(employers, job.Company)
	})
	return KeyOrder(func(job *kinds.Employment) string { return job.Key }).Sort(jobs)
}

func storyPasses(story *kinds.Story, filter domain.StoryFilter) bool {
	return (filter.Since == nil || story.Published != nil && !story.Published.Before(*filter.Since)) &&
		(filter.Until == nil || story.Published != nil && story.Published.Before(*filter.Until)) &&
		(len(filter.Topics) == 0 || intersect(filter.Topics, domain.TraitKeys(story.Topics)))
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
