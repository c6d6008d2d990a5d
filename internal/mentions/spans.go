package mentions

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"interlock/domain"
)

// place is where a story names one entity, or several that tie.
type place struct {
	// from and to count words; start and end count bytes.
	from, to   int
	start, end int
	bearers    []bearer
}

// placeOf widens a match by the "The" and the closing sign that its stored name has.
func (t *Text) placeOf(m match, bearers []bearer) place {
	p := place{from: m.from, to: m.to, start: int(t.words[m.from].start), end: int(t.words[m.to-1].end), bearers: bearers}
	_, text := t.field(m.from)
	article, end := t.before(m.from), p.end
	for _, s := range m.spellings {
		if s.form.article && article.key == "the" && article.capitalised() {
			p.start = int(article.start)
		}
		if strings.HasPrefix(text[end:], s.form.closing) {
			p.end = max(p.end, end+len(s.form.closing))
		}
	}
	return p
}

// result turns places into spans, counting code points in one pass over each field.
func (t *Text) result(places []place) Result {
	slices.SortFunc(places, func(a, b place) int { return cmp.Compare(a.from, b.from) })
	var result Result
	var counted domain.StoryField
	var bytes, points int
	spans := map[domain.ID][]domain.TextSpan{}
	for _, p := range places {
		field, text := t.field(p.from)
		if field != counted {
			counted, bytes, points = field, 0, 0
		}
		bytes, points = p.start, points+utf8.RuneCountInString(text[bytes:p.start])
		written := strings.Clone(text[p.start:p.end])
		span := domain.TextSpan{Field: field, Start: points, End: points + utf8.RuneCountInString(written), Text: written}
		switch {
		case len(p.bearers) == 1:
			spans[p.bearers[0].ID] = append(spans[p.bearers[0].ID], span)
		case len(p.bearers) > domain.MaxCandidates:
			result.Ambiguities = append(result.Ambiguities, domain.Ambiguity{Span: span, Crowded: true})
		default:
			candidates := domain.Map(p.bearers, func(b bearer) domain.ID { return b.ID })
			result.Ambiguities = append(result.Ambiguities, domain.Ambiguity{Span: span, Candidates: candidates})
		}
	}
	for id, found := range spans {
		result.Mentions = append(result.Mentions, Mention{Entity: id, Spans: found})
	}
	slices.SortFunc(result.Mentions, func(a, b Mention) int { return a.Entity.Compare(b.Entity) })
	return result
}
