package model

import (
	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// CompanyFilters makes a normalised filter for each condition alone, and then mixed ones that join two or three.
func (r *Random) CompanyFilters(mixed int) []domain.CompanyFilter {
	type filter = domain.CompanyFilter
	return combine(r, mixed, (*filter).Normalized,
		func(f *filter) { f.Domains = oneOrTwo(r, domains) },
		func(f *filter) { f.Countries = oneOrTwo(r, countries) },
		func(f *filter) { f.Industries = oneOrTwo(r, labels) },
		func(f *filter) { f.Products = oneOrTwo(r, labels) },
		func(f *filter) { f.Hashtags = oneOrTwo(r, labels) },
		func(f *filter) { f.Technologies = oneOrTwo(r, labels) },
		func(f *filter) { f.Headcount = r.between(0, 9.5, 10, 1000) },
		func(f *filter) { f.Revenue = r.between(revenues...) },
		func(f *filter) { f.Founded = r.between(1890, 1999, 2019.5) },
		func(f *filter) { f.EmployeeEmail = Pick(r, emails) },
		func(f *filter) { f.EmployeeSkills = oneOrTwo(r, labels) },
		func(f *filter) { f.MentionedIn = &domain.StoryFilter{} },
		func(f *filter) { f.MentionedIn = new(Pick(r, r.StoryFilters(2))) },
	)
}

// PersonFilters is CompanyFilters for people.
func (r *Random) PersonFilters(mixed int) []domain.PersonFilter {
	type filter = domain.PersonFilter
	return combine(r, mixed, (*filter).Normalized,
		func(f *filter) { f.Email = Pick(r, emails) },
		func(f *filter) { f.Skills = oneOrTwo(r, labels) },
		func(f *filter) { f.Employers = append(oneOrTwo(r, r.keys(kinds.Companies)), AwkwardKeys[0]) },
	)
}

// StoryFilters is CompanyFilters for stories.
func (r *Random) StoryFilters(mixed int) []domain.StoryFilter {
	type filter = domain.StoryFilter
	return combine(r, mixed, (*filter).Normalized,
		func(f *filter) { f.Since = new(Pick(r, instants[:len(instants)-1])) },
		func(f *filter) { f.Until = new(Pick(r, instants[2:])) },
		func(f *filter) { f.Topics = append(oneOrTwo(r, labels), oneOrTwo(r, labels)...) },
		func(f *filter) { f.IncludeCited = true },
	)
}

// TermQueries makes queries of one or two groups, some for one kind of entity.
func (r *Random) TermQueries(count int) []store.TermQuery {
	queries := make([]store.TermQuery, count)
	for i := range queries {
		queries[i].Kinds = some(r, domain.EntityKinds, 2)
		for range 1 + r.IntN(2) {
			queries[i].Groups = append(queries[i].Groups, oneOrTwo(r, terms))
		}
	}
	return queries
}

func combine[F any](r *Random, mixed int, normalize func(*F) F, conditions ...func(*F)) []F {
	filters := make([]F, len(conditions)+mixed)
	for i := range filters {
		if i < len(conditions) {
			conditions[i](&filters[i])
		} else {
			for range 2 + r.IntN(2) {
				Pick(r, conditions)(&filters[i])
			}
		}
		filters[i] = normalize(&filters[i])
	}
	return filters
}

func (r *Random) between(bounds ...float64) *domain.Range {
	a, b := Pick(r, bounds), Pick(r, bounds)
	return Pick(r, []*domain.Range{{Min: &a}, {Max: &a}, {Min: new(min(a, b)), Max: new(max(a, b))}})
}

func oneOrTwo(r *Random, values []string) []string {
	return append(some(r, values, 1), Pick(r, values))
}
