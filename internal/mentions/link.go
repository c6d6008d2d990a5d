package mentions

import (
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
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

// Draft is the names that a text holds, before it is decided whom each means.
type Draft struct {
	text      *Text
	matches   []match
	sightings []*sighting
}

// Match finds the candidates' names in the text. Their order does not
// matter, nor do those whose anchors the text's probes lack.
func (t *Text) Match(candidates []Candidate) *Draft {
	matches := t.matches(nameTree(candidates))
	return &Draft{t, matches, t.sight(matches)}
}

// Bears reports whether the words that a story has for a name could stand for the entity.
func Bears(entity kinds.Entity, written string) bool {
	t := Read(&kinds.Story{Body: written})
	return slices.ContainsFunc(t.matches(nameTree([]Candidate{CandidateOf(entity)})), func(m match) bool {
		return !slices.ContainsFunc(t.words[:m.from], func(w word) bool { return w.key != "the" }) && m.to == len(t.words)
	})
}

// People returns the keys of the people whose employers could decide a name. Most stories need none.
func (d *Draft) People() []string {
	var all, doubtful []string
	var anyCompany, doubtfulCompany bool
	for _, s := range d.sightings {
		plain := s.isPlain()
		for b := range s.options {
			switch b.ID.Kind {
			case domain.KindCompany:
				anyCompany, doubtfulCompany = true, doubtfulCompany || !plain
			case domain.KindPerson:
				if all = append(all, b.ID.Key); !plain {
					doubtful = append(doubtful, b.ID.Key)
				}
			}
		}
	}
	switch {
	case doubtfulCompany:
		return sortedSet(all)
	case anyCompany:
		return sortedSet(doubtful)
	default:
		return nil
	}
}

// Link decides whom each name means. employers holds, for at least
// People, the keys of the companies at which they have or had a job.
func (d *Draft) Link(employers map[string][]string) Result {
	t, evidence := d.text, d.gather(employers)
	var places []place
	for _, s := range d.sightings {
		switch chosen := evidence.choose(s); {
		case len(chosen) == 1:
			for _, m := range s.matches {
				places = append(places, t.placeOf(m, chosen))
			}
		case len(chosen) > 1:
			places = append(places, t.placeOf(s.matches[0], chosen))
		}
	}
	return t.result(append(places, t.references(places, d.matches)...))
}
