package mentions

import (
	"slices"

	"interlock/domain"
	"interlock/domain/markup"
)

// Judgements is what editors have said of one story.
type Judgements struct {
	// Pinned entities take the names that they bear from all other bearers.
	Pinned []domain.ID
	// Settled gives names to entities. Of two with one NameKey, the last counts.
	Settled []Settled
}

// Settled is a name as an editor wrote it, with the entity that it means, or the zero ID for none of its bearers.
type Settled struct {
	Name   string
	Entity domain.ID
}

// NameKey is the same for all the ways in which a story may write one name, and "" for a text without words.
// It is part of both stores' formats.
func NameKey(written string) string { return keyOf(wordsOfName(written)) }

func wordsOfName(written string) []word {
	words := split(nil, markup.Read(written).Plain)
	if len(words) > 1 && words[0].key == "the" {
		return words[1:]
	}
	return words
}

// Has reports whether the story writes a name.
func (t *Text) Has(name string) bool { return len(t.settlements([]Settled{{Name: name}})) > 0 }

// settlement is a place that writes a settled name.
type settlement struct {
	place
	entity domain.ID
}

// settlements finds the longest settled name at each place, from left to right and without overlaps.
func (t *Text) settlements(settled []Settled) (found []settlement) {
	type parsed struct {
		words  []word
		entity domain.ID
	}
	byOpening := map[string][]parsed{}
	for _, s := range settled {
		if words := wordsOfName(s.Name); len(words) > 0 {
			byOpening[words[0].key] = append(byOpening[words[0].key], parsed{words, s.Entity})
		}
	}
	for i := 0; i < len(t.words) && len(settled) > 0; i++ {
		var longest parsed
		for _, name := range byOpening[t.words[i].key] {
			if len(name.words) >= len(longest.words) && t.writes(i, name.words) {
				longest = name
			}
		}
		if length := len(longest.words); length > 0 {
			found = append(found, settlement{t.placeOf(match{from: i, to: i + length}), longest.entity})
			i += length - 1
		}
	}
	// "Harris" is not the end of "Kamala Harris", unless the story has it nowhere else.
	isPart := func(s settlement) bool {
		extends := func(person bool) bool { return t.extendsLeft(s.from, s.to, person) || t.extendsRight(s.to, person) }
		return extends(true) && extends(false)
	}
	alone := map[string]bool{}
	for _, s := range found {
		if !isPart(s) {
			alone[keyOf(t.words[s.from:s.to])] = true
		}
	}
	return slices.DeleteFunc(found, func(s settlement) bool { return isPart(s) && alone[keyOf(t.words[s.from:s.to])] })
}

// settledCompanies lets a company that an editor has named vouch for its people, like any other.
func (d *Draft) settledCompanies() (sightings []*sighting) {
	byID := map[domain.ID]*sighting{}
	for _, s := range d.settled {
		if s.entity.Kind != domain.KindCompany {
			continue
		}
		if byID[s.entity] == nil {
			byID[s.entity] = &sighting{options: []option{{bearer: bearer{&Candidate{ID: s.entity}, form{fit: fitWhole}}, certain: true}}}
			sightings = append(sightings, byID[s.entity])
		}
		byID[s.entity].matches = append(byID[s.entity].matches, match{from: s.from, to: s.to})
	}
	return sightings
}

// writes reports whether the words from i on are a name's, with no more punctuation than it has. "target" is no name.
func (t *Text) writes(i int, name []word) bool {
	named := false
	for n := range name {
		w := t.at(i + n)
		if w.key != name[n].key || n > 0 && (i+n == t.body || !w.gap.allowedFor(name[n].gap)) {
			return false
		}
		named = named || opensName(w)
	}
	return named
}

// withoutSettled drops the matches that a settled name covers. A longer match is another name, and
// takes the place from it: settling "Blair" says nothing of "Cherie Blair".
func withoutSettled(matches []match, settled []settlement) ([]match, []settlement) {
	var kept []match
	var standing []settlement
	for len(matches) > 0 && len(settled) > 0 {
		switch m, s := matches[0], settled[0]; {
		case m.to <= s.from:
			kept, matches = append(kept, m), matches[1:]
		case s.to <= m.from:
			standing, settled = append(standing, s), settled[1:]
		case m.to-m.from > s.to-s.from && !slices.ContainsFunc(m.spellings, func(spelling spelled) bool { return len(spelling.form.core) <= s.to-s.from }):
			settled = settled[1:]
		default:
			matches = matches[1:]
		}
	}
	return append(kept, matches...), append(standing, settled...)
}
