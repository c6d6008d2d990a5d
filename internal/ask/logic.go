package ask

import "slices"

func (s sentence) has(roles ...role) bool {
	return slices.ContainsFunc(s, func(p *phrase) bool { return p.is(roles...) })
}

// ignoreAlternatives sets aside both sides of an "or" that is not between two values of one list.
func (s sentence) ignoreAlternatives() {
	for i, p := range s {
		if !p.is(or) {
			continue
		}
		first, last := s.skip(i-1, -1, filler, head, cue, comma, with), s.skip(i+1, 1, filler, head, cue, comma, with, negator)
		for s.at(first).field == mentioned && s.at(first-1).field == topics {
			first--
		}
		for s.at(last).field.isAboutStories() && s.at(last).field != topics && s.at(s.skip(last+1, 1, filler)).field.isAboutStories() {
			last = s.skip(last+1, 1, filler)
		}
		left, right := s.at(first), s.at(last)
		if !left.is(condition) || !right.is(condition) || left.ignored && right.ignored || left.field == right.field && left.field.isList() && !right.ignored {
			continue
		}
		s.ignoreField(left.field)
		s.ignoreField(right.field)
		for _, between := range s[first:last] {
			between.ignored = true
		}
	}
}

func (s sentence) ignoreField(f field) {
	for _, p := range s {
		if p.is(condition) && (p.field == f || p.field.isAboutStories() && f.isAboutStories()) {
			p.ignored = true
		}
	}
}

// ignoreSurplus keeps only the first of several values that must all hold, as a list in the filter asks for any one.
func (s sentence) ignoreSurplus() {
	for f := industries; f <= employeeEmail; f++ {
		places := s.placesOf(f)
		if len(places) < 2 || f == countries || f == domains {
			continue
		}
		all := s[places[0]:places[len(places)-1]]
		// "Banks and insurers" are both kinds of company, while "using AWS and React" asks for both of one.
		anyOf := all.has(or) || all.has(comma) && !all.has(and) || all.has(and) && (f == industries || f == topics)
		for _, i := range places[1:] {
			s[i].ignored = (!f.isList() || !anyOf) && !slices.Equal(s[i].values, s[places[0]].values)
		}
	}
}

// placesOf lists where the conditions on a field are that still count.
func (s sentence) placesOf(f field) []int {
	var places []int
	for i, p := range s {
		if p.is(condition) && p.field == f && !p.ignored {
			places = append(places, i)
		}
	}
	return places
}
