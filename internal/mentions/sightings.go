package mentions

import "slices"

// sighting is a name with all the places where a story writes it.
type sighting struct {
	matches []match
	// spellings tells, for each that fits some place, whether any place is surely that name.
	spellings map[*spelling]bool
	// official says that the title of a minister comes before it somewhere.
	official bool
}

// options yields the bearers of a sighted name, each with whether the name alone would link it.
func (s *sighting) options(yield func(b bearer, sufficient bool) bool) {
	for spelling, certain := range s.spellings {
		for _, b := range spelling.bearers {
			if !yield(b, certain && b.form.fit != fitPartial && !s.matches[0].extraInitial) {
				return
			}
		}
	}
}

// soleBearer returns the one candidate whom the name alone would link, if there is just one.
func (s *sighting) soleBearer() *Candidate {
	var sole *Candidate
	for b, sufficient := range s.options {
		if sufficient && sole != nil && sole != b.Candidate {
			return nil
		} else if sufficient {
			sole = b.Candidate
		}
	}
	return sole
}

// isPlain reports whether the name needs no evidence: it has a sole bearer, and no rival.
func (s *sighting) isPlain() bool {
	sole := s.soleBearer()
	for b := range s.options {
		if b.Candidate != sole {
			return false
		}
	}
	return true
}

// sight groups the matches that are no part of a longer name, in order of first appearance.
func (t *Text) sight(matches []match) []*sighting {
	type identity struct {
		name         *name
		extraInitial bool
	}
	if len(matches) == 0 {
		return nil
	}
	var sightings []*sighting
	byName := map[identity]*sighting{}
	usage := t.usageOf(matches)
	for i, m := range matches {
		startsClear := i > 0 && t.areSeparate(matches[i-1], m)
		endsClear := i+1 < len(matches) && t.areSeparate(m, matches[i+1])
		m.spellings = slices.DeleteFunc(slices.Clone(m.spellings), func(s *spelling) bool {
			return !startsClear && t.extendsLeft(m.from, m.to, s.person) || !endsClear && t.extendsRight(m.to, s.person)
		})
		if len(m.spellings) == 0 {
			continue
		}
		id := identity{m.name, m.extraInitial}
		s := byName[id]
		if s == nil {
			s = &sighting{spellings: map[*spelling]bool{}}
			byName[id], sightings = s, append(sightings, s)
		}
		s.matches = append(s.matches, m)
		s.official = s.official || offices[t.before(m.from).key]
		for _, spelling := range m.spellings {
			s.spellings[spelling] = s.spellings[spelling] || t.isCertain(m, spelling, usage)
		}
	}
	return sightings
}

// areSeparate reports whether two matches touch and are still two names:
// "Boeing-Airbus", "Boeing & Airbus", or an organisation followed by a person.
func (t *Text) areSeparate(a, b match) bool {
	if b.from == a.to+1 && t.isAmpersand(a.to) {
		return a.name != b.name
	}
	isPerson := func(s *spelling) bool { return s.person }
	return a.to == b.from && (t.words[b.from].gap == gapHyphen || b.to-b.from > 1 && slices.ContainsFunc(b.spellings, isPerson))
}
