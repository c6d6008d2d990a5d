package mentions

import (
	"slices"
	"strings"

	"golang.org/x/net/publicsuffix"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/domain/names"
)

// Facts is what the graph says of some entities beyond their names, by key.
type Facts struct {
	Careers map[string]Career
	// Offices holds the key under which a person is also a minister, or "".
	Offices map[string]string
	Firms   map[string]Firm
	// Staffs counts the jobs at a company, past and present, up to WellStaffed.
	Staffs map[string]int
}

// NoFacts is ready to be added to.
func NoFacts() Facts {
	return Facts{map[string]Career{}, map[string]string{}, map[string]Firm{}, map[string]int{}}
}

// WellStaffed is the staff from which more jobs attest a company no better.
const WellStaffed = 6

// Wants lists the keys that each map of some Facts lacks.
type Wants struct{ Careers, Offices, Firms, Staffs []string }

// None reports whether nothing is wanted.
func (w Wants) None() bool { return len(w.Careers)+len(w.Offices)+len(w.Firms)+len(w.Staffs) == 0 }

// Add takes in another story's.
func (w *Wants) Add(more Wants) {
	w.Careers, w.Offices = append(w.Careers, more.Careers...), append(w.Offices, more.Offices...)
	w.Firms, w.Staffs = append(w.Firms, more.Firms...), append(w.Staffs, more.Staffs...)
}

// inquiry reads Facts, and notes what they lack. What is decided while something is wanted does not count.
type inquiry struct {
	facts Facts
	wants Wants
}

func (q *inquiry) career(key string) Career { return lookUp(q.facts.Careers, key, &q.wants.Careers) }
func (q *inquiry) office(key string) string { return lookUp(q.facts.Offices, key, &q.wants.Offices) }
func (q *inquiry) firm(key string) Firm     { return lookUp(q.facts.Firms, key, &q.wants.Firms) }
func (q *inquiry) staff(key string) int     { return lookUp(q.facts.Staffs, key, &q.wants.Staffs) }

func lookUp[T any](known map[string]T, key string, wanted *[]string) T {
	value, has := known[key]
	if !has {
		*wanted = append(*wanted, key)
	}
	return value
}

// Career is what the linker uses of a person's jobs, past and present.
type Career struct {
	employers []string
	callings  callings
	// dated says that some job has a start or an end.
	dated bool
}

// CareerOf sums up jobs.
func CareerOf(jobs []*kinds.Employment) (c Career) {
	for _, job := range jobs {
		c.employers, c.callings = append(c.employers, job.Company), c.callings|callingsOfTitle(job.Title)
		c.dated = c.dated || job.Start != "" || job.End != ""
	}
	c.employers = sortedSet(c.employers)
	return c
}

// Equal reports whether the linker would take two careers alike.
func (c Career) Equal(other Career) bool {
	return c.callings == other.callings && c.dated == other.dated && slices.Equal(c.employers, other.employers)
}

// Firm is what the linker uses of a company's record.
type Firm struct {
	Employer
	// site is the name in its domain.
	site, country, city string
	identifiers         []domain.Identifier
	// details counts the fields that it has.
	details int
}

// Employer is the part of a Firm that also bears on its people.
type Employer struct {
	core   string
	trades subjects
	// callings are those of the people who work at such a body: a court's are judges.
	callings callings
}

// FirmOf sums up a company.
func FirmOf(company *kinds.Company, industries []string) Firm {
	core := formOf(names.ParseCompany(company.Name).Core).words
	f := Firm{
		Employer: Employer{core: runTogether(core), trades: tradesOf(industries...), callings: callingsOfBody(core)},
		country:  company.Country, city: names.Fold(company.City), identifiers: company.ParsedIdentifiers(),
	}
	const telling = 300 // characters, since a long description touches on every trade
	f.trades |= tradesOf(company.Name, domain.FirstRunes(company.Description, telling))
	if registered, err := publicsuffix.EffectiveTLDPlusOne(company.Domain); err == nil {
		f.site, _, _ = strings.Cut(registered, ".")
	}
	for _, has := range []bool{
		len(company.Aliases) > 0, len(company.Identifiers) > 0, company.Domain != "", company.Country != "", company.City != "",
		company.Description != "", company.Headcount != nil, company.Revenue != nil, company.Founded != nil,
	} {
		if has {
			f.details++
		}
	}
	return f
}
