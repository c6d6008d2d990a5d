package mentions

import (
	"math"
)

// claim is all the places that a story would link to one entity.
type claim struct {
	*Candidate
	// best is the closest of the ways in which they name it, and sighting is that name.
	best     option
	sighting *sighting
	places   []place
	settled  bool
	// odds are the natural logarithm of the odds that the story means this entity.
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

// length is 1 for a story long enough to say who somebody is, and less for a line or two.
func (w *weighing) length() float64 {
	const line, enough = 15, 60
	return min(1, float64(max(0, len(w.text.words)-line))/(enough-line))
}
