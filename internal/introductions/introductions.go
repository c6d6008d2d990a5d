// Package introductions finds who at one company can introduce us to whom at another.
//
// It ranks pairs of people by their histories, which are cheap to read, and reads whole jobs only for those on a page.
package introductions

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Kind is what ties an introducer to a contact.
type Kind string

// The kinds, spelled as in the API.
const (
	WorkedTogether Kind = "WORKED_TOGETHER"
	Alumnus        Kind = "ALUMNUS"
)

// Query holds the arguments of Company.introductions.
type Query struct {
	// From is the company whose staff can introduce, or the one person who can.
	From domain.ID
	// Skill, unless blank, is one that the contact must have.
	Skill string
	// Job is a condition on a job that the contact holds at the target.
	Job store.JobQuery
	store.Present
}

// Introduction is a person who knows, or can reach, a person now at the target.
type Introduction struct {
	// Introducer and Contact are people's keys.
	Introducer, Contact string
	Kind                Kind
	// DaysTogether counts each day on which the two shared an employer, over all their jobs.
	DaysTogether int
	// Dated says that both jobs of Via have dates.
	Dated bool
	// Together is longest first, then the undated, and else by company.
	Together []TimeTogether
	// Via is the introducer's job and the contact's: those that overlapped longest at the first of Together, or else their jobs at the target.
	Via []*kinds.Employment
}

// TimeTogether is the days that two people shared at one company.
type TimeTogether struct {
	Company string
	// Days is nil where the overlap rests on no dates.
	Days *int
}

// Position is the place in "longest time together first, then by introducer, then by contact".
func (i Introduction) Position() domain.Position {
	return domain.Position{Count: i.DaysTogether, Key: i.Introducer, Text: i.Contact}
}

// Store is the part of a store that Find reads.
type Store interface {
	store.RecordReader
	store.LinkReader
	store.Finder
	store.HistoryReader
}

// Find gives a page for each target, a company's key, with a number of reads that does not depend on them.
// It charges the context's meter for the jobs that it reads and the pairs that it weighs.
func Find(ctx context.Context, r Store, query Query, targets []string, window domain.Window) ([]domain.Page[Introduction], error) {
	ctx = domain.WithToday(ctx, query.Today)
	ours, theirs, err := readHistories(ctx, r, query, targets)
	if err != nil {
		return nil, err
	}
	side, ties := newIntroducers(query.Present, ours), make([]domain.Page[tie], len(targets))
	for i, target := range targets {
		if ties[i], err = side.rank(ctx, target, theirs[i], window); err != nil {
			return nil, err
		}
	}
	return explain(ctx, r, query, targets, ties)
}

// readHistories gives those of the introducers, and of each target's wanted contacts.
func readHistories(ctx context.Context, r Store, query Query, targets []string) (ours []store.History, theirs [][]store.History, err error) {
	contacts, err := findContacts(ctx, r, query, targets)
	if err != nil {
		return nil, nil, err
	}
	theirs = make([][]store.History, len(targets))
	ids := slices.Concat(contacts...)
	if len(ids) == 0 {
		return nil, theirs, nil
	}
	histories, err := r.Histories(ctx, append(ids, query.From), query.Present)
	if err != nil {
		return nil, nil, err
	}
	for i, ids := range contacts {
		theirs[i], histories = slices.Concat(histories[:len(ids)]...), histories[len(ids):]
	}
	return histories[0], theirs, nil
}

// findContacts names each target's wanted contacts: one by one or, if all its staff will do, by the company.
func findContacts(ctx context.Context, r Store, query Query, targets []string) ([][]domain.ID, error) {
	passed, err := store.Passing(ctx, r, kinds.Companies, targets, query.Job.Company)
	if err != nil {
		return nil, err
	}
	contacts := make([][]domain.ID, len(targets))
	for i, target := range targets {
		if passed[i] {
			contacts[i] = []domain.ID{{Kind: domain.KindCompany, Key: target}}
		}
	}
	skill := domain.TraitKey(domain.Visible(query.Skill))
	if skill == "" && query.Job.JobTest.PassesAll() {
		return contacts, nil
	}
	staffs, err := query.Staff(ctx, r, slices.Concat(contacts...), query.Job.Hop(kinds.To).Where)
	if err == nil && skill != "" {
		err = keepSkilled(ctx, r, staffs, skill)
	}
	if err != nil {
		return nil, err
	}
	for i := range contacts {
		if passed[i] {
			contacts[i], staffs = domain.IDs(domain.KindPerson, staffs[0]), staffs[1:]
		}
	}
	return contacts, nil
}

func keepSkilled(ctx context.Context, r store.RecordReader, staffs [][]string, skill string) error {
	people, err := store.Read[*kinds.Person](ctx, r, kinds.People, domain.Distinct(slices.Concat(staffs...)))
	skilled := map[string]bool{}
	for _, person := range people {
		if person != nil && slices.Contains(domain.TraitKeys(domain.Map(person.Skills, domain.Visible)), skill) {
			skilled[person.Key] = true
		}
	}
	for i := range staffs {
		staffs[i] = slices.DeleteFunc(staffs[i], func(key string) bool { return !skilled[key] })
	}
	return err
}
