package mentions

import (
	"slices"

	"interlock/domain"
)

// Result is what a story's text says about the candidates.
type Result struct {
	// Mentions go by entity id.
	Mentions []Mention
	// Ambiguities go by place, and hold each name once.
	Ambiguities []domain.Ambiguity
}

// Mention is an entity with the places that name it, in order.
type Mention struct {
	Entity domain.ID
	Spans  []domain.TextSpan
}

// Link finds the candidates that the text mentions. Their order does not
// matter, nor do those whose anchors the text's probes lack.
func (t *Text) Link(candidates []Candidate) Result {
	matches := t.matches(nameTree(candidates))
	if len(matches) == 0 {
		return Result{}
	}
	sightings := t.sight(matches)
	evidence := t.gather(sightings)
	var places []place
	for _, s := range sightings {
		switch chosen := evidence.choose(s); {
		case len(chosen) == 1:
			for _, m := range s.matches {
				places = append(places, t.placeOf(m, chosen))
			}
		case len(chosen) > 1:
			places = append(places, t.placeOf(s.matches[0], chosen))
		}
	}
	return t.result(append(places, t.references(places, matches)...))
}

// sighting is a name with all the places where a story writes it.
type sighting struct {
	matches []match
	// spellings tells, for each that fits some place, whether any place is surely that name.
	spellings map[*spelling]bool
	// official says that the title of a minister comes before it somewhere.
	official bool
}

// sight groups the matches that are no part of a longer name, in order of first appearance.
func (t *Text) sight(matches []match) []*sighting {
	type identity struct {
		name         *name
		extraInitial bool
	}
	var sightings []*sighting
	byName := map[identity]*sighting{}
	usage := t.usageOf(matches)
	for i, m := range matches {
		startsClear := i > 0 && t.areSeparate(matches[i-1], m)
		endsClear := i+1 < len(matches) && t.areSeparate(m, matches[i+1])
		m.spellings = slices.DeleteFunc(slices.Clone(m.spellings), func(s *spelling) bool {
			return !startsClear && t.extendsLeft(m.from, s.person) || !endsClear && t.extendsRight(m.to, s.person)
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
