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

// misfits is how much a role speaks against somebody who is not known to have it. It says far less
// if an employer is in the role's own trade, as arms makers take retired generals on their boards.
var misfits = []struct {
	callings
	person, minister float64
	trade            subjects
}{
	{callingRuler, 3.5, 0, 0},
	{callingSoldier, 3.5, 0.7, subjectWar},
	{callingCleric, 3.5, 3.5, subjectReligion},
	{callingAthlete, 3.5, 5, subjectSport},
	{callingArtist, 3.2, 5, subjectArts},
	{callingPrivate, 2.5, 5, 0},
	{callingLaw, 2.5, 2.5, 0},
	{callingReporter, 1.5, 2, subjectPublishing},
	{callingScholar, 1, 1, subjectEducation},
	{callingPolitician, 0.6, 0, 0},
}

// personOdds starts from a name that is likely meant. All that speaks against it counts the more, the more people bear it.
func (w *weighing) personOdds(c *claim) float64 {
	const likely = 3
	var p portrait
	for _, at := range c.places {
		w.text.portray(&p, at.from, at.to)
	}
	inFavour, against := w.ministerEvidence(c, p)
	if c.ID.Kind == domain.KindPerson {
		inFavour, against = w.personEvidence(c, p)
	}
	if w.ties[c.Candidate] != tieStated {
		against += w.ageAgainst(c, p)
	}
	against += spellingAgainst(c.best, p)
	// A namesake would hardly share the middle initial too.
	written := c.best.form.words
	inFavour += bonus(3.0, c.best.exact() && len(written) > 2 && written[1].initials && p.age == 0 && p.callings&callingRuler == 0)
	return likely + inFavour - against*(1+commonness(written))
}

// ageAgainst is for one whom a story knows only by their age, as it does suspects and victims.
func (w *weighing) ageAgainst(c *claim, p portrait) float64 {
	const youth = 23
	if p.age == 0 || p.callings&(callingOfficer|callingPresident|callingsOfMinisters) != 0 {
		return 0
	}
	crime := p.accused || w.about()&(subjectCrime|subjectBusiness) == subjectCrime
	tooYoung := p.age < youth && (c.ID.Kind == domain.KindMinister || len(w.employers(c.best)) > 0)
	return bonus(3.5, crime) + bonus(2.0, tooYoung) + bonus(2.5, tooYoung && crime)
}

// rareSurname is the share of people up to which a surname alone is as telling as it can be.
const rareSurname = 1e-5

// spellingAgainst is for how far the story departs from the stored name.
func spellingAgainst(o option, p portrait) float64 {
	if o.form.fit == fitLoose {
		return 2.1 + bonus(2.0, p.accused) + math.Log10(max(1, names.SurnameShare(o.form.words[0].key)/rareSurname))
	}
	return bonus(0.9, o.varied) + bonus(0.9, o.form.fit == fitPartial) + bonus(3.2, o.form.fit == fitElder) + bonus(0.5, len(o.form.words) == 1)
}

func (w *weighing) ministerEvidence(c *claim, p portrait) (inFavour, against float64) {
	if p.callings&(callingsOfMinisters|callingPresident) != 0 {
		return 2.5, 0
	}
	for _, misfit := range misfits {
		against = max(against, bonus(misfit.minister, p.callings&misfit.callings != 0))
	}
	against += bonus(0.8, p.callings == callingOfficer) + bonus(0.5, p.age > 0)
	if c.best.form.fit == fitLoose {
		return bonus(-1.0, names.SurnameShare(c.best.form.words[0].key) > rareSurname), against
	} else if w.about()&subjectPolitics != 0 {
		return 1, against
	}
	return 0, against + 0.5*w.length() + bonus(1.0, w.about()&(subjectSport|subjectArts) != 0)
}

func (w *weighing) personEvidence(c *claim, p portrait) (inFavour, against float64) {
	tie := w.ties[c.Candidate]
	inFavour = [...]float64{tieNone: 0, tieDoubtful: 1.5, tieNamed: 4.5, tieStated: 7}[tie]
	accused := bonus(0.9, p.accused && p.callings&callingsOfMinisters == 0)
	switch {
	case tie == tieStated, tie == tieNamed && p.callings&^(callingOfficer|callingPresident) == 0:
		return inFavour, 0
	case len(w.employers(c.best)) == 0:
		return inFavour, accused // nothing is known that a role could contradict
	}
	known, trades := w.background(c, p)
	if p.callings&known&^(callingOfficer|callingPresident) != 0 {
		return inFavour + 1.5, 0
	}
	inTrade := false
	for _, misfit := range misfits {
		if p.callings&misfit.callings != 0 {
			inTrade = inTrade || trades&misfit.trade != 0
			against = max(against, misfit.person*(1-bonus(0.8, trades&misfit.trade != 0)))
		}
	}
	if tie == tieNamed {
		return inFavour, against
	}
	if p.callings&callingPresident != 0 && known&callingRuler == 0 && w.about()&(subjectPolitics|subjectBusiness) == subjectPolitics {
		against = max(against, 3)
	}
	// The story has room to say who they are, or does say so, and names no employer of theirs.
	room := w.length()
	if p.placed || p.callings&^(callingOfficer|callingPresident) != 0 {
		room = 1
	}
	against += 0.7*room + accused + bonus(0.3, p.age > 0)
	if inTrade {
		return inFavour, against - 0.2*room
	}
	return inFavour, against + w.distance(trades, p.callings == callingOfficer, room)
}

// background is the callings and trades that a person's jobs, employers and any office show.
func (w *weighing) background(c *claim, p portrait) (known callings, trades subjects) {
	known = w.career(c.ID.Key).callings
	if (p.callings&(callingsOfMinisters|callingPresident) != 0 || w.about()&subjectPolitics != 0) && w.office(c.ID.Key) != "" {
		known, trades = known|callingsOfMinisters, subjectPolitics
	}
	for _, key := range w.employers(c.best) {
		employer := w.firm(key)
		known, trades = known|employer.callings, trades|employer.trades
	}
	return known, trades
}

// distance is how far the story is from a person's trades. officer says that it gives them a post somewhere else.
func (w *weighing) distance(trades subjects, officer bool, room float64) float64 {
	switch about := w.about() &^ subjectAmerica; {
	case about&trades != 0 && about&subjectsAfield&^trades == 0:
		return (bonus(0.25, officer) - 0.2) * room
	case about&subjectBusiness != 0 || officer:
		return 0.4 * room
	case about&subjectsAfield != 0 && about&subjectPolitics == 0:
		return 1.3
	default:
		return bonus(0.5, about != 0) + bonus(0.2*w.length(), about == 0)
	}
}
