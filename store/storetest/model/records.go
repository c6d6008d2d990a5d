package model

import (
	"strings"
	"unicode/utf8"

	"interlock/domain"
)

func (r *Random) naming(key string) domain.Naming {
	if r.chance(0.08) {
		return domain.Naming{Key: key} // a placeholder
	}
	return domain.Naming{Key: key, Name: Pick(r, names), Aliases: some(r, names, 2)}
}

func (r *Random) company(key string) *domain.Company {
	return &domain.Company{
		Naming: r.naming(key), Domain: orZero(r, domains), Country: orZero(r, countries),
		City: orZero(r, names), Description: orZero(r, texts),
		Headcount: optional(r, headcounts), Revenue: optional(r, revenues), Founded: optional(r, years),
	}
}

func (r *Random) person(key string) *domain.Person {
	return &domain.Person{Naming: r.naming(key), Email: orZero(r, emails), Phone: orZero(r, []string{"+1 202 555 0100"}), Skills: r.spelled()}
}

func (r *Random) minister(key string) *domain.Minister {
	return &domain.Minister{Naming: r.naming(key), Portfolio: orZero(r, labels), Party: orZero(r, names)}
}

func (r *Random) article(key string) *domain.Article {
	story := domain.Story{
		Key: key, Title: orZero(r, names), URL: orZero(r, []string{"https://news.example/a?b=c&d=%20"}),
		Published: optional(r, instants), Topics: r.spelled(),
	}
	return &domain.Article{Story: story, Body: orZero(r, texts)}
}

// spelled makes a list of skills or topics, whose letter case varies between lists.
func (r *Random) spelled() []string {
	if r.chance(0.3) {
		return domain.Map(some(r, labels, 3), strings.ToUpper)
	}
	return some(r, labels, 3)
}

func (r *Random) job(key, person, company string) *domain.Employment {
	job := &domain.Employment{
		Key: key, Person: person, Company: company, Title: orZero(r, titles),
		Start: orZero(r, dates), Current: optional(r, []bool{true, false}), Source: orZero(r, names),
	}
	if job.Status() != domain.StatusCurrent {
		job.End = orZero(r, dates)
	}
	if job.End != "" && job.End < job.Start {
		job.Start, job.End = job.End, job.Start
	}
	if job.End != "" && job.End.FirstDay() > Today {
		job.Current = new(false) // a write would not leave it unknown, and if true, an export of it would depend on the clock
	}
	job.Scheduled = job.Status() == domain.StatusCurrent && job.Start == farAhead
	return job
}

func (r *Random) span() domain.TextSpan {
	start, text := r.IntN(100), Pick(r, names)
	field := Pick(r, []domain.StoryField{domain.FieldTitle, domain.FieldBody})
	return domain.TextSpan{Field: field, Start: start, End: start + utf8.RuneCountInString(text), Text: text}
}
