package mentions

import (
	"slices"

	"interlock/domain"
)

// The ranks of the evidence for one bearer of a name over another. Each outweighs all that follow it.
const (
	rankPinned = 1 << (6 - iota)
	rankNamedOtherwise
	rankTied
	rankDescribed
	rankExact
	rankWhole
	rankInFull

	// ranksOfSubstance say more of who is meant than how the name is spelled.
	ranksOfSubstance = rankPinned | rankTied | rankDescribed
)

func (w *weighing) rank(s *sighting, o option) int {
	// That a company is stored without a legal form says nothing in its favour.
	whole := o.form.fit == fitWhole && (o.ID.Kind != domain.KindCompany || o.form.legalForm != "")
	return bonus(rankPinned, slices.Contains(w.judged.Pinned, o.ID)) +
		bonus(rankNamedOtherwise, slices.ContainsFunc(w.named[o.Candidate], func(by *sighting) bool { return by != s })) +
		bonus(rankTied, w.ties[o.Candidate] != tieNone) +
		bonus(rankDescribed, s.official && o.ID.Kind == domain.KindMinister || o.exact() && w.holds(o.form.qualifier)) +
		bonus(rankExact, o.exact()) +
		bonus(rankWhole, o.exact() && whole) +
		bonus(rankInFull, o.form.fit > fitLoose)
}

// choose returns the best bearers of a name, by id: none if the story supports none, several in a tie.
func (w *weighing) choose(s *sighting) []option {
	var best []option
	top, anyMinister := -1, slices.ContainsFunc(s.options, func(o option) bool { return o.ID.Kind == domain.KindMinister })
	for _, o := range s.options {
		rank := w.rank(s, o)
		supported := rank&(rankPinned|rankNamedOtherwise) != 0 || w.ties[o.Candidate] >= tieNamed
		if !supported && (!o.certain || !w.hasSetting(&o.form)) || rank < rankPinned && !w.mayGoBySurname(o) {
			continue
		}
		// One whom editors distrust stands back, unless the story points at them. Distrust of a person is no reason to trust the next.
		if o.Linking != domain.LinkingAutomatic && rank < rankDescribed && (o.ID.Kind != domain.KindPerson || anyMinister) {
			rank = -1
		}
		if rank > top {
			top, best = rank, best[:0]
		}
		if rank == top {
			best = append(best, o)
		}
	}
	if len(best) == 0 || len(best) > mostCompared {
		return best
	}
	return w.likeliestCompany(w.fittingStory(s, w.withoutTwins(s, best)))
}

// mayGoBySurname is false for a surname alone, if its bearer has jobs and the story has nothing to do with them.
// Among thousands of employees, somebody shares a surname with whoever is in the news.
func (w *weighing) mayGoBySurname(o option) bool {
	if o.ID.Kind != domain.KindPerson || o.form.fit > fitLoose {
		return true
	}
	tie := w.ties[o.Candidate]
	return tie == tieStated || o.certain && (tie == tieNamed || len(w.career(o.ID.Key).employers) == 0)
}

// mostCompared bounds the namesakes whose records are read to settle a tie.
const mostCompared = 12

// fittingStory settles a tie where the story's subject suits one bearer and none of the others.
// Between two people that would be a guess, but a story about politics means the minister.
func (w *weighing) fittingStory(s *sighting, tied []option) []option {
	if len(tied) < 2 {
		return tied
	}
	var fitting []option
	for _, o := range tied {
		switch o.ID.Kind {
		case domain.KindMinister:
			if w.about()&subjectPolitics != 0 && w.text.callingsBefore(s.matches[0].from) != callingOfficer {
				fitting = append(fitting, o)
			}
		case domain.KindCompany:
			if trades := w.firm(o.ID.Key).trades; trades&w.about() != 0 {
				fitting = append(fitting, o)
			} else if trades == 0 {
				return tied
			}
		}
	}
	if len(fitting) == 1 {
		return fitting
	}
	return tied
}

func (d *Draft) hasSetting(f *form) bool {
	return f.setting == 0 || d.about()&f.setting != 0 || f.setting == subjectQualifier && d.holds(f.qualifier)
}

// holds reports whether the story has every word of a qualifier such as "(Hong Kong)".
func (d *Draft) holds(qualifier []word) bool {
	if len(qualifier) == 2 && runTogether(qualifier) == "unitedstates" {
		return d.about()&subjectAmerica != 0
	}
	return len(qualifier) > 0 && !slices.ContainsFunc(qualifier, func(w word) bool { return !d.vocabulary()[w.key] })
}
