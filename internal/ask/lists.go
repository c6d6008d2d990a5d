package ask

import (
	"slices"

	"interlock/domain"
)

// readLists makes one condition of each list of values in one field.
func (s sentence) readLists() {
	for i, p := range s {
		if !p.holds() || p.field == jobs {
			continue
		}
		denied := s.before(i, filler, cue, with, head).is(negator) && !s.before(i, filler).says("non")
		items := []int{i}
		for next := s.nextInList(i, denied); next > 0; next = s.nextInList(next, denied) {
			items = append(items, next)
		}
		if len(items) == 1 {
			continue
		}
		last := items[len(items)-1]
		join := either
		if !denied && s.asksForAll(items) {
			join = both
		}
		joined := p.filter
		for _, item := range items[1:] {
			joined = join(joined, s[item].filter)
		}
		// One job has one employer, so "at both" keeps the first, which all that are sought pass.
		if p.field == companyKeys && s.index(jobs) >= 0 && s[i:last].has(and) && (s.says("both") || s[s.index(jobs)].job.spelled == nil) {
			s[i+1 : last+1].ignore()
			continue
		}
		s.fuse(i, last, newCondition(p.field, joined))
	}
}

// nextInList is the place of the next value of the list, or 0. A denial ends where "and" starts afresh: "not in France and in Europe".
func (s sentence) nextInList(i int, denied bool) int {
	next := s.skip(i+1, 1, filler, cue, head, comma, and, or, with)
	gap := s[i+1 : min(next, len(s))]
	switch {
	case s[i].field == places && s.at(next).holds(places) && (len(gap) == 0 || len(gap) == 1 && gap.says("-")) && areApart(s[i].filter, s[next].filter):
		return next
	case !s.at(next).holds(s[i].field) || !gap.has(comma, and, or), s.before(i, filler).says("non") && !gap.has(or):
		return 0
	case (s[i].field.isRange() || denied && (gap.has(cue, with) || gap.says("in", "are", "is"))) && !gap.has(or):
		return 0
	default:
		return next
	}
}

// areApart finds places that no company can both be in, and which so are a list even without commas: "London Paris Berlin".
func areApart(a, b domain.CompanyFilter) bool {
	return (a.Cities == nil) == (b.Cities == nil) && both(a, b).All != nil
}

// asksForAll tells "using AWS and React" from "banks and insurers", which are both kinds of company.
func (s sentence) asksForAll(items []int) bool {
	first, last := items[0], items[len(items)-1]
	list := s[first:last]
	switch {
	case list.has(or):
		return false
	case s[first].field == subjects:
		mixed := slices.ContainsFunc(items, func(i int) bool { return s[i].isManner() != s[first].isManner() })
		terse := !list.has(and) && (len(items) == 2 || mixed)
		return s.follows(first, "both") || !list.has(head) && !s[first].isPluralSubject() && mixed && (len(items) == 2 || terse) || terse && s[first].isManner()
	case slices.Contains([]field{places, domains, companyKeys, similarTo, companyName, employeeEmail}, s[first].field):
		return false
	default:
		return s.follows(first, "both") || list.has(and) && s[first].field != competitorOf
	}
}

// qualifyCities reads "London, UK" as one place, and "Berlin, France or Spain" as three.
func (s sentence) qualifyCities(g *graph) {
	for i, p := range s {
		at := s.skip(i+1, 1, comma)
		next := s.at(at)
		switch {
		case !p.holds(places) || p.filter.Cities == nil || next.field != places:
		case next.is(unsayable):
			// The state itself is still reported, as the city may have a namesake in another.
			if inUS := both(p.filter, places.oneOf("US")); g.has(inUS) {
				p.filter = inUS
			}
		case len(next.filter.Countries) == 1 && next.filter.Cities == nil && (at == i+1 || !s.after(at).is(comma, and, or) || g.has(both(p.filter, next.filter))),
			slices.Equal(next.filter.Cities, p.filter.Cities):
			s.fuse(i, at, newCondition(places, both(p.filter, next.filter)))
		}
	}
}
