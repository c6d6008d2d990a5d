// Package introductions finds who at one company can introduce us to whom at another.
package introductions

import (
	"context"
	"slices"
	"strings"
	"unicode"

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

// Query holds the arguments of Query.introductions.
type Query struct {
	// From and To are company keys.
	From, To string
	// Skill, unless blank, is one that the contact must have.
	Skill string
	// Title, unless blank, holds words that must all be in the title of a current job of the contact at To.
	Title string
	Today domain.Day
}

// Introduction is a person now at one company who knows, or can reach, a person now at the other.
type Introduction struct {
	// Introducer and Contact are people's keys.
	Introducer, Contact string
	Kind                Kind
	// DaysTogether counts each day on which the two shared an employer, over all their jobs.
	DaysTogether int
	// Via is the introducer's job and the contact's: those that overlapped longest, or else their jobs at the target.
	Via []*kinds.Employment
}

// Position is the place in "longest time together first, then by introducer, then by contact".
func (i Introduction) Position() domain.Position {
	return domain.Position{Count: i.DaysTogether, Key: i.Introducer, Text: i.Contact}
}

// Store is the part of a store that Find reads.
type Store interface {
	store.RecordReader
	store.LinkReader
}

// Find answers with at most four reads, and charges the context's meter for the jobs that it reads and the pairs that it weighs.
func Find(ctx context.Context, r Store, query Query, window domain.Window) (domain.Page[Introduction], error) {
	var none domain.Page[Introduction]
	introducers, roles, err := readStaff(domain.WithToday(ctx, query.Today), r, query)
	if err != nil || len(introducers) == 0 || len(roles) == 0 {
		return none, err
	}
	careers, err := readJobs(ctx, r, kinds.From, slices.Concat(introducers, domain.Map(roles, holder)))
	if err != nil {
		return none, err
	}
	contacts := newContacts(query, roles, careers[len(introducers):])
	best := &ranking{window: window}
	for _, career := range careers[:len(introducers)] {
		if err := ctx.Err(); err != nil {
			return none, err
		}
		if err := domain.MeterOf(ctx).Visit(contacts.offerTies(career, best)); err != nil {
			return none, err
		}
	}
	return best.page(), nil
}

// readStaff gives the introducers' keys, and one current job at the target for each wanted contact, both by person.
func readStaff(ctx context.Context, r Store, query Query) (introducers []string, roles []*kinds.Employment, err error) {
	ends := []string{query.From, query.To}
	exist, err := r.Exist(ctx, kinds.Companies, ends)
	if err != nil {
		return nil, nil, err
	}
	if missing := slices.Index(exist, false); missing >= 0 {
		return nil, nil, domain.NotFound(domain.ID{Kind: domain.KindCompany, Key: ends[missing]})
	}
	staff, err := readJobs(ctx, r, kinds.To, ends, domain.StatusCurrent)
	if err != nil {
		return nil, nil, err
	}
	introducers = domain.Distinct(domain.Map(staff[0], holder))
	slices.Sort(introducers)
	roles = domain.DistinctBy(withTitle(staff[1], query.Title), holder)
	slices.SortFunc(roles, func(a, b *kinds.Employment) int { return strings.Compare(a.Person, b.Person) })
	roles, err = withSkill(ctx, r, roles, query.Skill)
	return introducers, roles, err
}

func readJobs(ctx context.Context, r store.LinkReader, at kinds.Side, keys []string, statuses ...domain.JobStatus) ([][]*kinds.Employment, error) {
	hop := store.Hop{Link: kinds.Employments, At: at, Statuses: kinds.Admitted(statuses)}
	// A list that this window cuts short is over the meter's limit.
	meter := domain.MeterOf(ctx)
	pages, err := r.Links(ctx, hop, domain.IDs(hop.Link.End(at).Of[0], keys), domain.Window{First: min(meter.VisitsLeft()+1, domain.Everything.First)})
	if err != nil {
		return nil, err
	}
	lists, read := make([][]*kinds.Employment, len(pages)), 0
	for i, page := range pages {
		lists[i], read = kinds.As[*kinds.Employment](page.Items), read+len(page.Items)
	}
	return lists, meter.Visit(read)
}

func holder(job *kinds.Employment) string { return job.Person }

func withTitle(jobs []*kinds.Employment, title string) []*kinds.Employment {
	if strings.TrimSpace(title) == "" {
		return jobs
	}
	wanted := domain.Distinct(words(title))
	return slices.DeleteFunc(jobs, func(job *kinds.Employment) bool {
		held := words(job.Title)
		return len(wanted) == 0 || slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(held, word) })
	})
}

// words keeps + and #, which tell a C++ developer from a C# developer, and reads "V.P." as "VP".
func words(title string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(domain.Unaccented(domain.Visible(title)), ".", ""), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && r != '+' && r != '#'
	})
}

func withSkill(ctx context.Context, r store.RecordReader, roles []*kinds.Employment, skill string) ([]*kinds.Employment, error) {
	wanted := domain.TraitKey(domain.Visible(skill))
	if wanted == "" {
		return roles, nil
	}
	people, err := store.Read[*kinds.Person](ctx, r, kinds.People, domain.Map(roles, holder))
	var skilled []*kinds.Employment
	for i, person := range people {
		if person != nil && slices.Contains(domain.TraitKeys(domain.Map(person.Skills, domain.Visible)), wanted) {
			skilled = append(skilled, roles[i])
		}
	}
	return skilled, err
}
