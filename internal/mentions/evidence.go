package mentions

import (
	"slices"

	"interlock/domain"
	"interlock/domain/names"
)

// weighing is one attempt to decide a draft from some facts.
type weighing struct {
	*Draft
	inquiry
	// named lists, for each candidate, the names that it alone bears exactly.
	named map[*Candidate][]*sighting
	// ties holds people whose employer's name is in the story, and those employers.
	ties map[*Candidate]tie
	// companies holds, by key, the names in the story that a company bears.
	companies map[string][]sighted
	// firmAt holds those names by their first and last words.
	firmAt map[int]*sighting
}

type sighted struct {
	option
	*sighting
}

// tie is how plainly a story puts a person and their employer together.
type tie uint8

const (
	tieNone tie = iota
	// tieDoubtful is to a name that may be a mere word, or anyone's.
	tieDoubtful
	tieNamed
	// tieStated is as in "Acme chief Jane Doe".
	tieStated
)

func (d *Draft) weigh(facts Facts) *weighing {
	w := &weighing{
		Draft: d, inquiry: inquiry{facts: facts},
		named: map[*Candidate][]*sighting{}, ties: map[*Candidate]tie{}, companies: map[string][]sighted{}, firmAt: map[int]*sighting{},
	}
	for _, s := range slices.Concat(d.sightings, d.settledCompanies()) {
		if sole := s.soleBearer(); sole != nil {
			w.named[sole] = append(w.named[sole], s)
		}
		for _, o := range s.options {
			if o.ID.Kind == domain.KindCompany {
				w.companies[o.ID.Key] = append(w.companies[o.ID.Key], sighted{o, s})
			}
		}
		for _, m := range s.matches {
			if s.options[0].ID.Kind == domain.KindCompany {
				w.firmAt[m.from], w.firmAt[m.to-1] = s, s
			}
		}
	}
	for _, s := range d.sightings {
		if len(w.companies) > 0 {
			w.bindEmployers(s)
		}
	}
	return w
}

// bindEmployers ties the people who bear a name to those of their employers that the story names.
func (w *weighing) bindEmployers(s *sighting) {
	stated := map[*sighting]bool{}
	for _, person := range s.options {
		if person.ID.Kind != domain.KindPerson {
			continue
		}
		for _, key := range w.career(person.ID.Key).employers {
			for _, employer := range w.companies[key] {
				if _, known := stated[employer.sighting]; !known {
					stated[employer.sighting] = w.text.statesJob(s.matches, employer.matches)
				}
				if employer.sighting != s { // "Dell" does not vouch for Mr Dell
					w.bind(person, employer.option, stated[employer.sighting])
				}
			}
		}
	}
}

// bind lets each name vouch for the other as far as it is sure itself.
func (w *weighing) bind(person, employer option, stated bool) {
	vouch := func(o option, sure bool) {
		strength := tieDoubtful
		if stated {
			strength = tieStated
		} else if sure {
			strength = tieNamed
		}
		w.ties[o.Candidate] = max(w.ties[o.Candidate], strength)
	}
	vouch(person, employer.certain && employer.form.fit > fitLoose)
	vouch(employer, person.exact() || person.form.fit > fitLoose && commonness(person.form.core) < 2)
}

// statesJob reports whether the story anywhere puts two names together as a person's and their employer's.
func (t *Text) statesJob(person, employer []match) bool {
	if len(employer) < len(person) {
		person, employer = employer, person // it reads alike both ways
	}
	return slices.ContainsFunc(person, func(p match) bool {
		i, _ := slices.BinarySearchFunc(employer, p.from, func(m match, from int) int { return m.from - from })
		return i > 0 && t.isJobBetween(employer[i-1], p) || i < len(employer) && t.isJobBetween(p, employer[i])
	})
}

var (
	jobWords = set(`of at the a an and who is was board member financial operating technology runs ran leads led heads chairs founded joined
		works worked`)
	appointments = set(`board joined joins appointed appoints hired hires`)
)

// isJobBetween holds where only words about a job part two names, or their sentence tells of an appointment.
func (t *Text) isJobBetween(a, b match) bool {
	const reach = 9
	if b.from-a.to >= reach || b.from < a.to || slices.ContainsFunc(t.words[a.to:b.from+1], func(w word) bool { return w.gap == gapStop }) {
		return false
	}
	between := t.words[a.to:b.from]
	if slices.ContainsFunc(slices.Concat(between, t.wordsAround(b.to, b.to, reach)), func(w word) bool { return appointments[w.key] }) {
		return true
	}
	if len(between) == 0 {
		return t.joined(b.from)
	}
	return between[0].key != "and" && between[len(between)-1].key != "and" && !slices.ContainsFunc(between, func(w word) bool {
		ofJob := roles[w.key] && callingOf[w.key]&^callingOfficer == 0 || callingOf[w.key] == callingOfficer || jobWords[w.key]
		return !ofJob && w.shape != number && !w.possessive() && !names.IsLegalForm(w.key)
	})
}

// length is 1 for a story long enough to say who somebody is, and less for a line or two.
func (w *weighing) length() float64 {
	const line, enough = 15, 60
	return min(1, float64(max(0, len(w.text.words)-line))/(enough-line))
}
