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
