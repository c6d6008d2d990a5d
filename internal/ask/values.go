package ask

import "slices"

// everydayWords may be stored values, as "Go" and "Other" are, but in lower case and without a cue they are just words.
var everydayWords = []string{"best", "big", "go", "good", "great", "high", "large", "low", "more", "new", "old", "other", "others", "small", "top"}

// readValues chooses a field for each phrase of the vocabulary, and settles the keywords that are left over.
func (s sentence) readValues() {
	for i, p := range s {
		s.settleKeyword(i, p)
	}
	for i, p := range s {
		if p.is(value) {
			p.keyword = keyword{role: unknown}
			fields := s.fieldsFor(i)
			if at := slices.IndexFunc(fields, func(f field) bool { return p.readings[f] != nil }); at >= 0 {
				p.keyword, p.values = keyword{role: condition, field: fields[at]}, p.readings[fields[at]]
			}
		}
	}
	for _, p := range s {
		if p.is(cue) && p.field == mentioned {
			p.role = condition
		}
	}
}

// settleKeyword reads "technology" or "sales" as a value where it has no other job, and "German" as a skill where one is due.
func (s sentence) settleKeyword(i int, p *phrase) {
	before, after := s.at(i-1), s.at(s.skip(i+1, 1, filler))
	switch {
	case p.is(measure) && p.field == headcount:
		p.role, p.trailing = cue, true
	case p.is(measure) && p.readings != nil,
		p.is(cue) && p.readings[industries] != nil && s.at(i+1).is(head) && !before.is(value),
		p.is(condition) && p.field == countries && p.readings[skills] != nil && (before.isCue(skills) || after.says("speakers", "speaking")):
		p.keyword = keyword{role: value}
	case p.is(measure, comparator):
		p.keyword = keyword{role: unknown}
	}
}

func (p *phrase) isCue(f field) bool { return p.is(cue) && p.field == f }

// fieldsFor lists the fields that the value at i may go into, best first.
func (s sentence) fieldsFor(i int) []field {
	listEnd := i
	for s.at(listEnd+1).is(comma, and, or) && s.at(s.skip(listEnd+1, 1, comma, and, or)).is(value) {
		listEnd = s.skip(listEnd+1, 1, comma, and, or)
	}
	before, after := s.at(s.skip(i-1, -1, filler, with)), s.at(listEnd+1)
	// A cue that has served the value before it, as in "Python developers in retail", does not serve this one too.
	spent := before.trailing && s.at(s.skip(i-1, -1, filler, with)-1).is(condition)
	previous := s.at(s.skip(i-1, -1, comma, and, or))
	switch {
	case after.is(cue) && after.trailing && after.field != headcount && listEnd == i:
		return cuedFields[after.field]
	case after.is(cue) && after.trailing && s[i].readings[after.field.cued()] != nil:
		return cuedFields[after.field]
	case before.is(cue) && !spent && !s.at(i+1).is(head):
		return cuedFields[before.field]
	case previous.is(condition) && previous != s.at(i-1):
		return append([]field{previous.field}, vocabularyFields...)
	case s[i].says(everydayWords...) && s[i].tokens[0].text == s[i].tokens[0].word:
		return nil
	default:
		return vocabularyFields
	}
}

// cued is the field that a cue for this one points to first.
func (f field) cued() field { return cuedFields[f][0] }
