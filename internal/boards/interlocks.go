// Package boards finds the companies that share people, and the jobs that ministers held beside their posts.
// docs/boards.md gives the rules.
package boards

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/store"
)

// Query holds the arguments of the interlocks fields.
type Query struct {
	MinShared  int
	SameTime   bool
	MaxOverlap float64
	// Jobs limits the jobs at both companies.
	Jobs store.JobQuery
}

// Check refuses arguments that are out of range.
func (q Query) Check() error {
	if q.MinShared < 1 {
		return domain.Invalid("minShared must be 1 or more")
	} else if !(q.MaxOverlap >= 0 && q.MaxOverlap <= 1) {
		return domain.Invalid("maxOverlap must be from 0 to 1")
	}
	return nil
}

// Interlock is two companies, and the number of people that they share.
type Interlock struct {
	Company, Other string
	Count          int
}

// Position is the pair's place in its list.
func (i Interlock) Position() domain.Position {
	return domain.Position{Count: i.Count, Key: i.Company, Text: i.Other}
}

func (i Interlock) compare(other Interlock) int {
	if i.Count != other.Count {
		return other.Count - i.Count
	}
	return cmp.Or(strings.Compare(i.Company, other.Company), strings.Compare(i.Other, other.Other))
}

// Interlocks lists every pair once, with the lesser key as its Company: most shared first, then by keys.
func Interlocks(ctx context.Context, from store.CareerReader, query Query, window domain.Window) (page domain.Page[Interlock], err error) {
	t, err := readTally(ctx, from, query, store.CareerQuery{Jobs: query.Jobs})
	if err != nil {
		return page, err
	}
	defer t.release()
	var all []pair
	for company := range uint32(len(t.Companies)) {
		if all, err = t.appendPairs(ctx, all, company, company+1); err != nil {
			return page, err
		}
	}
	order := func(p pair) Interlock {
		found := t.name(p)
		return Interlock{min(found.Company, found.Other), max(found.Company, found.Other), found.Count}
	}
	pages, err := t.pages(ctx, from, []ranking{{all, order, window.After}}, window)
	if err != nil {
		return page, err
	}
	return pages[0], nil
}

// InterlocksOf lists each company's pairs, with it as their Company.
func InterlocksOf(ctx context.Context, from store.CareerReader, companies []string, query Query, window domain.Window) ([]domain.Page[Interlock], error) {
	if len(companies) == 0 {
		return nil, nil
	}
	t, err := readTally(ctx, from, query, store.CareerQuery{Jobs: query.Jobs, At: companies})
	if err != nil {
		return nil, err
	}
	defer t.release()
	numbers, lists := t.numbers(companies), make([]ranking, len(companies))
	for i, key := range companies {
		lists[i].name = t.name
		if after := window.After; after != nil { // one cursor serves every company of a batch
			lists[i].after = &domain.Position{Count: after.Count, Key: key, Text: after.Text}
		}
		if company, hasSeats := numbers[key]; hasSeats {
			if lists[i].pairs, err = t.appendPairs(ctx, nil, company, 0); err != nil {
				return nil, err
			}
		}
	}
	return t.pages(ctx, from, lists, window)
}

// ranking is the pairs of one list, in no order, and the place at which its page begins.
type ranking struct {
	pairs []pair
	name  func(pair) Interlock
	after *domain.Position
}

// head gives the first few pairs of the page, in order.
func (r ranking) head(few int) []pair {
	first := domain.Least[pair]{Keep: few, Compare: func(a, b pair) int {
		if a.count != b.count { // which spares most pairs a look at their keys
			return int(b.count - a.count)
		}
		return r.name(a).compare(r.name(b))
	}}
	for _, p := range r.pairs {
		if r.after == nil || r.name(p).compare(Interlock{r.after.Key, r.after.Text, r.after.Count}) > 0 {
			first.Offer(p)
		}
	}
	return slices.Clone(first.Sorted())
}

func (t *tally) pages(ctx context.Context, from store.CareerReader, lists []ranking, window domain.Window) (_ []domain.Page[Interlock], err error) {
	if t.query.MaxOverlap < 1 {
		if lists, err = t.withoutFamilies(ctx, from, lists, window); err != nil {
			return nil, err
		}
	}
	return domain.Map(lists, func(list ranking) domain.Page[Interlock] {
		return domain.Cut(domain.Map(list.head(window.First+1), list.name), window, len(list.pairs))
	}), nil
}
