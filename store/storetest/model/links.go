package model

import (
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// LinksAt lists the links of a kind that have the node at one side.
func (g *Graph) LinksAt(kind *kinds.Kind, side kinds.Side, node domain.ID) []kinds.Record {
	return Where(g, kind, func(link kinds.Record) bool { return kind.End(side).Node(link) == node })
}

// MaidHolders lists the people who have the mobile ad ID.
func (g *Graph) MaidHolders(maid string) []*kinds.Person {
	return Where(g, kinds.People, func(person *kinds.Person) bool {
		list, has := g.Get(kinds.Maids, person.Key).(*kinds.PersonMaids)
		return has && slices.Contains(list.Maids, maid)
	})
}

// TraitCompanies lists the companies that have the trait now.
func (g *Graph) TraitCompanies(trait domain.ID) []*kinds.Company {
	return Where(g, kinds.Companies, func(company *kinds.Company) bool { return g.hasTrait(company.Key, trait) })
}

// TraitsOf lists a company's present or former traits of a kind.
func (g *Graph) TraitsOf(company string, kind *kinds.Kind, former bool) []*kinds.Trait {
	return Where(g, kind, func(trait *kinds.Trait) bool {
		link := stored(g, &kinds.TraitLink{Company: company, Trait: trait.ID()})
		return link != nil && link.Former == former
	})
}

// stored is the link between the same ends as this one, or nil.
func stored[T kinds.Record](g *Graph, like T) T {
	link, _ := g.Get(kinds.Of(like), kinds.KeyOf(like)).(T)
	return link
}

func (g *Graph) hasTrait(company string, trait domain.ID) bool {
	link := stored(g, &kinds.TraitLink{Company: company, Trait: trait})
	return link != nil && !link.Former
}

// EmploymentsOf lists the jobs of a person, or at a company.
func (g *Graph) EmploymentsOf(of domain.Kind, key string, statuses []domain.JobStatus) []*kinds.Employment {
	return Where(g, kinds.Employments, func(job *kinds.Employment) bool {
		mine := of == domain.KindPerson && job.Person == key || of == domain.KindCompany && job.Company == key
		return mine && domain.AllowsAny(statuses, g.Status(job))
	})
}

// Employees is Company.employees.
func (g *Graph) Employees(company string, statuses []domain.JobStatus) []*kinds.Person {
	jobs := groupBy(g.EmploymentsOf(domain.KindCompany, company, nil), personOf)
	return Where(g, kinds.People, func(person *kinds.Person) bool { return g.tieIs(jobs[person.Key], statuses) })
}

// Employers is Person.employers.
func (g *Graph) Employers(person string, statuses []domain.JobStatus) []*kinds.Company {
	jobs := groupBy(g.EmploymentsOf(domain.KindPerson, person, nil), companyOf)
	return Where(g, kinds.Companies, func(company *kinds.Company) bool { return g.tieIs(jobs[company.Key], statuses) })
}

// tieIs reports whether one person's jobs at one company add up to one of the statuses.
func (g *Graph) tieIs(jobs []*kinds.Employment, statuses []domain.JobStatus) bool {
	for _, status := range []domain.JobStatus{domain.StatusCurrent, domain.StatusUnknown, domain.StatusFormer} {
		if slices.ContainsFunc(jobs, func(job *kinds.Employment) bool { return g.Status(job) == status }) {
			return domain.AllowsAny(statuses, status)
		}
	}
	return false
}

// Competitors is Company.competitors.
func (g *Graph) Competitors(company string) []*kinds.Company {
	stated := func(by, of string) bool { return stored(g, &kinds.Competition{Company: by, Competitor: of}) != nil }
	return Where(g, kinds.Companies, func(other *kinds.Company) bool { return stated(company, other.Key) || stated(other.Key, company) })
}

// StoriesMentioning lists the stories that pass the normalised filter and mention all the entities.
func (g *Graph) StoriesMentioning(filter domain.StoryFilter, entities ...domain.ID) []*kinds.Story {
	return Where(g, kinds.Stories, func(story *kinds.Story) bool {
		lacks := func(entity domain.ID) bool { return !g.mentioned(story.Key, entity) }
		return g.storyPasses(story, filter) && !slices.ContainsFunc(entities, lacks)
	})
}

func (g *Graph) mentioned(story string, entity domain.ID) bool {
	link := stored(g, &kinds.StoryLink{Story: story, Entity: entity})
	return link != nil && link.Verdict != domain.VerdictBlocked
}

// mentions lists the links that connect stories under the filter.
func (g *Graph) mentions(filter domain.StoryFilter) []*kinds.StoryLink {
	return Where(g, kinds.StoryLinks, func(link *kinds.StoryLink) bool { return g.connects(link.Story, link.Entity, filter) })
}

// connects reports whether a walk may pass between a story and an entity.
func (g *Graph) connects(story string, entity domain.ID, filter domain.StoryFilter) bool {
	if !g.mentioned(story, entity) || !g.storyPasses(g.Stories[story], filter) {
		return false
	}
	link := stored(g, &kinds.StoryLink{Story: story, Entity: entity})
	return filter.IncludeCited || !link.Credited || link.Synced || link.Settled || link.Verdict == domain.VerdictPinned
}

// SharedStories is CoMentionEdge.stories.
func (g *Graph) SharedStories(filter domain.StoryFilter, a, b domain.ID) []*kinds.Story {
	return Where(g, kinds.Stories, func(story *kinds.Story) bool {
		return g.connects(story.Key, a, filter) && g.connects(story.Key, b, filter)
	})
}

func personOf(job *kinds.Employment) string { return job.Person }

func companyOf(job *kinds.Employment) string { return job.Company }

func groupBy[T any, K comparable](items []T, key func(T) K) map[K][]T {
	groups := map[K][]T{}
	for _, item := range items {
		groups[key(item)] = append(groups[key(item)], item)
	}
	return groups
}
