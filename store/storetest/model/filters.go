package model

import (
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/domain/markup"
	"interlock/domain/roles"
	"interlock/domain/words"
)

var current = []domain.JobStatus{domain.StatusCurrent}

// CompanyPasses applies a normalised filter, but for its names.
func (g *Graph) CompanyPasses(company *kinds.Company, filter domain.CompanyFilter) bool {
	passes := func(inner domain.CompanyFilter) bool { return g.CompanyPasses(company, inner) }
	return factsPass(company, filter) && g.traitsPass(company.Key, filter) && g.linksPass(company, filter) &&
		!slices.Contains(domain.Map(filter.All, passes), false) && oneOf(filter.Any, passes) && (filter.Not == nil || !passes(*filter.Not))
}

// oneOf is true too of an empty list, which sets no condition.
func oneOf[T any](values []T, passes func(T) bool) bool {
	return len(values) == 0 || slices.ContainsFunc(values, passes)
}

func factsPass(company *kinds.Company, filter domain.CompanyFilter) bool {
	return domain.AllowsAny(filter.Keys, company.Key) && domain.AllowsAny(filter.Domains, company.Domain) &&
		domain.AllowsAny(filter.Countries, company.Country) && sameKey(filter.Cities, company.City, words.City) &&
		inRange(company.Headcount, filter.Headcount) && inRange(company.Revenue, filter.Revenue) &&
		inRange(company.Founded, filter.Founded) && says(filter.Text, company.Description)
}

func sameKey(wanted []string, value string, key func(string) string) bool {
	return oneOf(wanted, func(one string) bool { return key(value) != "" && key(one) == key(value) })
}

func inRange[T int | float64](value *T, r *domain.Range) bool {
	if r == nil {
		return true
	}
	return value != nil && (r.Min == nil || float64(*value) >= *r.Min) && (r.Max == nil || float64(*value) <= *r.Max)
}

// says reports whether each phrase of a query stands in one of the texts.
func says(query string, texts ...string) bool {
	phrases := words.Phrases(query)
	lacks := func(phrase string) bool {
		wanted := words.Of(phrase)
		for _, text := range texts {
			for rest := words.Of(markup.Read(text).Plain); len(rest) >= len(wanted); rest = rest[1:] {
				if slices.Equal(rest[:len(wanted)], wanted) {
					return false
				}
			}
		}
		return true
	}
	return query == "" || len(phrases) > 0 && !slices.ContainsFunc(phrases, lacks)
}

func hasAll(held, wanted []string) bool {
	return len(wanted) > 0 && !slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(held, word) })
}

func (g *Graph) traitsPass(company string, filter domain.CompanyFilter) bool {
	has := func(kind domain.Kind, keys []string) bool {
		return oneOf(domain.IDs(kind, keys), func(trait domain.ID) bool { return g.hasTrait(company, trait) })
	}
	isAbout := func(subject string) bool {
		for _, list := range kinds.TraitLists {
			spellings := words.Subject(subject)
			if list.Of == kinds.Products {
				spellings = words.Spelled(spellings)
			}
			for _, trait := range g.TraitsOf(company, list.Of, false) {
				if slices.ContainsFunc(spellings, func(wanted []string) bool { return hasAll(words.OfTrait(trait.Name), wanted) }) {
					return true
				}
			}
		}
		return false
	}
	return has(domain.KindIndustry, filter.Industries) && has(domain.KindProduct, filter.Products) &&
		has(domain.KindHashtag, filter.Hashtags) && has(domain.KindTechnology, filter.Technologies) && oneOf(filter.About, isAbout)
}

func (g *Graph) linksPass(company *kinds.Company, filter domain.CompanyFilter) bool {
	employs := func(statuses []domain.JobStatus, wanted domain.PersonFilter) bool {
		return slices.ContainsFunc(g.Employees(company.Key, statuses), func(p *kinds.Person) bool { return g.personPasses(p, wanted) })
	}
	competesWith := func(key string) bool {
		return slices.ContainsFunc(g.Competitors(company.Key), func(other *kinds.Company) bool { return other.Key == key })
	}
	isBackedBy := func(key string) bool {
		return slices.ContainsFunc(g.LinksAt(kinds.Investments, kinds.To, company.ID()), func(link kinds.Record) bool { return link.(*kinds.Investment).Investor == key })
	}
	return (filter.EmployeeEmail == "" || employs(nil, domain.PersonFilter{Email: filter.EmployeeEmail})) &&
		(len(filter.EmployeeSkills) == 0 || employs(current, domain.PersonFilter{Skills: filter.EmployeeSkills})) &&
		oneOf(filter.CompetitorOf, competesWith) && oneOf(filter.BackedBy, isBackedBy) &&
		g.hasJob(company.ID(), filter.Job) && g.isMentioned(company.ID(), filter.MentionedIn)
}

func (g *Graph) hasJob(entity domain.ID, filter *domain.JobFilter) bool {
	return filter == nil || slices.ContainsFunc(g.EmploymentsOf(entity.Kind, entity.Key, nil), func(job *kinds.Employment) bool { return g.JobPasses(job, *filter) })
}

func (g *Graph) isMentioned(entity domain.ID, filter *domain.StoryFilter) bool {
	return filter == nil || len(g.StoriesMentioning(*filter, entity)) > 0
}

func (g *Graph) personPasses(person *kinds.Person, filter domain.PersonFilter) bool {
	return (filter.Email == "" || domain.EmailKey(person.Email) == filter.Email) &&
		(len(filter.Skills) == 0 || intersect(filter.Skills, domain.TraitKeys(person.Skills))) &&
		(len(filter.Employers) == 0 || intersect(filter.Employers, domain.Map(g.EmploymentsOf(domain.KindPerson, person.Key, current), companyOf))) &&
		g.hasJob(person.ID(), filter.Job) && g.isMentioned(person.ID(), filter.MentionedIn)
}

// JobPasses applies a filter, but for its names.
func (g *Graph) JobPasses(job *kinds.Employment, filter domain.JobFilter) bool {
	seniorities, functions := roles.Read(job.Title)
	return (filter.AsOf == nil || g.touches(job.Stint, *filter.AsOf)) && domain.AllowsAny(filter.Status, g.Status(job)) &&
		oneOf(filter.Titles, func(title string) bool { return hasAll(roles.Words(job.Title), roles.Words(title)) }) &&
		oneOf(filter.Seniorities, func(one domain.Seniority) bool { return slices.Contains(seniorities, one) }) &&
		oneOf(filter.Functions, func(one domain.JobFunction) bool { return slices.Contains(functions, one) }) &&
		(filter.Company == nil || g.CompanyPasses(g.Get(kinds.Companies, job.Company).(*kinds.Company), filter.Company.Normalized()))
}

func (g *Graph) storyPasses(story *kinds.Story, filter domain.StoryFilter) bool {
	lacks := func(entity string) bool {
		id, err := domain.ParseID(entity)
		return err != nil || !g.mentioned(story.Key, id)
	}
	return (filter.Since == nil || story.Published != nil && !story.Published.Before(*filter.Since)) &&
		(filter.Until == nil || story.Published != nil && story.Published.Before(*filter.Until)) &&
		(len(filter.Topics) == 0 || intersect(filter.Topics, domain.TraitKeys(story.Topics))) &&
		!slices.ContainsFunc(filter.Mentions, lacks) && (filter.Text == "" || says(filter.Text, story.Title, g.Get(kinds.Stories, story.Key).(*kinds.Story).Body))
}
