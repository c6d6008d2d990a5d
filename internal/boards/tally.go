package boards

import (
	"cmp"
	"context"
	"slices"
	"sort"

	"interlock/domain"
	"interlock/store"
)

// longCareer is the number of seats from which a career is searched rather than passed over, where minShared allows.
const longCareer = 64

// pair is an Interlock by the companies' numbers.
type pair struct {
	company, other uint32
	count          int32
}

const pairBytes = 12

// tally counts the people that companies share.
type tally struct {
	*store.Careers
	query Query
	// holders lists each company's people once, from starts[company] to starts[company+1].
	holders, starts []uint32

	// shared counts, for each other company in touched, the people of the company at hand.
	shared  []int32
	touched []uint32

	meter *domain.Meter
	held  int
}

func readTally(ctx context.Context, from store.CareerReader, query Query, which store.CareerQuery) (*tally, error) {
	which.SameTime = query.SameTime
	careers, err := from.Careers(ctx, which)
	if err != nil {
		return nil, err
	}
	t := &tally{Careers: careers, query: query, meter: domain.MeterOf(ctx), shared: make([]int32, len(careers.Companies))}
	if err := t.hold(careers.Bytes() + 4*careers.Seats()); err != nil {
		return nil, err
	}
	t.index()
	return t, nil
}

func (t *tally) hold(bytes int) error {
	t.held += bytes
	return t.meter.Hold(bytes)
}

// release gives the memory back, since no answer refers to it.
func (t *tally) release() { _ = t.meter.Hold(-t.held) } // a halted request fails at its next step

// index sorts each career by company and start, and lists each company's people.
func (t *tally) index() {
	t.starts = make([]uint32, len(t.Companies)+2)
	for person := range t.Len() {
		seats := t.Of(person)
		slices.SortFunc(seats, func(a, b store.Seat) int {
			return cmp.Or(cmp.Compare(a.Company, b.Company), cmp.Compare(a.Span.From, b.Span.From))
		})
		for ; len(seats) > 0; seats = seats[len(firstRun(seats)):] {
			t.starts[seats[0].Company+2]++
		}
	}
	for i := 2; i < len(t.starts); i++ {
		t.starts[i] += t.starts[i-1]
	}
	t.holders = make([]uint32, t.starts[len(t.starts)-1])
	for person := range t.Len() {
		for seats := t.Of(person); len(seats) > 0; seats = seats[len(firstRun(seats)):] {
			next := &t.starts[seats[0].Company+1]
			t.holders[*next] = uint32(person)
			*next++
		}
	}
}

func (t *tally) peopleAt(company uint32) []uint32 {
	return t.holders[t.starts[company]:t.starts[company+1]]
}

func (t *tally) name(p pair) Interlock {
	return Interlock{t.Companies[p.company], t.Companies[p.other], int(p.count)}
}

// numbers finds those of the companies at which any career has a seat.
func (t *tally) numbers(keys []string) map[string]uint32 {
	wanted, numbers := domain.SetOf(keys), map[string]uint32{}
	for number, key := range t.Companies {
		if wanted[key] {
			numbers[key] = uint32(number)
		}
	}
	return numbers
}

// appendPairs adds a company's pairs with the companies from the number least on, if they share enough people.
func (t *tally) appendPairs(ctx context.Context, pairs []pair, company, least uint32) ([]pair, error) {
	people := t.peopleAt(company)
	if len(people) < t.query.MinShared {
		return pairs, nil
	}
	// Fewer than minShared people make no pair by themselves, so a few long careers need only confirm the pairs of the others.
	var long [][]store.Seat
	steps := 0
	for _, person := range people {
		if seats := t.Of(int(person)); len(seats) >= longCareer && len(long)+1 < t.query.MinShared {
			long = append(long, seats)
		} else {
			steps += t.countAll(seats, company, least)
		}
	}
	for _, seats := range long {
		steps += t.countTouched(seats, company)
	}
	room := cap(pairs)
	for _, other := range t.touched {
		if int(t.shared[other]) >= t.query.MinShared {
			pairs = append(pairs, pair{company, other, t.shared[other]})
		}
		t.shared[other] = 0
	}
	t.touched = t.touched[:0]
	return pairs, cmp.Or(t.meter.Visit(steps), t.hold(pairBytes*(cap(pairs)-room)), ctx.Err())
}

// countAll counts one person for each company, from least on, that they tie to this one. It gives the steps taken.
func (t *tally) countAll(seats []store.Seat, company, least uint32) (steps int) {
	here := seatsAt(seats, company)
	for rest := seatsFrom(seats, least); len(rest) > 0; {
		there := firstRun(rest)
		rest = rest[len(there):]
		if other := there[0].Company; other != company {
			if steps += stepsFor(here, there); overlap(here, there) {
				if t.shared[other]++; t.shared[other] == 1 {
					t.touched = append(t.touched, other)
				}
			}
		}
	}
	return steps
}

// countTouched is countAll for the companies that have been counted before.
func (t *tally) countTouched(seats []store.Seat, company uint32) (steps int) {
	here := seatsAt(seats, company)
	for _, other := range t.touched {
		there := seatsAt(seats, other)
		if steps += stepsFor(here, there); overlap(here, there) {
			t.shared[other]++
		}
	}
	return steps
}

// stepsFor is what comparing two runs is charged: one, unless they are far longer than promotions make them.
func stepsFor(a, b []store.Seat) int { return 1 + (len(a)+len(b))/16 }

// seatsFrom is the rest of a sorted career from a company on.
func seatsFrom(seats []store.Seat, company uint32) []store.Seat {
	return seats[sort.Search(len(seats), func(i int) bool { return seats[i].Company >= company }):]
}

func seatsAt(seats []store.Seat, company uint32) []store.Seat {
	if seats = seatsFrom(seats, company); len(seats) == 0 || seats[0].Company != company {
		return nil
	}
	return firstRun(seats)
}

// firstRun is the seats at a sorted career's first company.
func firstRun(seats []store.Seat) []store.Seat {
	end := 1
	for end < len(seats) && seats[end].Company == seats[0].Company {
		end++
	}
	return seats[:end]
}

// overlap reports whether a seat of one run shares a day with one of the other. Both go by start.
func overlap(a, b []store.Seat) bool {
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0].Span.To < b[0].Span.From:
			a = a[1:]
		case b[0].Span.To < a[0].Span.From:
			b = b[1:]
		default:
			return true
		}
	}
	return false
}
