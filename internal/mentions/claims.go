package mentions

import (
	"math"
	"slices"

	"interlock/domain"
)

// claim is all the places that a story would link to one entity.
type claim struct {
	*Candidate
	// best is the closest of the ways in which they name it, and sighting is that name.
	best     option
	sighting *sighting
	places   []place
	settled  bool
	// odds are the natural logarithm of the odds that the story means this entity. Each piece of evidence adds
	// its weight: about 0.5 is a hint, 1.5 counts, and 3 overturns a full name. The quality tests hold them in place.
	odds  float64
	cited bool
}

// links reports whether the claim is more likely right than wrong.
func (c *claim) links() bool { return c.confidence() > 0.5 }

// worthReview leaves out the short forms that little speaks for. A full name is always worth an editor's look.
func (c *claim) worthReview() bool { return c.best.form.fit > fitLoose || c.odds > -1 }

// confidence leaves 0 and 1 to editors.
func (c *claim) confidence() float64 {
	return min(max(math.Round(100/(1+math.Exp(-c.odds))), 1), 99) / 100
}

// deadlock is the first place of a name that several bear equally well.
type deadlock struct {
	place
	bearers []option
}

// claims gives each name to its best bearer. They go by id.
func (w *weighing) claims() (claims []*claim, ties []deadlock) {
	byID := map[domain.ID]*claim{}
	claimOf := func(candidate *Candidate) *claim {
		if byID[candidate.ID] == nil {
			byID[candidate.ID] = &claim{Candidate: candidate}
			claims = append(claims, byID[candidate.ID])
		}
		return byID[candidate.ID]
	}
	for _, s := range w.sightings {
		switch chosen := w.choose(s); {
		case len(chosen) == 1:
			c := claimOf(chosen[0].Candidate)
			if c.sighting == nil || chosen[0].compare(c.best) > 0 {
				c.best, c.sighting = chosen[0], s
			}
			c.places = append(c.places, domain.Map(s.matches, w.text.placeOf)...)
		case len(chosen) > 1 && chosen[0].form.fit > fitLoose && slices.ContainsFunc(chosen, func(o option) bool { return o.Linking != domain.LinkingNever }):
			ties = append(ties, deadlock{w.text.placeOf(s.matches[0]), chosen})
		}
	}
	for _, s := range w.settled {
		if s.entity != (domain.ID{}) {
			c := claimOf(&Candidate{ID: s.entity})
			c.places, c.settled = append(c.places, s.place), true
		}
	}
	slices.SortFunc(claims, func(a, b *claim) int { return a.ID.Compare(b.ID) })
	return claims, ties
}

// judge sets a claim's odds, within what editors allow.
func (w *weighing) judge(c *claim) {
	const certain, justShort = 10, -0.1
	switch {
	case c.settled || slices.Contains(w.judged.Pinned, c.ID):
		c.odds = certain
		return
	case c.ID.Kind == domain.KindCompany:
		c.odds = w.companyOdds(c)
		c.cited = w.isCited(c)
	default:
		c.odds = w.personOdds(c)
	}
	if c.Linking == domain.LinkingWithEvidence && !w.hasEvidence(c) {
		c.odds = min(c.odds, justShort)
	}
}

// hasEvidence reports whether the story names something of the entity's: an employer, one of its people, an office or another name.
func (w *weighing) hasEvidence(c *claim) bool {
	return w.ties[c.Candidate] >= tieNamed || w.rank(c.sighting, c.best)&rankDescribed != 0 ||
		slices.ContainsFunc(w.named[c.Candidate], func(s *sighting) bool {
			return !sharesWord(w.text.words[s.matches[0].from:s.matches[0].to], c.best.form.words)
		})
}

func sharesWord(a, b []word) bool {
	return slices.ContainsFunc(a, func(x word) bool { return slices.ContainsFunc(b, func(y word) bool { return x.key == y.key }) })
}

// discountCited judges people again without the employers that the story only credits, or does not mean.
func (w *weighing) discountCited(claims []*claim) {
	dismissed := map[string]bool{}
	for _, c := range claims {
		if c.ID.Kind == domain.KindCompany && (c.cited || !c.links()) {
			dismissed[c.ID.Key] = true
		}
	}
	for _, c := range claims {
		if len(dismissed) == 0 || c.ID.Kind != domain.KindPerson || w.ties[c.Candidate] != tieNamed {
			continue
		}
		if !slices.ContainsFunc(w.career(c.ID.Key).employers, func(key string) bool { return w.companies[key] != nil && !dismissed[key] }) {
			w.ties[c.Candidate] = tieDoubtful
			w.judge(c)
		}
	}
}

// counts reports whether a claim is a mention or a suggestion.
func (w *weighing) counts(c *claim) bool {
	if c.settled || slices.Contains(w.judged.Pinned, c.ID) {
		return true
	}
	return c.Linking != domain.LinkingNever && (c.links() || c.worthReview())
}
