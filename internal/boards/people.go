package boards

import (
	"cmp"
	"context"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// People lists the keys of the first people that each pair shares, in order.
func People(ctx context.Context, from store.CareerReader, pairs []Interlock, query Query, first int) ([][]string, error) {
	people := make([][]string, len(pairs))
	if len(pairs) == 0 || first == 0 {
		return people, nil
	}
	// These companies have passed the filter already.
	companies := companiesOf(pairs)
	t, err := readTally(ctx, from, query, store.CareerQuery{
		Jobs: store.JobQuery{JobTest: query.Jobs.JobTest, Company: store.OneOf{Field: kinds.Companies.Key, Values: companies}},
		At:   domain.Distinct(domain.Map(pairs, func(p Interlock) string { return p.Company })),
		Keys: true,
	})
	if err != nil {
		return nil, err
	}
	defer t.release()
	numbers := t.numbers(companies)
	for i, p := range pairs {
		company, hasSeats := numbers[p.Company]
		if other, hasToo := numbers[p.Other]; hasSeats && hasToo {
			if people[i], err = t.sharedPeople(ctx, company, other, first); err != nil {
				return nil, err
			}
		}
	}
	return people, nil
}

func (t *tally) sharedPeople(ctx context.Context, company, other uint32, first int) ([]string, error) {
	fewer := t.peopleAt(company)
	if others := t.peopleAt(other); len(others) < len(fewer) {
		fewer = others
	}
	keys := domain.Least[string]{Keep: first, Compare: strings.Compare}
	for _, person := range fewer {
		if seats := t.Of(int(person)); overlap(seatsAt(seats, company), seatsAt(seats, other)) {
			keys.Offer(t.People[person])
		}
	}
	return keys.Sorted(), cmp.Or(t.meter.Visit(len(fewer)), ctx.Err())
}
