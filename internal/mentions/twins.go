package mentions

import (
	"cmp"
	"slices"

	"interlock/domain"
)

// withoutTwins puts the best attested record in the place of those that may well be one and the same,
// so that a duplicate takes no link from the original. It goes by the records alone, never by their age.
func (w *weighing) withoutTwins(s *sighting, chosen []option) []option {
	kept := domain.Map(chosen, func(o option) option {
		best := o
		for _, twin := range w.twinsOf(s, o) {
			if w.outranks(twin, best) {
				best = twin
			}
		}
		return best
	})
	slices.SortStableFunc(kept, func(a, b option) int { return a.ID.Compare(b.ID) })
	return slices.CompactFunc(kept, func(a, b option) bool { return a.Candidate == b.Candidate })
}

// twinsOf looks beyond those who fit the spelling best, since "Acme Inc" in a story fits a duplicate more closely than it does Acme.
// A twin for whom the story has less evidence does not count.
func (w *weighing) twinsOf(s *sighting, o option) []option {
	namesakes, mayBeOne := slices.Clone(s.options), w.mayBeOnePerson
	if o.ID.Kind == domain.KindCompany {
		mayBeOne = w.mayBeOneCompany
		for _, spelling := range w.tree.find(o.form.core).spellings {
			for _, b := range spelling.bearers {
				if b.form.fit >= fitShort {
					namesakes = append(namesakes, option{bearer{b.Candidate, o.form.ofAnother(b.form.origin)}, o.varied, o.certain})
				}
			}
		}
		slices.SortFunc(namesakes, func(a, b option) int { return cmp.Or(a.ID.Compare(b.ID), b.compare(a)) })
		namesakes = slices.CompactFunc(namesakes, func(a, b option) bool { return a.Candidate == b.Candidate })
	}
	substance := w.rank(s, o) & ranksOfSubstance
	namesakes = slices.DeleteFunc(namesakes, func(other option) bool {
		return other.Candidate == o.Candidate || other.Linking != domain.LinkingAutomatic || w.rank(s, other)&ranksOfSubstance < substance
	})
	if len(namesakes) > mostCompared {
		return nil
	}
	return slices.DeleteFunc(namesakes, func(other option) bool { return !mayBeOne(o, other) })
}

func (f form) ofAnother(name *origin) form {
	f.origin = name
	return f
}

func (w *weighing) mayBeOneCompany(a, b option) bool {
	if b.ID.Kind != domain.KindCompany || runTogether(a.form.core) != runTogether(b.form.core) && min(a.form.fit, b.form.fit) < fitShort {
		return false
	}
	x, y := w.firm(a.ID.Key), w.firm(b.ID.Key)
	same, other := compareIdentifiers(x.identifiers, y.identifiers)
	switch {
	case other, differ(keyOf(a.form.qualifier), keyOf(b.form.qualifier)):
		return false
	case same:
		return true
	case differ(x.country, y.country), differ(legalFamily(a.form.legalForm), legalFamily(b.form.legalForm)):
		return false
	case agree(x.site, y.site):
		return true
	}
	otherTrades := x.trades != 0 && y.trades != 0 && x.trades&y.trades == 0 && (x.trades|y.trades)&subjectIndustry == 0 // any trade has its makers
	return agree(x.city, y.city) || !otherTrades && !differ(x.site, y.site)
}

func agree(a, b string) bool  { return a != "" && a == b }
func differ(a, b string) bool { return a != "" && b != "" && a != b }

// legalFamily joins the forms that lists use for each other.
func legalFamily(form string) string {
	if form == "corp" || form == "co" {
		return "inc"
	}
	return form
}

// compareIdentifiers reports whether the lists share one, and else whether they have different ones of a scheme.
func compareIdentifiers(a, b []domain.Identifier) (same, other bool) {
	schemes, held := map[string]bool{}, map[domain.Identifier]bool{}
	for _, id := range a {
		schemes[id.Scheme], held[id] = true, true
	}
	same = slices.ContainsFunc(b, func(id domain.Identifier) bool { return held[id] })
	return same, !same && slices.ContainsFunc(b, func(id domain.Identifier) bool { return schemes[id.Scheme] })
}

// mayBeOnePerson holds for a minister and their person, and for namesakes with an employer in common,
// unless their name is so common that one firm may well have two of them.
func (w *weighing) mayBeOnePerson(a, b option) bool {
	if a.ID.Kind == domain.KindMinister {
		a, b = b, a
	}
	if a.ID.Kind != domain.KindPerson || b.ID.Kind == domain.KindCompany {
		return false
	} else if b.ID.Kind == domain.KindMinister {
		return w.office(a.ID.Key) == b.ID.Key
	}
	x, y := a.form.origin, b.form.origin
	if a.form.fit <= fitLoose && runTogether(x.core) != runTogether(y.core) || x.generation != y.generation || b.varied && !a.varied && x.core[0].key != y.core[0].key ||
		differ(middleInitial(x.core), middleInitial(y.core)) || differ(keyOf(x.qualifier), keyOf(y.qualifier)) {
		return false
	}
	const veryCommon = 3
	signs := 0
	for _, one := range w.employers(a) {
		for _, other := range w.employers(b) {
			// Two records of one employer show two lists.
			signs += bonus(1, one == other) + bonus(2, one != other && w.shareName(one, other))
		}
	}
	return signs > 1 || signs == 1 && commonness(x.core) < veryCommon && commonness(y.core) < veryCommon
}

func middleInitial(name []word) string {
	if len(name) < 3 {
		return ""
	}
	return domain.FirstRunes(name[1].key, 1)
}

// employers are the first few of a person's, which is enough to go by.
func (w *weighing) employers(person option) []string {
	all := w.career(person.ID.Key).employers
	return all[:min(len(all), mostCompared)]
}

// shareName reports whether two companies have one name, or both bear one that the story has.
func (w *weighing) shareName(a, b string) bool {
	return agree(w.firm(a).core, w.firm(b).core) || slices.ContainsFunc(w.companies[a], func(x sighted) bool {
		return slices.ContainsFunc(w.companies[b], func(y sighted) bool { return x.sighting == y.sighting })
	})
}

// outranks reports whether one twin is better attested than another. Of companies that are attested alike,
// the first by key is taken only if something but their name agrees.
func (w *weighing) outranks(a, b option) bool {
	if a.ID.Kind != b.ID.Kind {
		return a.ID.Kind == domain.KindMinister
	}
	order := cmp.Compare(w.attestation(a), w.attestation(b))
	if order != 0 || a.ID.Kind != domain.KindCompany {
		return order > 0 || order == 0 && a.ID.Key < b.ID.Key
	}
	x, y := w.firm(a.ID.Key), w.firm(b.ID.Key)
	same, _ := compareIdentifiers(x.identifiers, y.identifiers)
	return a.ID.Key < b.ID.Key && (same || agree(x.site, y.site) || agree(x.city, y.city) || x.trades&y.trades != 0)
}

func (w *weighing) attestation(o option) int {
	switch o.ID.Kind {
	case domain.KindCompany:
		firm := w.firm(o.ID.Key)
		return firm.details + bonus(1, firm.trades != 0) + w.staff(o.ID.Key)
	case domain.KindPerson:
		career := w.career(o.ID.Key)
		return len(career.employers) + bonus(1, career.dated) + len(o.Names)
	}
	return 0
}

// likeliestCompany settles a tie of companies that differ. A record of little but a name, which nothing identifies as
// another firm, is no rival to a full one. Otherwise one stored just as the story has it wins, unless it is worse attested.
func (w *weighing) likeliestCompany(tied []option) []option {
	if len(tied) < 2 || slices.ContainsFunc(tied, func(o option) bool { return o.ID.Kind != domain.KindCompany }) {
		return tied
	}
	const thin, gap = 2, 3
	for _, o := range tied {
		outdoes := func(other option) bool {
			mine, theirs, rival := w.attestation(o), w.attestation(other), w.firm(other.ID.Key)
			return theirs <= thin && mine >= theirs+gap && rival.site == "" && len(rival.identifiers) == 0 ||
				mine >= theirs && o.form.fit == fitWhole && other.form.fit < fitWhole
		}
		if !slices.ContainsFunc(tied, func(other option) bool { return other.Candidate != o.Candidate && !outdoes(other) }) {
			return []option{o}
		}
	}
	return tied
}
