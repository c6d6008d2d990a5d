package mentions

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"interlock/domain"
)

// place is where a story writes a name.
type place struct {
	// from and to count words; start and end count bytes of the text as it is shown.
	from, to   int
	start, end int
	// reference marks a short form of a name that the story also has in full.
	reference bool
}

// placeOf widens a match by the "The" and the closing sign that its stored name has.
func (t *Text) placeOf(m match) place {
	p := place{from: m.from, to: m.to, start: int(t.words[m.from].start), end: int(t.words[m.to-1].end)}
	article, end := t.before(m.from), p.end
	for _, s := range m.spellings {
		if s.form.article && article.key == "the" && article.capitalised() {
			p.start = int(article.start)
		}
		if strings.HasPrefix(t.plain(m.from)[end:], s.form.closing) {
			p.end = max(p.end, end+len(s.form.closing))
		}
	}
	return p
}

// spans points places into the original, counting code points in one pass over each field.
func (t *Text) spans(places []place) map[place]domain.TextSpan {
	slices.SortFunc(places, func(a, b place) int { return cmp.Compare(a.from, b.from) })
	spans := make(map[place]domain.TextSpan, len(places))
	var counted domain.StoryField
	var bytes, points int
	for _, p := range places {
		field, source, shown := domain.FieldBody, t.story.Body, t.shown[1]
		if p.from < t.body {
			field, source, shown = domain.FieldTitle, t.story.Title, t.shown[0]
		}
		start, end := shown.Source(p.start, p.end)
		if field != counted || start < bytes {
			counted, bytes, points = field, 0, 0
		}
		bytes, points = start, points+utf8.RuneCountInString(source[bytes:start])
		written := strings.Clone(source[start:end])
		spans[p] = domain.TextSpan{Field: field, Start: points, End: points + utf8.RuneCountInString(written), Text: written}
	}
	return spans
}

func (t *Text) result(claims []*claim, ties []deadlock) (result Result) {
	places := domain.Map(ties, func(d deadlock) place { return d.place })
	for _, c := range claims {
		places = append(places, c.places...)
	}
	spans := t.spans(places)
	for _, c := range claims {
		own := domain.Map(c.places, func(p place) domain.TextSpan { return spans[p] })
		if c.links() {
			result.Mentions = append(result.Mentions, Mention{c.ID, own, c.confidence(), c.cited, c.settled})
		} else {
			result.Suggestions = append(result.Suggestions, domain.Suggestion{Entity: c.ID, Confidence: c.confidence(), Spans: own})
		}
	}
	slices.SortStableFunc(result.Suggestions, func(a, b domain.Suggestion) int { return cmp.Compare(b.Confidence, a.Confidence) })
	for _, d := range ties {
		ambiguity := domain.Ambiguity{Span: spans[d.place], Crowded: len(d.bearers) > domain.MaxCandidates}
		if !ambiguity.Crowded {
			ambiguity.Candidates = domain.Map(d.bearers, func(o option) domain.ID { return o.ID })
		}
		result.Ambiguities = append(result.Ambiguities, ambiguity)
	}
	return result
}
