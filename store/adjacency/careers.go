package adjacency

import (
	"cmp"
	"context"
	"iter"

	"interlock/domain"
	"interlock/store"
)

// peoplePerCharge is how many careers are read between two looks at the meter.
const peoplePerCharge = 4096

// careers reads as store.CareerReader describes. at holds the ids for the query's At.
func (g *Graph) careers(ctx context.Context, at []uint32, query store.CareerQuery, jobs *jobFilter) (*store.Careers, error) {
	people := func(yield func(uint32) bool) {
		for person := range g.ids[Person] {
			if !yield(person) {
				return
			}
		}
	}
	if query.At != nil {
		var staff bitset
		for _, company := range domain.Distinct(at) {
			for person := range g.holders(company, jobs) {
				staff.add(person)
			}
		}
		people = staff.those(func(uint32) bool { return true })
	}
	careers, numbers, today, meter := new(store.Careers), map[uint32]uint32{}, domain.Today(ctx), domain.MeterOf(ctx)
	var seats []store.Seat
	seen, paid := 0, 0
	charge := func() error {
		err := cmp.Or(meter.Visit(seen), meter.Count(careers.Seats()-paid), ctx.Err())
		seen, paid = 0, careers.Seats()
		return err
	}
	for person := range people {
		if seen++; seen == peoplePerCharge {
			if err := charge(); err != nil {
				return nil, err
			}
		}
		if seats = g.appendSeats(seats[:0], person, jobs, query.SameTime, today); !mayTie(seats) {
			continue
		}
		for i, seat := range seats {
			number, known := numbers[seat.Company]
			if !known {
				number = uint32(len(numbers))
				numbers[seat.Company], careers.Companies = number, append(careers.Companies, string(g.key(Company.Ref(seat.Company))))
			}
			seats[i].Company = number
		}
		if careers.Add(seats); query.Keys {
			careers.People = append(careers.People, string(g.key(Person.Ref(person))))
		}
	}
	return careers, charge()
}

// appendSeats names the companies by id.
func (g *Graph) appendSeats(seats []store.Seat, person uint32, jobs *jobFilter, sameTime bool, today domain.Day) []store.Seat {
	for _, e := range g.jobs.out.Of(person) {
		span, known := store.Always, true
		if sameTime {
			span, known = e.data.spanOn(today)
		}
		if known && jobs.passesAt(e.node) && jobs.passes(e.data) {
			seats = append(seats, store.Seat{Company: e.node, Span: span})
		}
	}
	return seats
}

// mayTie is false if no two seats overlap at different companies.
func mayTie(seats []store.Seat) bool {
	if len(seats) > store.FewSeats {
		return true
	}
	for i, seat := range seats {
		for _, other := range seats[:i] {
			if _, overlap := seat.Span.Overlap(other.Span); overlap && seat.Company != other.Company {
				return true
			}
		}
	}
	return false
}

// holders yields the person of each job at a company that passes.
func (g *Graph) holders(company uint32, jobs *jobFilter) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		if !jobs.passesAt(company) {
			return
		}
		for _, e := range g.jobs.in.Of(company) {
			if jobs.passes(e.data) && !yield(e.node) {
				return
			}
		}
	}
}

// staff counts the people who have a job that passes, at each company.
func (g *Graph) staff(ctx context.Context, companies []uint32, jobs *jobFilter) ([]int, error) {
	counts := make([]int, len(companies))
	var seen bitset
	for i, company := range companies {
		for person := range g.holders(company, jobs) {
			if seen.add(person) {
				counts[i]++
			}
		}
		for _, e := range g.jobs.in.Of(company) {
			if seen.has(e.node) {
				seen[e.node/64] = 0
			}
		}
		if err := cmp.Or(domain.MeterOf(ctx).Count(counts[i]), ctx.Err()); err != nil {
			return nil, err
		}
	}
	return counts, nil
}
