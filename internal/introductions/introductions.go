// Package introductions finds who at one company can introduce us to whom at another.
package introductions

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"interlock/domain"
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
	Via []*domain.Employment
}

// Position is the place in "longest time together first, then by introducer, then by contact".
func (i Introduction) Position() domain.Position {
	return domain.Position{Count: i.DaysTogether, Key: i.Introducer, Text: i.Contact}
}

// Find answers with at most four reads, and charges the context's meter for the jobs that it reads and the pairs that it weighs.
func Find(ctx context.Context, r store.Reader, query Query, window domain.Window) (domain.Page[Introduction], error) {
	var none domain.Page[Introduction]
	introducers, posts, err := readStaff(domain.WithToday(ctx, query.Today), r, query)
	if err != nil || len(introducers) == 0 || len(posts) == 0 {
		return none, err
	}
	careers, err := readJobs(ctx, r, domain.KindPerson, slices.Concat(introducers, domain.Map(posts, holder)))
	if err != nil {
		return none, err
	}
	contacts := newContacts(query, posts, careers[len(introducers):])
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
func readStaff(ctx context.Context, r store.Reader, query Query) (introducers []string, posts []*domain.Employment, err error) {
	ends := []string{query.From, query.To}
	exist, err := r.Exist(ctx, domain.KindCompany, ends)
	if err != nil {
		return nil, nil, err
	}
	if missing := slices.Index(exist, false); missing >= 0 {
		return nil, nil, domain.NotFound(domain.ID{Kind: domain.KindCompany, Key: ends[missing]})
	}
	staff, err := readJobs(ctx, r, domain.KindCompany, ends, domain.StatusCurrent)
	if err != nil {
		return nil, nil, err
	}
	introducers = domain.Distinct(domain.Map(staff[0], holder))
	slices.Sort(introducers)
	posts = domain.DistinctBy(withTitle(staff[1], query.Title), holder)
	slices.SortFunc(posts, func(a, b *domain.Employment) int { return strings.Compare(a.Person, b.Person) })
	posts, err = withSkill(ctx, r, posts, query.Skill)
	return introducers, posts, err
}

func readJobs(ctx context.Context, r store.Reader, of domain.Kind, keys []string, statuses ...domain.JobStatus) ([][]*domain.Employment, error) {
	// A list that this window cuts short is over the meter's limit.
	meter := domain.MeterOf(ctx)
	pages, err := r.Employments(ctx, of, keys, statuses, domain.Window{First: min(meter.VisitsLeft()+1, domain.Everything.First)})
	if err != nil {
		return nil, err
	}
	lists, read := make([][]*domain.Employment, len(pages)), 0
	for i, page := range pages {
		lists[i], read = page.Items, read+len(page.Items)
	}
	return lists, meter.Visit(read)
}

func holder(job *domain.Employment) string { return job.Person }

func withTitle(jobs []*domain.Employment, title string) []*domain.Employment {
	if strings.TrimSpace(title) == "" {
		return jobs
	}
	wanted := domain.Distinct(words(title))
	return slices.DeleteFunc(jobs, func(job *domain.Employment) bool {
		held := words(job.Title)
		return len(wanted) == 0 || slices.ContainsFunc(wanted, func(word string) bool { return !slices.Contains(held, word) })
	})
}

// words keeps + and #, which tell a C++ developer from a C# developer, and reads "V.P." as "VP".
func words(title string) []string {
	return strings.FieldsFunc(strings.ReplaceAll(domain.Fold(domain.Visible(title)), ".", ""), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && r != '+' && r != '#'
	})
}

func withSkill(ctx context.Context, r store.Reader, posts []*domain.Employment, skill string) ([]*domain.Employment, error) {
	wanted := domain.TraitKey(domain.Visible(skill))
	if wanted == "" {
		return posts, nil
	}
	people, err := store.NodesOf[*domain.Person](ctx, r, domain.KindPerson, domain.Map(posts, holder))
	var skilled []*domain.Employment
	for i, person := range people {
		if person != nil && slices.Contains(domain.TraitKeys(domain.Map(person.Skills, domain.Visible)), wanted) {
			skilled = append(skilled, posts[i])
		}
	}
	return skilled, err
}
