package mentions

import (
	"cmp"
	"slices"
	"sync"

	"interlock/domain"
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
	judged    Judgements
	tree      *name
	settled   []settlement
	matches   []match
	sightings []*sighting

	about      func() subjects
	vocabulary func() map[string]bool
}

// Match finds the candidates' names in the text. Their order does not
// matter, nor do those whose anchors the text's probes lack.
func (t *Text) Match(candidates []Candidate, judged Judgements) *Draft {
	d := &Draft{
		text: t, judged: judged, tree: t.nameTree(candidates),
		about: sync.OnceValue(t.subjects), vocabulary: sync.OnceValue(t.vocabulary),
	}
	d.matches, d.settled = withoutSettled(t.withoutDefined(t.matches(d.tree)), t.settlements(judged.Settled))
	d.sightings = t.sight(d.matches)
	return d
}

// Link decides whom each name means. If it wants facts that it was not given, there is no result: add them, and call it again.
func (d *Draft) Link(facts Facts) (Result, Wants) {
	w := d.weigh(facts)
	if !w.wants.None() {
		return Result{}, w.wants
	}
	claims, ties := w.claims()
	references := d.text.references(claims, ties, d.taken())
	for _, c := range claims {
		c.places = append(c.places, references[c]...)
		slices.SortFunc(c.places, func(a, b place) int { return cmp.Compare(a.from, b.from) })
		w.judge(c)
	}
	w.discountCited(claims)
	if !w.wants.None() {
		return Result{}, w.wants
	}
	claims = slices.DeleteFunc(claims, func(c *claim) bool { return !w.counts(c) })
	result := d.text.result(claims, ties)
	result.Unknown = d.unknownNames(claims)
	return result, Wants{}
}

// taken marks the words of every match and settled name.
func (d *Draft) taken() []bool {
	taken := make([]bool, len(d.text.words))
	for _, m := range d.matches {
		mark(taken, m.from, m.to)
	}
	for _, s := range d.settled {
		mark(taken, s.from, s.to)
	}
	return taken
}
