package introductions

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"

	"interlock/domain"
	"interlock/store"
)

// introducers indexes their histories once, to match one contact at a time against them.
type introducers struct {
	store.Present
	// keys are in order, and an introducer's number is their place here.
	keys      []string
	employers map[string]*employer
	// shared holds the periods that the contact in hand shares with each introducer, and met the numbers for which there are any.
	shared [][]domain.Period
	met    []int
}

// employer is a company at which introducers have worked.
type employer struct {
	// alumni are those introducers, in order.
	alumni []int
	// stints are their jobs of known span, earliest first, which all lie within reach.
	stints []stint
	reach  domain.Period
}

type stint struct {
	domain.Period
	introducer int
}

func newIntroducers(now store.Present, histories []store.History) *introducers {
	slices.SortFunc(histories, func(a, b store.History) int { return strings.Compare(a.Person, b.Person) })
	in := &introducers{Present: now, employers: map[string]*employer{}, shared: make([][]domain.Period, len(histories))}
	for number, history := range histories {
		in.keys = append(in.keys, history.Person)
		for _, job := range history.Jobs {
			if job.MayHaveBegun(now.Today) {
				in.add(number, job)
			}
		}
	}
	for _, at := range in.employers {
		slices.SortFunc(at.stints, func(a, b stint) int { return cmp.Compare(a.From, b.From) })
	}
	return in
}

func (in *introducers) add(number int, job store.Spell) {
	at := in.employers[job.Company]
	if at == nil {
		at = new(employer)
		in.employers[job.Company] = at
	}
	if len(at.alumni) == 0 || at.alumni[len(at.alumni)-1] != number {
		at.alumni = append(at.alumni, number)
	}
	if span, known := in.Reads(job.Tenure).Span(in.Today); known {
		if at.stints = append(at.stints, stint{span, number}); len(at.stints) == 1 {
			at.reach = span
		}
		at.reach = domain.Period{From: min(at.reach.From, span.From), To: max(at.reach.To, span.To)}
	}
}

// contact is a person at the target, with those of their jobs that an introducer may have shared.
type contact struct {
	key  string
	jobs []contactJob
	// mostDays is a bound on their days together with any introducer.
	mostDays int
}

type contactJob struct {
	domain.Period
	at *employer
}

func (in *introducers) contact(history store.History) contact {
	c := contact{key: history.Person}
	var periods []domain.Period
	for _, job := range history.Jobs {
		span, known := in.Reads(job.Tenure).Span(in.Today)
		if at := in.employers[job.Company]; known && at != nil && at.stints != nil {
			if span, overlaps := span.Overlap(at.reach); overlaps {
				c.jobs, periods = append(c.jobs, contactJob{span, at}), append(periods, span)
			}
		}
	}
	c.mostDays = daysIn(periods)
	return c
}

// rank takes the most promising contacts first. Unless it must count, it stops at the first who cannot reach the page.
func (in *introducers) rank(ctx context.Context, target string, histories []store.History, window domain.Window) (domain.Page[tie], error) {
	contacts := domain.Map(histories, in.contact)
	slices.SortFunc(contacts, func(a, b contact) int {
		if a.mostDays != b.mostDays {
			return b.mostDays - a.mostDays
		}
		return strings.Compare(a.key, b.key)
	})
	best, total := &ranking{window: window}, 0
	alumni := cmp.Or(in.employers[target], &employer{}).alumni
	for _, c := range contacts {
		hopeful := best.mayTake(c.mostDays)
		if !hopeful && !window.Count {
			break
		}
		self, found := slices.BinarySearch(in.keys, c.key)
		if !found {
			self = -1
		}
		weighed := in.meet(c, self)
		if window.Count {
			total += in.count(self, alumni)
		}
		if hopeful {
			weighed += in.offerTies(c, self, alumni, best)
		}
		for _, introducer := range in.met {
			in.shared[introducer] = in.shared[introducer][:0]
		}
		in.met = in.met[:0]
		if err := cmp.Or(ctx.Err(), domain.MeterOf(ctx).Visit(weighed)); err != nil {
			return domain.Page[tie]{}, err
		}
	}
	return best.page(total), nil
}

// meet fills shared and met, and returns how many pairs of jobs it weighed. self is the contact's number, if they are an introducer too.
func (in *introducers) meet(c contact, self int) (weighed int) {
	for _, job := range c.jobs {
		for _, ours := range job.at.stints {
			if ours.From > job.To {
				break
			}
			weighed++
			if shared, overlap := job.Overlap(ours.Period); overlap && ours.introducer != self {
				if len(in.shared[ours.introducer]) == 0 {
					in.met = append(in.met, ours.introducer)
				}
				in.shared[ours.introducer] = append(in.shared[ours.introducer], shared)
			}
		}
	}
	return weighed
}

// count is the number of introducers who have met the contact or are alumni, without a step for each alumnus.
func (in *introducers) count(self int, alumni []int) int {
	total := len(alumni)
	if _, is := slices.BinarySearch(alumni, self); is {
		total--
	}
	for _, introducer := range in.met {
		if _, is := slices.BinarySearch(alumni, introducer); !is {
			total++
		}
	}
	return total
}

// offerTies returns how many alumni it weighed.
func (in *introducers) offerTies(c contact, self int, alumni []int, best *ranking) (weighed int) {
	for _, introducer := range in.met {
		best.offer(tie{daysIn(in.shared[introducer]), in.keys[introducer], c.key})
	}
	if !best.mayTake(0) {
		return 0
	}
	asAlumnus := func(introducer int) tie { return tie{0, in.keys[introducer], c.key} }
	first := sort.Search(len(alumni), func(i int) bool { return best.isDue(asAlumnus(alumni[i])) })
	for _, introducer := range alumni[first:] {
		if introducer == self || len(in.shared[introducer]) > 0 {
			continue
		}
		if weighed++; !best.offer(asAlumnus(introducer)) {
			break
		}
	}
	return weighed
}

// daysIn counts each day once, though two people may share several jobs at a time, or across a promotion. It reorders the periods.
func daysIn(periods []domain.Period) (days int) {
	if len(periods) == 0 {
		return 0
	}
	slices.SortFunc(periods, func(a, b domain.Period) int { return cmp.Compare(a.From, b.From) })
	uncounted := periods[0].From
	for _, period := range periods {
		if period.To >= uncounted {
			days += domain.Period{From: max(period.From, uncounted), To: period.To}.Days()
			uncounted = period.To + 1
		}
	}
	return days
}
