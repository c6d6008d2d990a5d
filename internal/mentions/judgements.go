package mentions

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/internal/markup"
)

// Judgements is what editors have said of one story.
type Judgements struct {
	// Pinned entities take the names that they bear from all other bearers.
	Pinned []domain.ID
	// Settled maps a NameKey to the entity that the name means, or to the zero ID for none of its bearers.
	Settled map[string]domain.ID
}

// NameKey is the same for all the ways in which a story may write one name, and "" for a text without words.
// It is part of both stores' formats.
func NameKey(written string) string {
	words := split(nil, markup.Read(written).Plain)
	if len(words) > 1 && words[0].key == "the" {
		words = words[1:]
	}
	return keyOf(words)
}

// Has reports whether the story writes the name with this NameKey.
func (t *Text) Has(key string) bool { return len(t.settlements(map[string]domain.ID{key: {}})) > 0 }

// settlement is a place that writes a settled name.
type settlement struct {
	place
	entity domain.ID
}

// settlements finds the longest settled name at each place, from left to right and without overlaps.
func (t *Text) settlements(settled map[string]domain.ID) (found []settlement) {
	if len(settled) == 0 {
		return nil
	}
	byOpening := map[string][][]string{}
	for key := range settled {
		keys := strings.Split(key, " ")
		byOpening[keys[0]] = append(byOpening[keys[0]], keys)
	}
	for i := 0; i < len(t.words); i++ {
		var longest []string
		for _, keys := range byOpening[t.words[i].key] {
			if len(keys) > len(longest) && t.writes(i, keys) {
				longest = keys
			}
		}
		if longest != nil {
			found = append(found, settlement{t.placeOf(match{from: i, to: i + len(longest)}), settled[strings.Join(longest, " ")]})
			i += len(longest) - 1
		}
	}
	// "Harris" is not the end of "Kamala Harris", unless the story has it nowhere else.
	isPart := func(s settlement) bool { return t.extendsLeft(s.from, s.to, true) || t.extendsRight(s.to, true) }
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

// writes reports whether the words from i on have these keys, in one sentence, and are a name: "Target" is not "target".
func (t *Text) writes(i int, keys []string) bool {
	named := false
	for n, key := range keys {
		w := t.at(i + n)
		if w.key != key || n > 0 && (i+n == t.body || w.gap == gapStop && strings.ContainsAny(t.between(i+n), "\n.") && !strings.ContainsAny(t.between(i+n), "!?")) {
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
