package mentions

import (
	"slices"

	"interlock/domain"
)

// evidence is what a story as a whole says in favour of each candidate.
type evidence struct {
	text *Text
	// named lists, for each candidate, the names in sure use that it alone bears.
	named map[*Candidate][]*sighting
	// connected holds people whose employer's name is in the story, and those employers.
	connected map[*Candidate]bool
	// words holds every word of the story, once a qualifier has asked.
	words map[string]bool
}

func (d *Draft) gather(employers map[string][]string) *evidence {
	e := &evidence{text: d.text, named: map[*Candidate][]*sighting{}, connected: map[*Candidate]bool{}}
	companies, people := map[string]*Candidate{}, map[*Candidate]bool{}
	for _, s := range d.sightings {
		if sole := s.soleBearer(); sole != nil {
			e.named[sole] = append(e.named[sole], s)
		}
		for b := range s.options {
			switch b.ID.Kind {
			case domain.KindCompany:
				companies[b.ID.Key] = b.Candidate
			case domain.KindPerson:
				people[b.Candidate] = true
			}
		}
	}
	for person := range people {
		for _, key := range employers[person.ID.Key] {
			if employer := companies[key]; employer != nil {
				e.connected[person], e.connected[employer] = true, true
			}
		}
	}
	return e
}

// The weights of the evidence for one bearer of a name. Each outweighs all that follow it.
const (
	weightNamedOtherwise = 16 >> iota
	weightConnected
	weightDescribed
	weightSufficient
	weightWhole
)

// choose returns the best bearers of a name, by id: none if the story supports none, several in a tie.
func (e *evidence) choose(s *sighting) []bearer {
	var best []bearer
	top, partial := 0, true
	for b, sufficient := range s.options {
		partial = partial && b.form.fit == fitPartial
		score := e.score(s, b, sufficient)
		if score > top {
			top, best = score, best[:0]
		}
		if score == top {
			best = append(best, b)
		}
	}
	slices.SortFunc(best, func(a, b bearer) int { return a.ID.Compare(b.ID) })
	best = slices.CompactFunc(best, func(a, b bearer) bool { return a.Candidate == b.Candidate })
	if top == 0 && (!partial || len(best) == 1) {
		return nil
	}
	return best
}

func (e *evidence) score(s *sighting, b bearer, sufficient bool) int {
	score := 0
	add := func(weight int, holds bool) {
		if holds {
			score += weight
		}
	}
	add(weightNamedOtherwise, slices.ContainsFunc(e.named[b.Candidate], func(by *sighting) bool { return by != s }))
	add(weightConnected, e.connected[b.Candidate])
	add(weightDescribed, s.official && b.ID.Kind == domain.KindMinister || sufficient && e.holds(b.form.qualifier))
	add(weightSufficient, sufficient)
	add(weightWhole, sufficient && b.form.fit == fitWhole)
	return score
}

// holds reports whether the story has every word of a qualifier such as "(Hong Kong)".
func (e *evidence) holds(qualifier []word) bool {
	if len(qualifier) == 0 {
		return false
	}
	if e.words == nil {
		e.words = map[string]bool{}
		for i := range e.text.words {
			e.words[e.text.words[i].key] = true
		}
	}
	return !slices.ContainsFunc(qualifier, func(w word) bool { return !e.words[w.key] })
}
