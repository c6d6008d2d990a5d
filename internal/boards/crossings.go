package boards

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// maxYears is more than lie between any two dates.
const maxYears = 10_000

// Crossing is a minister's job, and the post that is nearest to it in time.
type Crossing struct {
	Post *kinds.Post
	Job  *kinds.Employment
	// GapDays lies between their known spans. It is negative if the job came first.
	GapDays int
}

// Position is the crossing's place in the list.
func (c Crossing) Position() domain.Position {
	return domain.Position{Count: c.distance(), Key: c.Job.Key}
}

func (c Crossing) distance() int { return max(c.GapDays, -c.GapDays) }

func (c Crossing) compare(p domain.Position) int {
	return cmp.Or(c.distance()-p.Count, strings.Compare(c.Job.Key, p.Key))
}

// Government is what crossings are read from.
type Government interface {
	store.Finder
	store.LinkReader
}

// Crossings lists the jobs that pass, of the people who are ministers: shortest gap first, then by key.
// A nil withinYears admits any gap.
func Crossings(ctx context.Context, from Government, jobs store.JobQuery, withinYears *int, window domain.Window) (page domain.Page[Crossing], err error) {
	years := min(*cmp.Or(withinYears, new(maxYears)), maxYears)
	if years < 0 {
		return page, domain.Invalid("withinYears must not be negative")
	}
	posts, careers, err := readOffices(ctx, from, jobs)
	if err != nil {
		return page, err
	}
	var all []Crossing
	today := domain.Today(ctx)
	for i, career := range careers {
		if err := cmp.Or(domain.MeterOf(ctx).Visit(len(career)*len(posts[i])), ctx.Err()); err != nil {
			return page, err
		}
		terms := termsOf(posts[i], today)
		for _, job := range career {
			if crossing, crosses := nearest(terms, job, years, today); crosses {
				all = append(all, crossing)
			}
		}
	}
	slices.SortFunc(all, func(a, b Crossing) int { return a.compare(b.Position()) })
	return domain.PageOf(all, window, func(c Crossing, p domain.Position) bool { return c.compare(p) > 0 }), nil
}

// readOffices reads the posts and the jobs of each minister who is also a person.
func readOffices(ctx context.Context, from Government, jobs store.JobQuery) ([][]*kinds.Post, [][]*kinds.Employment, error) {
	same := store.Hop{Link: kinds.SamePeople}
	found, err := from.Find(ctx, kinds.Ministers, same, kinds.Ministers.Order(), domain.Everything)
	if err != nil {
		return nil, nil, err
	}
	links, err := store.Follow[*kinds.SamePerson](ctx, from, same, domain.Map(kinds.As[*kinds.Minister](found.Items), (*kinds.Minister).ID))
	if err != nil {
		return nil, nil, err
	}
	ends := func(end *kinds.Field) []domain.ID {
		return domain.Map(slices.Concat(links...), func(link *kinds.SamePerson) domain.ID { return end.Node(link) })
	}
	posts, err := store.Follow[*kinds.Post](ctx, from, store.Hop{Link: kinds.Posts}, ends(kinds.SamePeople.From))
	if err != nil {
		return nil, nil, err
	}
	careers, err := store.Follow[*kinds.Employment](ctx, from, jobs.Hop(kinds.From), ends(kinds.SamePeople.To))
	return posts, careers, err
}

// term is a post with its known span.
type term struct {
	post *kinds.Post
	span domain.Period
}

func termsOf(posts []*kinds.Post, today domain.Day) (terms []term) {
	for _, post := range posts {
		if span, known := post.KnownSpan(today); known {
			terms = append(terms, term{post, span})
		}
	}
	return terms
}

// nearest picks a job's post. Of two that are as near, one before the job wins, and then the first listed.
func nearest(terms []term, job *kinds.Employment, years int, today domain.Day) (best Crossing, crosses bool) {
	span, known := job.KnownSpan(today)
	if !known {
		return best, false
	}
	var between domain.Period
	for _, t := range terms {
		this, days := Crossing{Post: t.post, Job: job}, domain.Period{}
		switch {
		case t.span.To < span.From:
			this.GapDays, days = int(span.From-t.span.To), domain.Period{From: t.span.To, To: span.From}
		case span.To < t.span.From:
			this.GapDays, days = int(span.To-t.span.From), domain.Period{From: span.To, To: t.span.From}
		case t.post.Organisation == job.Company:
			return best, false // the post itself, as a list of jobs has it
		}
		if best.Post == nil || cmp.Or(this.distance()-best.distance(), best.GapDays-this.GapDays) < 0 {
			best, between = this, days
		}
	}
	return best, best.Post != nil && between.To <= yearsAfter(between.From, years)
}

func yearsAfter(day domain.Day, years int) domain.Day {
	return domain.DayOf(time.Unix(0, 0).UTC().AddDate(0, 0, int(day)).AddDate(years, 0, 0))
}
