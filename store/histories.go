package store

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// HistoryReader reads whole careers without the jobs' records, for rules that compare the staffs of large companies.
type HistoryReader interface {
	// Histories reads, for a person's id, that person's history if they have a job, and for a company's, those of the people
	// who work there now, in no order. It charges a visit for each job in them, once for each person.
	Histories(ctx context.Context, of []domain.ID, now Present) ([][]History, error)
}

// Present says which jobs count as held now.
type Present struct {
	Today domain.Day
	// Unknown counts a job of unknown status as current, unless it is known to have ended or not to have begun.
	Unknown bool
}

// Reads gives a job's tenure as it counts.
func (p Present) Reads(tenure kinds.Tenure) kinds.Tenure {
	if p.Unknown {
		return tenure.Presumed(p.Today)
	}
	return tenure
}

// Holds reports whether a job counts as held now.
func (p Present) Holds(tenure kinds.Tenure) bool { return p.Reads(tenure).Holds(p.Today) }

// Staff reads the keys of the people at each company who hold a job that passes. Any other id has none.
func (p Present) Staff(ctx context.Context, from LinkReader, companies []domain.ID, where Predicate) ([][]string, error) {
	statuses := []domain.JobStatus{domain.StatusCurrent}
	if p.Unknown {
		statuses = append(statuses, domain.StatusUnknown)
	}
	hop := Hop{Link: kinds.Employments, At: kinds.To, Where: where, Statuses: kinds.Admitted(statuses)}
	lists, err := Follow[*kinds.Employment](domain.WithToday(ctx, p.Today), from, hop, companies)
	return domain.Map(lists, func(jobs []*kinds.Employment) (people []string) {
		for _, job := range jobs {
			if p.Holds(job.Tenure()) {
				people = append(people, job.Person)
			}
		}
		return domain.Distinct(people)
	}), err
}

// History is all of one person's jobs, in no order.
type History struct {
	Person string
	Jobs   []Spell
}

// Spell is what a History keeps of a job.
type Spell struct {
	Company string
	kinds.Tenure
}

// HistoriesByLinks is Histories in two reads, for a store that has no quicker way.
func HistoriesByLinks(ctx context.Context, from LinkReader, of []domain.ID, now Present) ([][]History, error) {
	people, err := now.Staff(ctx, from, of, nil)
	if err != nil {
		return nil, err
	}
	for i, id := range of {
		if id.Kind == domain.KindPerson {
			people[i] = []string{id.Key}
		}
	}
	careers, err := VisitCareers(ctx, from, slices.Concat(people...))
	if err != nil {
		return nil, err
	}
	known := make(map[string]History, len(careers))
	for person, jobs := range careers {
		known[person] = History{person, domain.Map(jobs, func(job *kinds.Employment) Spell { return Spell{job.Company, job.Tenure()} })}
	}
	return domain.Map(people, func(keys []string) (histories []History) {
		for _, key := range keys {
			if history, has := known[key]; has {
				histories = append(histories, history)
			}
		}
		return histories
	}), nil
}

// VisitCareers reads the jobs of those of the people who have any, latest start first, and charges a visit for each.
func VisitCareers(ctx context.Context, from LinkReader, people []string) (map[string][]*kinds.Employment, error) {
	meter, people := domain.MeterOf(ctx), domain.Distinct(people)
	// A list that this window cuts short is over the meter's limit.
	window := domain.Window{First: min(meter.VisitsLeft()+1, domain.Everything.First)}
	pages, err := from.Links(ctx, Hop{Link: kinds.Employments, At: kinds.From}, domain.IDs(domain.KindPerson, people), window)
	if err != nil {
		return nil, err
	}
	careers, read := make(map[string][]*kinds.Employment, len(pages)), 0
	for i, page := range pages {
		if page.Items != nil {
			careers[people[i]], read = kinds.As[*kinds.Employment](page.Items), read+len(page.Items)
		}
	}
	return careers, meter.Visit(read)
}
