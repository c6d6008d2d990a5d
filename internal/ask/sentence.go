package ask

import (
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// phrase is a run of tokens with one meaning. Its role changes as the rules learn more.
type phrase struct {
	keyword
	tokens []token

	// These are what it could mean.
	readings readings
	subject  subject
	entities []kinds.Entity
	amount   amount
	span     span
	job      job

	// filter is a condition's. One on a number or a time also has bounds.
	filter  domain.CompanyFilter
	bounds  bounds
	negated bool
	ignored bool
}

func newCondition(f field, filter domain.CompanyFilter) phrase {
	return phrase{keyword: keyword{role: condition, field: f}, filter: filter}
}

func (p *phrase) is(roles ...role) bool { return slices.Contains(roles, p.role) }

func (p *phrase) isCue(f field) bool { return p.is(cue) && p.field == f }

// holds reports whether the phrase is a condition that still counts, on one of these fields if any are given.
func (p *phrase) holds(fields ...field) bool {
	return p.is(condition) && !p.ignored && (len(fields) == 0 || slices.Contains(fields, p.field))
}

// says reports whether the phrase is one of these single words.
func (p *phrase) says(words ...string) bool {
	return len(p.tokens) == 1 && slices.Contains(words, p.tokens[0].word)
}

func (p *phrase) lastWord() string { return wordAt(p.tokens, len(p.tokens)-1) }

func (p *phrase) become(r role) { p.keyword = keyword{role: r} }

func (p *phrase) require(f field, filter domain.CompanyFilter) {
	p.keyword, p.filter = keyword{role: condition, field: f}, filter
}

// sentence is a question, phrase by phrase.
type sentence []*phrase

// at gives a stop outside the sentence.
func (s sentence) at(i int) *phrase {
	if i < 0 || i >= len(s) {
		return &phrase{keyword: keyword{role: stop}}
	}
	return s[i]
}

// skip returns the first place from i, going by step, whose role is none of these. They must not include stop.
func (s sentence) skip(i, step int, roles ...role) int {
	for s.at(i).is(absorbed) || s.at(i).is(roles...) {
		i += step
	}
	return i
}

// before and after give the nearest phrase on that side of i whose role is none of these.
func (s sentence) before(i int, roles ...role) *phrase { return s.at(s.skip(i-1, -1, roles...)) }
func (s sentence) after(i int, roles ...role) *phrase  { return s.at(s.skip(i+1, 1, roles...)) }

func (s sentence) has(roles ...role) bool {
	return slices.ContainsFunc(s, func(p *phrase) bool { return p.is(roles...) })
}

func (s sentence) says(words ...string) bool {
	return slices.ContainsFunc(s, func(p *phrase) bool { return p.says(words...) })
}

// index is the place of the first condition on one of the fields that still counts, or -1.
func (s sentence) index(fields ...field) int {
	return slices.IndexFunc(s, func(p *phrase) bool { return p.holds(fields...) })
}

// fuse makes one phrase of those from first to last. Places stay as they are until the sentence is compacted.
func (s sentence) fuse(first, last int, into phrase) *phrase {
	into.tokens = nil
	for _, p := range s[first : last+1] {
		into.tokens = append(into.tokens, p.tokens...)
		*p = phrase{keyword: keyword{role: absorbed}}
	}
	*s[first] = into
	return s[first]
}

func (s sentence) compact() sentence {
	return slices.DeleteFunc(s, func(p *phrase) bool { return p.is(absorbed) })
}

func (s sentence) ignore() {
	for _, p := range s {
		p.ignored = true
	}
}

// ignoreConditions sets aside those on some fields, or all.
func (s sentence) ignoreConditions(fields ...field) {
	for _, p := range s {
		p.ignored = p.ignored || p.holds(fields...)
	}
}

// unused goes by what is left over, so that a word which no rule took is reported whatever its role.
func (p *phrase) unused() bool {
	return p.ignored || !p.is(filler, head, comma, and, or, stop, with, cue, condition, absorbed)
}

// ignoredParts quotes each run of phrases that went into no condition.
func (s sentence) ignoredParts(question string) []string {
	var parts []string
	for i := 0; i < len(s); i++ {
		if !s[i].unused() {
			continue
		}
		start := s[i].tokens[0].start
		for next := i + 1; next < len(s) && (s[next].unused() || s[next].is(filler, cue)); next++ {
			if s[next].unused() {
				i = next
			}
		}
		parts = append(parts, question[start:s[i].tokens[len(s[i].tokens)-1].end])
	}
	return parts
}
