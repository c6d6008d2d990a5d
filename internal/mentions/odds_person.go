package mentions

import (
	"math"

	"interlock/domain"
	"interlock/domain/names"
)

// commonness is 0 for a name that a few people of 300 million bear, and 1 more for each tenfold: John Smith has 3.5.
func commonness(name []word) float64 {
	const people, unlistedGiven, unlistedSurname, perMiddleName, few = 3e8, 2e-5, 1e-6, 0.1, 10
	if len(name) < 2 {
		return 0
	}
	given := names.GivenShare(name[0].key)
	for _, other := range names.Nicknames(name[0].key) {
		given = max(given, names.GivenShare(other)/4)
	}
	if name[0].initials {
		given = 0.01
	}
	// Some languages put the surname first.
	first, last := name[0].key, name[len(name)-1].key
	share := max(max(given, unlistedGiven)*max(names.SurnameShare(last), unlistedSurname),
		bonus(names.SurnameShare(first)*max(names.GivenShare(last), unlistedGiven), given < names.SurnameShare(first)))
	return max(0, math.Log10(people*share*math.Pow(perMiddleName, float64(len(name)-2))/few))
}

// misfits is how much a role speaks against somebody who is not known to have it.
var misfits = []struct {
	callings
	person, minister float64
}{
	{callingRuler, 3.5, 0}, {callingSoldier, 3.5, 0.7}, {callingCleric, 3.5, 3.5}, {callingAthlete, 3.5, 5}, {callingArtist, 3.2, 5},
	{callingPrivate, 3.2, 5}, {callingLaw, 2.5, 2.5}, {callingReporter, 1.5, 2}, {callingScholar, 1, 1}, {callingPolitician, 0.6, 0},
}

// personOdds starts from a name that is likely meant. All that speaks against it counts the more, the more people bear it.
func (w *weighing) personOdds(c *claim) float64 {
	const likely = 3
	var p portrait
	for _, at := range c.places {
		w.text.portray(&p, at.from, at.to)
	}
	inFavour, against := w.ministerEvidence(p)
	if c.ID.Kind == domain.KindPerson {
		inFavour, against = w.personEvidence(c, p)
	}
	if w.ties[c.Candidate] == tieStated {
		against = 0
	} else {
		against += bonus(3.5, p.aged && (p.accused || w.about()&subjectCrime != 0) && p.callings&(callingOfficer|callingPresident|callingsOfMinisters) == 0)
	}
	written := c.best.form.words
	against += bonus(0.9, c.best.varied) + bonus(0.9, c.best.form.fit == fitPartial) + bonus(3.2, c.best.form.fit == fitElder)
	if c.best.form.fit == fitLoose {
		const rare = 1e-5
		against += 2.1 + bonus(2.0, p.accused) + math.Log10(max(1, names.SurnameShare(written[0].key)/rare))
		if c.ID.Kind == domain.KindMinister && inFavour < 2 {
			inFavour = bonus(-1.0, names.SurnameShare(written[0].key) > rare)
		}
	} else if len(written) == 1 {
		against += 0.5
	}
	return likely + inFavour - against*(1+commonness(written))
}

func (w *weighing) ministerEvidence(p portrait) (inFavour, against float64) {
	if p.callings&(callingsOfMinisters|callingPresident) != 0 {
		return 2.5, 0
	}
	for _, misfit := range misfits {
		against = max(against, bonus(misfit.minister, p.callings&misfit.callings != 0))
	}
	against += bonus(0.8, p.callings == callingOfficer) + bonus(0.5, p.aged)
	if w.about()&subjectPolitics != 0 {
		return 1, against
	}
	return 0, against + 0.5*w.length() + bonus(1.0, w.about()&(subjectSport|subjectArts) != 0)
}

func (w *weighing) personEvidence(c *claim, p portrait) (inFavour, against float64) {
	career, tie := w.career(c.ID.Key), w.ties[c.Candidate]
	inFavour = [...]float64{tieNone: 0, tieDoubtful: 1.5, tieNamed: 4.5, tieStated: 7}[tie]
	if tie == tieStated {
		return inFavour, 0
	}
	if len(career.employers) == 0 {
		return inFavour, bonus(0.9, p.accused)
	}
	known, trades := career.callings, subjects(0)
	if (p.callings&(callingsOfMinisters|callingPresident) != 0 || tie < tieNamed && w.about()&subjectPolitics != 0) && w.office(c.ID.Key) != "" {
		known, trades = known|callingsOfMinisters, subjectPolitics
	}
	if tie < tieNamed || p.callings&^known != 0 {
		for _, key := range w.employers(c.best) {
			employer := w.firm(key)
			known, trades = known|employer.callings, trades|employer.trades
		}
	}
	if p.callings&known&^(callingOfficer|callingPresident) != 0 {
		return inFavour + 1.5, 0
	}
	for _, misfit := range misfits {
		against = max(against, bonus(misfit.person, p.callings&misfit.callings != 0))
	}
	if tie >= tieNamed {
		return inFavour, against
	}
	if p.callings&callingPresident != 0 && known&callingRuler == 0 && w.about()&(subjectPolitics|subjectBusiness) == subjectPolitics {
		against = max(against, 3)
	}
	// The story has room for an employer, and names none of theirs.
	against += 0.7*w.length() + bonus(0.9, p.accused) + bonus(0.3, p.aged)
	switch about := w.about() &^ subjectAmerica; {
	case about&trades != 0 && about&subjectsAfield&^trades == 0:
		against += bonus(0.4*w.length(), p.callings == callingOfficer) - 0.2*w.length()
	case about&subjectBusiness != 0 || p.callings == callingOfficer:
		against += 0.4 * w.length()
	case about&subjectsAfield != 0 && about&subjectPolitics == 0:
		against += 1.3
	case about != 0:
		against += 0.5
	}
	return inFavour, against
}
