package ask

import "slices"

// ignoreNegated sets aside the conditions that a negator reaches. In doubt it reaches further:
// a condition that is wrongly ignored is reported, while one that is wrongly kept is the opposite of the question.
func (s sentence) ignoreNegated() {
	for i, p := range s {
		if !p.is(negator) {
			continue
		}
		first, last := i, s.negationEnd(i)
		if last == i || p.tokens[0].word == "-" || s.at(i+1).is(comma) { // "AWS-free", "France excluded, ..."
			first, last = max(0, s.skip(i-1, -1, filler, head, cue)), i
		}
		for _, reached := range s[first : last+1] {
			reached.ignored = true
		}
	}
}

// negationEnd is the last place that the negator at i reaches.
func (s sentence) negationEnd(i int) int {
	end := i
	var denied *phrase
	// wholeClause is set by "except software companies in France", which denies all that describes them.
	wholeClause := false
	for j := i + 1; !s.at(j).is(stop); j++ {
		p := s[j]
		switch {
		case p.is(head):
			wholeClause = wholeClause || !s[i].says("non")
		case p.is(comma):
			wholeClause = false
		case !p.is(condition, unknown):
		case end > i && !wholeClause && !s.continuesNegation(i, end, j, denied):
			return end
		case p.is(condition):
			end, denied = j, p
		default:
			end = j
		}
	}
	return end
}

// continuesNegation reports whether the negator at i, which reaches end, also reaches the next phrase of substance.
func (s sentence) continuesNegation(i, end, next int, denied *phrase) bool {
	gap, p := s[end+1:next], s[next]
	switch {
	case gap.has(or):
		return true
	case denied != nil && (p.field == denied.field || p.field.isAboutStories() && denied.field.isAboutStories()):
		return true
	case s[i].says("non"):
		return false
	case len(gap) == 0:
		return denied == nil || !p.field.isRange() || denied.field.isRange() && p.field == denied.field
	case !gap.has(filler, cue, with):
		return !p.field.isRange() // a bare list: "except banks and Salesforce"
	default:
		return denied == nil && !gap.has(comma, and, with) // an unknown verb: "not domiciled in France"
	}
}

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
