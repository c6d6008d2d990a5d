package ask

import (
	"slices"

	"interlock/domain"
)

// splitAlternatives reads "banks in France or insurers in Spain", whose two sides have several kinds of condition in common.
func (s sentence) splitAlternatives() {
	for i, p := range s {
		left, right := s[:i], s[i+1:]
		if end := slices.IndexFunc(right, func(p *phrase) bool { return p.is(negator, stop) }); end >= 0 {
			right = right[:end]
		}
		shared := slices.DeleteFunc(left.fieldsHeld(), func(f field) bool { return right.index(f) < 0 || f == jobs })
		before, after := s.before(i, filler, head, cue, comma).field, s.after(i, filler, head, cue, with).field
		if !p.is(or, and) || len(shared) < 2 || p.is(and) && !slices.Contains(shared, subjects) || before == after && before != subjects {
			continue
		}
		left.readLists()
		right.readLists()
		if left.has(negator, turn, unknown, or) || right.has(turn, unknown, or) {
			s.ignoreConditions(shared...)
		} else {
			p.require(noField, either(left.take(shared), right.take(shared)))
		}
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
		if p.ignored || !s.at(first).holds() || s[first].field == similarTo || s[first].field == jobs && !namesRole(s[first].job.JobFilter) || !s.deniesPlainly(i, first, last) {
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
	return (!ofWholeClause || !rest.has(condition)) && (last == first || s[:i].namesSubject() || s[i].tokens[0].word == "everything" || s[:i].says("everything", "all"))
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
