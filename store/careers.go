package store

import (
	"context"
	"math"

	"interlock/domain"
)

// CareerReader reads who worked where and when, without the records, for rules that look at millions of jobs.
type CareerReader interface {
	// Careers reads the jobs that pass, of each person who has two or more of them. It may leave out a person whose
	// jobs are all at one company, or list one with fewer seats. It charges a visit for each person that it looks at, and a row for each job that it gives.
	Careers(ctx context.Context, query CareerQuery) (*Careers, error)
	// Staff counts the people who have a job that passes, at each company.
	Staff(ctx context.Context, companies []string, test JobTest) ([]int, error)
}

// CareerQuery picks jobs, and the people whose jobs are read.
type CareerQuery struct {
	Jobs JobQuery
	// At, unless nil, admits only people who have a job that passes at one of these companies.
	At []string
	// SameTime asks for Seat.Span, and lets a store leave out any job that overlaps none of the person's others.
	SameTime bool
	// Keys asks for Careers.People.
	Keys bool
}

// Seat is what a career keeps of a job.
type Seat struct {
	// Company is a place in Careers.Companies.
	Company uint32
	// Span is the known span on domain.Today(ctx), and jobs that have none are left out. Without SameTime it is Always.
	Span domain.Period
}

// FewSeats is the longest career that is worth comparing pair by pair, in order to leave it out.
const FewSeats = 16

// Always overlaps every period.
var Always = domain.Period{From: math.MinInt32, To: math.MaxInt32}

// Careers lists people's seats, both in no order.
type Careers struct {
	// Companies and People hold keys.
	Companies, People []string
	seats             []Seat
	ends              []uint32
}

// Len is the number of people.
func (c *Careers) Len() int { return len(c.ends) }

// Of gives a person's seats, which the caller may reorder.
func (c *Careers) Of(person int) []Seat {
	if person == 0 {
		return c.seats[:c.ends[0]]
	}
	return c.seats[c.ends[person-1]:c.ends[person]]
}

// Add copies in the next person's seats.
func (c *Careers) Add(seats []Seat) {
	c.seats = append(c.seats, seats...)
	c.ends = append(c.ends, uint32(len(c.seats)))
}

// Seats is the number of all people's seats.
func (c *Careers) Seats() int { return len(c.seats) }

// Bytes is about what the careers take in memory.
func (c *Careers) Bytes() int {
	const seatBytes, keyBytes = 12, 48
	return seatBytes*cap(c.seats) + 4*cap(c.ends) + keyBytes*(len(c.Companies)+len(c.People))
}
