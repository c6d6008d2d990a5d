package model

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/store"
)

// MaidHolders lists the people who have the mobile ad ID.
func (g *Graph) MaidHolders(maid string) []*domain.Person {
	return nodesWhere(g.People, func(person *domain.Person) bool { return slices.Contains(g.Maids[person.Key], maid) })
}

// TraitLinksOf lists a company's links to traits of the kinds, former ones too.
func (g *Graph) TraitLinksOf(company string, kinds []domain.Kind) []domain.TraitLink {
	links := where(g.TraitLinks, func(link domain.TraitLink) bool {
		return link.Company == company && domain.AllowsAny(kinds, link.Trait.Kind)
	})
	slices.SortFunc(links, func(a, b domain.TraitLink) int { return a.Trait.ID().Compare(b.Trait.ID()) })
	return links
}

// TraitCompanies lists the companies that have the trait now.
func (g *Graph) TraitCompanies(trait domain.ID) []*domain.Company {
	return nodesWhere(g.Companies, func(company *domain.Company) bool { return g.hasTrait(company.Key, trait) })
}

func (g *Graph) hasTrait(company string, trait domain.ID) bool {
	link, linked := g.TraitLinks[Pair{company, trait}]
	return linked && !link.Former
}

// EmploymentsOf lists the jobs of a person, or at a company.
func (g *Graph) EmploymentsOf(of domain.Kind, key string, statuses []domain.JobStatus) []*domain.Employment {
	return EmploymentOrder.Sort(where(g.Employments, func(job *domain.Employment) bool {
		mine := of == domain.KindPerson && job.Person == key || of == domain.KindCompany && job.Company == key
		return mine && domain.AllowsAny(statuses, g.Status(job))
	}))
}

// Employees is Company.employees.
func (g *Graph) Employees(company string, statuses []domain.JobStatus) []*domain.Person {
	jobs := groupBy(g.EmploymentsOf(domain.KindCompany, company, nil), personOf)
	return nodesWhere(g.People, func(person *domain.Person) bool { return g.tieIs(jobs[person.Key], statuses) })
}

// Employers is Person.employers.
func (g *Graph) Employers(person string, statuses []domain.JobStatus) []*domain.Company {
	jobs := groupBy(g.EmploymentsOf(domain.KindPerson, person, nil), companyOf)
	return nodesWhere(g.Companies, func(company *domain.Company) bool { return g.tieIs(jobs[company.Key], statuses) })
}

// tieIs reports whether one person's jobs at one company add up to one of the statuses.
func (g *Graph) tieIs(jobs []*domain.Employment, statuses []domain.JobStatus) bool {
	held := domain.Map(jobs, g.Status)
	for _, status := range []domain.JobStatus{domain.StatusCurrent, domain.StatusUnknown, domain.StatusFormer} {
		if slices.Contains(held, status) {
			return domain.AllowsAny(statuses, status)
		}
	}
	return false
}

// Competitors is Company.competitors.
func (g *Graph) Competitors(company string) []*domain.Company {
	return nodesWhere(g.Companies, func(other *domain.Company) bool {
		return g.stated(company, other.Key) || g.stated(other.Key, company)
	})
}

// StatedCompetitors lists the keys that the company itself named.
func (g *Graph) StatedCompetitors(company string) []string {
	named := nodesWhere(g.Companies, func(other *domain.Company) bool { return g.stated(company, other.Key) })
	return domain.Map(named, func(other *domain.Company) string { return other.Key })
}

func (g *Graph) stated(company, competitor string) bool {
	return g.Competitions[domain.Competition{Company: company, Competitor: competitor}]
}

// InvestmentsOf lists the investments that a company made or received.
func (g *Graph) InvestmentsOf(company string, side store.Side) []*domain.Investment {
	return InvestmentOrder.Sort(where(g.Investments, func(i *domain.Investment) bool {
		return side == store.Made && i.Investor == company || side == store.Received && i.Company == company
	}))
}

// StoriesMentioning lists the stories that pass the filter and mention all the entities.
func (g *Graph) StoriesMentioning(filter domain.StoryFilter, entities ...domain.ID) []*domain.Story {
	articles := where(g.Stories, func(article *domain.Article) bool {
		lacks := func(entity domain.ID) bool { return !g.mentioned(article.Key, entity) }
		return !slices.ContainsFunc(entities, lacks) && storyPasses(&article.Story, filter)
	})
	return StoryOrder.Sort(domain.Map(articles, func(article *domain.Article) *domain.Story { return &article.Story }))
}

func (g *Graph) mentioned(story string, entity domain.ID) bool {
	link := g.StoryLinks[Pair{story, entity}]
	return link.Mentions()
}

// mentions lists the links that mention, in stories that pass the filter.
func (g *Graph) mentions(filter domain.StoryFilter) []domain.StoryLink {
	return where(g.StoryLinks, func(link domain.StoryLink) bool {
		return link.Mentions() && storyPasses(&g.Stories[link.Story].Story, filter)
	})
}

// StoryLinksOf lists a story's links, blocked ones too.
func (g *Graph) StoryLinksOf(story string) []domain.StoryLink {
	links := where(g.StoryLinks, func(link domain.StoryLink) bool { return link.Story == story })
	slices.SortFunc(links, func(a, b domain.StoryLink) int { return a.Entity.Compare(b.Entity) })
	return links
}

// SyncedLinks lists the links that a sync made to the entity.
func (g *Graph) SyncedLinks(entity domain.ID) []domain.StoryLink {
	links := where(g.StoryLinks, func(link domain.StoryLink) bool { return link.Entity == entity && link.Synced })
	slices.SortFunc(links, func(a, b domain.StoryLink) int { return strings.Compare(a.Story, b.Story) })
	return links
}

func personOf(job *domain.Employment) string { return job.Person }

func companyOf(job *domain.Employment) string { return job.Company }

func groupBy[T any, K comparable](items []T, key func(T) K) map[K][]T {
	groups := map[K][]T{}
	for _, item := range items {
		groups[key(item)] = append(groups[key(item)], item)
	}
	return groups
}
