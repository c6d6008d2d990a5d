package mentions

import (
	"cmp"
	"slices"
	"strings"

	"interlock/domain/names"
)

// sighting is a name with all the places where a story writes it.
type sighting struct {
	matches []match
	// options go by id.
	options []option
	// official says that the title of a minister comes before it somewhere.
	official bool
	// longer holds the words by which it elsewhere runs on into another firm's name.
	longer []word
}

// option is one who could be meant by a sighted name.
type option struct {
	bearer
	varied bool
	// certain says that some place surely uses the words as a name.
	certain bool
}

// exact reports whether the story writes the name as it is stored, or without only its legal form.
func (o option) exact() bool { return o.certain && !o.varied && o.form.fit >= fitShort }

// compare orders the ways in which a story names one entity, closest last.
func (o option) compare(other option) int {
	closeness := func(o option) int { return int(o.form.fit) + bonus(8, o.exact()) + bonus(16, o.certain) }
	return cmp.Or(cmp.Compare(closeness(o), closeness(other)), cmp.Compare(bonus(1, !o.varied), bonus(1, !other.varied)),
		cmp.Compare(len(o.form.words), len(other.form.words)), cmp.Compare(keyOf(o.form.core), keyOf(other.form.core)),
		cmp.Compare(o.form.legalForm, other.form.legalForm), cmp.Compare(keyOf(o.form.qualifier), keyOf(other.form.qualifier)))
}

func bonus[N ~int | ~uint16 | ~uint64 | ~float64](weight N, holds bool) N {
	if holds {
		return weight
	}
	return 0
}

// soleBearer returns the one candidate whose exact name this is, if there is just one.
func (s *sighting) soleBearer() *Candidate {
	var sole *Candidate
	for _, o := range s.options {
		if o.exact() && sole != nil {
			return nil
		} else if o.exact() {
			sole = o.Candidate
		}
	}
	return sole
}

// sight groups the matches that are no part of a longer name, in order of first appearance.
func (t *Text) sight(matches []match) (sightings []*sighting) {
	byName, longer := map[string]*sighting{}, map[string][]word{}
	certain := map[*sighting]map[spelled]bool{}
	usage := t.usageOf(matches)
	for i, m := range matches {
		key := keyOf(t.words[m.from:m.to])
		startsClear := i > 0 && t.areSeparate(matches[i-1], m)
		endsClear := i+1 < len(matches) && t.areSeparate(m, matches[i+1])
		m.spellings = slices.DeleteFunc(slices.Clone(m.spellings), func(s spelled) bool {
			return !startsClear && t.extendsLeft(m.from, m.to, s.person) || !endsClear && t.extendsRight(m.to, s.person)
		})
		if len(m.spellings) == 0 {
			// A name that the body first uses alone is not short for what comes later.
			if s := byName[key]; longer[key] == nil && (s == nil || t.words[m.from].shape == upper || s.matches[len(s.matches)-1].from < t.body) {
				longer[key] = t.longerFirm(m)
			}
			continue
		}
		s := byName[key]
		if s == nil {
			s = &sighting{}
			byName[key], certain[s], sightings = s, map[spelled]bool{}, append(sightings, s)
		}
		s.matches = append(s.matches, m)
		s.official = s.official || t.callingsBefore(m.from)&callingsOfMinisters != 0
		for _, spelling := range m.spellings {
			certain[s][spelling] = certain[s][spelling] || t.isCertain(m, spelling.spelling, usage)
		}
	}
	for key, s := range byName {
		s.longer, s.options = longer[key], optionsOf(certain[s])
		if m := s.matches[0]; m.to-m.from > 2 && t.words[m.from+1].initials {
			s.options = slices.DeleteFunc(s.options, func(o option) bool { return o.varied && o.hasOtherInitial(&t.words[m.from+1]) })
		}
	}
	return slices.DeleteFunc(sightings, func(s *sighting) bool { return len(s.options) == 0 })
}

// hasOtherInitial reports whether some of the candidate's names have a middle name or initial, and none has this one.
func (c *Candidate) hasOtherInitial(initial *word) (other bool) {
	for _, name := range c.Names {
		if words := split(nil, names.ParsePerson(name).Name); len(words) > 2 && !connectives[words[1].key] || len(words) > 2 && words[1].initials {
			if words[1].key == initial.key || !words[1].initials && strings.HasPrefix(words[1].key, initial.key) {
				return false
			}
			other = true
		}
	}
	return other
}

// optionsOf keeps each bearer once, under the form that fits best.
func optionsOf(certain map[spelled]bool) (options []option) {
	for s, is := range certain {
		for _, b := range s.bearers {
			options = append(options, option{b, s.varied, is})
		}
	}
	slices.SortFunc(options, func(a, b option) int {
		if a.Candidate != b.Candidate {
			return a.ID.Compare(b.ID)
		}
		return b.compare(a)
	})
	return slices.CompactFunc(options, func(a, b option) bool { return a.Candidate == b.Candidate })
}

// areSeparate reports whether two matches touch and are still two names:
// "Boeing-Airbus", "Boeing & Airbus", or an organisation followed by a person.
func (t *Text) areSeparate(a, b match) bool {
	if b.from == a.to+1 && t.isAmpersand(a.to) {
		return keyOf(t.words[a.from:a.to]) != keyOf(t.words[b.from:b.to])
	}
	isPerson := func(s spelled) bool { return s.person }
	return a.to == b.from && (t.words[b.from].gap == gapHyphen || b.to-b.from > 1 && slices.ContainsFunc(b.spellings, isPerson))
}
