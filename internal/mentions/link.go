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
	// Suggestions go best first, and hold no entity that is among the Mentions.
	Suggestions []domain.Suggestion
	// Unknown holds the names that no candidate has, each once, in order of their NameKey.
	Unknown []string
}

// Mention is an entity with the places that name it, in order.
type Mention struct {
	Entity domain.ID
	Spans  []domain.TextSpan
	// Confidence is from 0 to 1, in hundredths.
	Confidence float64
	// Cited says that the story only credits the company as a publisher.
	Cited bool
	// Settled says that an editor gave the entity one of these names.
	Settled bool
}

// Draft is the names that a text holds, before it is decided whom each means.
type Draft struct {
	text      *Text
	matches   []match
	sightings []*sighting
	judged    Judgements
	settled   []place
}

// Match finds the candidates' names in the text. Their order does not
// matter, nor do those whose anchors the text's probes lack.
func (t *Text) Match(candidates []Candidate, judged Judgements) *Draft {
	settled := t.settledPlaces(judged.Settled)
	matches := slices.DeleteFunc(t.matches(nameTree(candidates)), func(m match) bool {
		return slices.ContainsFunc(settled, func(p place) bool { return p.from < m.to && m.from < p.to })
	})
	return &Draft{t, matches, t.sight(matches), judged, settled}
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
	places := slices.DeleteFunc(slices.Clone(d.settled), func(p place) bool { return p.bearers == nil })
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
	result := t.result(append(places, t.references(places, d.matches)...))
	for i := range result.Mentions {
		m := &result.Mentions[i]
		m.Confidence = 0.9
		m.Settled = slices.ContainsFunc(d.settled, func(p place) bool { return p.bearers != nil && p.bearers[0].ID == m.Entity })
	}
	return result
}
