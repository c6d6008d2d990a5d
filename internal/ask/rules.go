package ask

import (
	"math"
	"slices"
	"time"

	"interlock/domain"
)

func interpretByRules(question string, known *vocabulary, today time.Time) Answer {
	s := scan(question, known, today)
	s.readQuantities()
	s.readValues()
	s.ignoreNegated()
	s.ignoreAlternatives()
	s.ignoreSurplus()
	s.ignoreIdleTimes()
	s.ignoreContradictions()
	return newAnswer(InterpreterRules, s.filter(), s.ignoredParts(question))
}

// ignoreIdleTimes sets aside a time that no story is left to have. A vague time gives way to a precise one.
func (s sentence) ignoreIdleTimes() {
	places := s.placesOf(published)
	idle := s.placesOf(topics) == nil && s.placesOf(mentioned) == nil
	precise := slices.ContainsFunc(places, func(i int) bool { return s[i].span.kind != vague && !s[i].span.since.IsZero() || s[i].amount.years > 0 })
	for _, i := range places {
		s[i].ignored = idle
		if precise && s[i].span.kind == vague {
			s[i].bounds = unbounded
		}
	}
}

func (s sentence) ignoreContradictions() {
	for f := headcount; f <= published; f++ {
		if asked := s.boundsOf(f); asked.min > asked.max {
			for _, i := range s.placesOf(f) {
				s[i].ignored = true
			}
		}
	}
}

// boundsOf is where all the conditions on a field hold.
func (s sentence) boundsOf(f field) bounds {
	all := unbounded
	for _, i := range s.placesOf(f) {
		all = bounds{max(all.min, s[i].bounds.min), min(all.max, s[i].bounds.max)}
	}
	return all
}

func (s sentence) filter() domain.CompanyFilter {
	filter := domain.CompanyFilter{
		Headcount: s.boundsOf(headcount).asRange(), Revenue: s.boundsOf(revenue).asRange(), Founded: s.boundsOf(founded).asRange(),
	}
	for _, p := range s {
		switch {
		case !p.is(condition) || p.ignored:
		case p.field.isList():
			list := p.field.list(&filter)
			*list = domain.Distinct(append(*list, p.values...))
		case p.field == companyName:
			filter.Name = p.values[0]
		case p.field == employeeEmail:
			filter.EmployeeEmail = p.values[0]
		case p.field.isAboutStories():
			days, stories := s.boundsOf(published), storyFilter(&filter)
			stories.Since, stories.Until = dayStart(days.min), dayStart(days.max+1)
		}
	}
	return filter
}

func (b bounds) asRange() *domain.Range {
	return &domain.Range{Min: unlessOpen(b.min), Max: unlessOpen(b.max)}
}

func unlessOpen(bound float64) *float64 {
	if math.IsInf(bound, 0) {
		return nil
	}
	return &bound
}

func dayStart(day float64) *time.Time {
	if math.IsInf(day, 0) {
		return nil
	}
	return new(time.Unix(0, 0).UTC().AddDate(0, 0, int(day)))
}

// ignoredParts quotes each run of phrases that went into no condition.
func (s sentence) ignoredParts(question string) []string {
	unused := func(p *phrase) bool { return p.is(unknown) || p.ignored }
	var parts []string
	for i := 0; i < len(s); i++ {
		if !unused(s[i]) {
			continue
		}
		start := s[i].tokens[0].start
		for next := i + 1; next < len(s) && (unused(s[next]) || s[next].is(filler, cue)); next++ {
			if unused(s[next]) {
				i = next
			}
		}
		parts = append(parts, question[start:s[i].tokens[len(s[i].tokens)-1].end])
	}
	return parts
}
