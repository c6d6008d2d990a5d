package ask

import (
	"slices"

	"interlock/domain"
)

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

// splitAlternatives reads "banks in France or insurers in Spain", whose two sides each have several kinds of condition in common.
func (s sentence) splitAlternatives() {
	for i, p := range s {
		left, right := s[:i].fieldsHeld(), s[i+1:].fieldsHeld()
		shared := slices.DeleteFunc(left, func(f field) bool { return !slices.Contains(right, f) || f == jobs })
		if !p.is(or, and) || len(shared) < 2 || !slices.Contains(shared, subjects) && !p.is(or) {
			continue
		}
		var sides []domain.CompanyFilter
		for _, side := range []sentence{s[:i], s[i+1:]} {
			side.readLists()
			if side.has(negator, turn, unknown) || side.has(or) {
				s.ignoreConditions(shared...)
				return
			}
		}
		for _, side := range []sentence{s[:i], s[i+1:]} {
			sides = append(sides, side.take(shared))
		}
		p.require(noField, either(sides[0], sides[1]))
		return
	}
}

func (s sentence) fieldsHeld() (fields []field) {
	for _, p := range s {
		if p.holds() && !slices.Contains(fields, p.field) {
			fields = append(fields, p.field)
		}
	}
	return fields
}

// take joins the conditions on some fields, and leaves fillers in their place.
func (s sentence) take(fields []field) (all domain.CompanyFilter) {
	for _, p := range s {
		if p.holds(fields...) {
			all = both(all, p.filter)
			p.become(filler)
		}
	}
	return all
}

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
	case !s.at(next).holds(s[i].field) || !gap.has(comma, and, or), s.before(i, filler).says("non") && !gap.has(or):
		return 0
	case (s[i].field.isRange() || denied && (gap.has(cue, with) || gap.says("in", "are", "is"))) && !gap.has(or):
		return 0
	default:
		return next
	}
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

// readNegations denies the condition after each negator. Where its reach is unclear, the negator becomes a turn.
func (s sentence) readNegations() {
	for i, p := range s {
		if !p.is(negator) {
			continue
		}
		first := s.skip(i+1, 1, filler, cue, with, head)
		last := first
		for !p.says("non") && s.at(last).holds(subjects, places) && s.at(last+1).holds(subjects) {
			last++
		}
		if p.ignored || !s.at(first).holds() || s[first].field == similarTo || !s.deniesPlainly(i, first, last) {
			p.become(turn)
			continue
		}
		f, denied := s[first].field, s[first].filter
		for _, more := range s[first+1 : last+1] {
			f, denied = subjects, both(denied, more.filter)
		}
		s.fuse(i, last, newCondition(f, opposite(f, denied))).negated = true
	}
}

// deniesPlainly is false for "except software companies in France" and "not in Paris or Texas", where more than the next condition may be denied.
func (s sentence) deniesPlainly(i, first, last int) bool {
	rest := s[last+1:]
	if end := slices.IndexFunc(rest, func(p *phrase) bool { return p.is(stop, comma, negator) }); end >= 0 {
		rest = rest[:end]
	}
	if s.after(last, filler).is(or) || s.after(last).is(comma, and) && s.after(last, comma, and).is(unknown, unsayable) {
		return false
	}
	if s[i].says("non") {
		return true
	}
	ofWholeClause := s[i:first].has(head) || s[i:first].says("those") || s[last].field == subjects && (rest.at(0).is(head) || !s[:i].namesSubject())
	return !(ofWholeClause && rest.has(condition)) && (last == first || s[:i].namesSubject() || s[i].tokens[0].word == "everything" || s[:i].says("everything", "all"))
}

// readAlternatives reads an "or" between different fields. If a side is not understood, the other alone would be too narrow.
func (s sentence) readAlternatives() {
	for i, p := range s {
		if !p.is(or) {
			continue
		}
		first, last := s.skip(i-1, -1, filler, head, cue, comma, with), s.skip(i+1, 1, filler, head, cue, comma, with)
		left, right := s.at(first), s.at(last)
		isPlain := func(p *phrase) bool { return p.holds() && !p.negated && p.field != similarTo && p.field != jobs }
		switch {
		case left.is(stop) || right.is(stop):
		case !isPlain(left) || !isPlain(right):
			s[first : last+1].ignore()
		case left.field != right.field && (s[:first].index(right.field) >= 0 || s[last+1:].index(left.field) >= 0):
			s.ignoreConditions(left.field, right.field)
			p.ignored = true
		default:
			s.fuse(first, last, newCondition(noField, either(left.filter, right.filter)))
		}
	}
}

// ignoreContradictions sets aside bounds that nothing is within.
func (s sentence) ignoreContradictions() {
	for _, f := range []field{headcount, revenue, founded} {
		all := unbounded
		for _, p := range s {
			if limits := f.limits(p.filter); p.holds(f) && limits != nil {
				all = all.and(boundsOf(limits))
			}
		}
		if all.min > all.max {
			s.ignoreConditions(f)
		}
	}
}
