package ask

import (
	"slices"
	"strings"
	"unicode"
)

// findTurns finds the words that may change the sense of a condition in a way that the rules do not know.
func (s sentence) findTurns() {
	turns := map[*phrase]keyword{}
	for i, p := range s {
		switch {
		case s.butExcepts(i):
			turns[p] = keyword{role: negator}
		case s.isOtherNoun(i):
			turns[p] = keyword{role: turn, trailing: true}
		case s.mayDeny(i):
			turns[p] = keyword{role: turn}
		}
	}
	for p, is := range turns {
		p.keyword = is
	}
}

// ignoreTurned sets aside the conditions that a turn reaches. In doubt it reaches further:
// a condition that is wrongly ignored is reported, while one that is wrongly kept may be the opposite of the question.
func (s sentence) ignoreTurned() {
	for i, p := range s {
		first, last := i, i
		if p.is(turn) && !p.trailing {
			last = s.turnEnd(i)
		}
		if p.is(turn) && (last == i && s.turnsBack(i) || s.at(i+1).is(comma)) || p.is(turn, negator, unknown) && s.describesCondition(i) {
			first = s.turnStart(i)
		} else if !p.is(turn) {
			continue
		}
		s[first : last+1].ignore()
	}
}

// turnsBack reports whether a turn that governs nothing after it is said of what precedes it. In "banks that are hiring" it is not.
func (s sentence) turnsBack(i int) bool {
	before := s.before(i, filler, cue, comma, negator)
	return s[i].trailing || before.is(stop) || before.is(condition) && before.field != subjects && before.field != places && !before.field.isRange() ||
		s[:i].has(stop) || s[i].says("not")
}

// isOtherNoun reports whether the word at i is unknown and is what the condition before it describes: "AWS skeptics" do not use AWS.
func (s sentence) isOtherNoun(i int) bool {
	before, word := s.at(i-1), s[i].lastWord()
	if before.says("-") {
		before = s.at(i - 2)
	}
	isVerb := strings.HasSuffix(word, "ing") || strings.HasSuffix(word, "ed") || strings.HasSuffix(word, "ly")
	afterObject := s.before(i, condition).says("in", "from", "at", "of") && before.field == places || s.before(i, condition).is(cue)
	return s[i].isUnknownWord() && before.is(condition) && !before.field.isRange() && before.field != jobs && !before.isPluralSubject() && !afterObject &&
		(!isVerb || s.at(i-1).says("-")) && (before.field != places || !s.after(i, unknown, unsayable).is(head, condition))
}

// mayDeny reports whether the word at i is unknown and governs the next condition, as in "abroad from France".
// No list holds every negation, so such a word counts as one. Names and adjectives govern nothing.
func (s sentence) mayDeny(i int) bool {
	next := s.skip(i+1, 1, filler, cue, with)
	if s[i].is(unknown) && s[i].says("0") { // "with 0 layoffs"
		return s.at(i + 1).is(condition)
	}
	if s[i].is(unsayable) && s[i].field != places { // "foreign to France"
		return s.at(i+1).says("of", "from", "to") && s.at(next).is(condition) && !s[next].field.isRange()
	}
	if !s[i].isUnknownWord() || !s.at(next).is(condition) || s.isProperName(i) {
		return false
	}
	gap := s[i+1 : next]
	hasObject := s.at(i+1).says("of", "from", "to", "for") || len(gap) == 1 && gap[0].says("-")
	switch {
	case s.at(i-1).says("a", "an", "the", "in", "with"): // "in the booming fintech sector", "with the exception of France"
		return hasObject
	case gap.has(with):
		return gap[0].is(with) && !s[next].field.isRange() && s[:i].namesSubject()
	default: // "profitable banks", "banks shunning AWS"
		return hasObject || s[:i].namesSubject()
	}
}

// namesSubject reports whether these phrases have said what is sought, so that an adjective is no longer due.
func (s sentence) namesSubject() bool {
	return slices.ContainsFunc(s, func(p *phrase) bool {
		return p.is(head, cue, negator, turn) || p.is(condition) && (p.field == subjects || p.field == products || p.field == jobs) || p.says("who", "that", "anyone")
	})
}

func (p *phrase) isUnknownWord() bool {
	return p.is(unknown) && p.amount.scale == 0 && p.span.since.IsZero() && endsInLetter(p.tokens[0].word)
}

// isProperName goes by a capital, unless the word is all in capitals or every word so far has had one.
func (s sentence) isProperName(i int) bool {
	text := s[i].tokens[0].text
	inLowerCase := func(p *phrase) bool { return strings.IndexFunc(p.tokens[0].text, unicode.IsLower) == 0 }
	return !inLowerCase(s[i]) && text != strings.ToUpper(text) && slices.ContainsFunc(s[:i], inLowerCase)
}

// butExcepts reports whether the phrase at i is the "but" of "all banks but French ones".
func (s sentence) butExcepts(i int) bool {
	if !s[i].says("but") || s[:i].has(negator, turn) {
		return false
	}
	next := s.at(s.skip(i+1, 1, filler))
	ofAll := slices.ContainsFunc(s[:i], func(p *phrase) bool { return p.says("all", "any", "every", "anything", "everything") })
	ofRegion := s.at(i-1).field == places && next.field == places // "in Europe but France"
	return s.at(i+1).says("those") || ofRegion || ofAll && (next.is(head) || next.is(condition) && !next.field.isRange())
}

// describesCondition reports whether the phrase at i is said of the condition before it: "where AWS is banned".
func (s sentence) describesCondition(i int) bool {
	subject := s.skip(i-1, -1, filler, cue)
	if !s.at(subject).is(condition) || s.at(i-1).says("in", "at", "from") {
		return false
	}
	return s.at(s.skip(subject, -1, condition, and, or)).says("where")
}

// turnStart is the first place that the turn at i reaches when it follows what it denies:
// "France and Spain excluded", "used AWS but stopped".
func (s sentence) turnStart(i int) int {
	start := i
	for j := i - 1; j >= 0; j-- {
		switch p, later := s[j], s[start]; {
		case !p.is(condition):
		case start == i, j == start-1, p.field == later.field, p.field.isAboutStories() && later.field.isAboutStories():
			start = j
		default:
			return start
		}
	}
	return start
}

// turnEnd is the last place that the turn at i reaches.
func (s sentence) turnEnd(i int) int {
	end := i
	var denied *phrase
	// wholeClause is set by "except software companies in France", which denies all that describes them.
	wholeClause := false
	for j := i + 1; !s.at(j).is(stop); j++ {
		p := s[j]
		switch {
		case p.is(head), p.says("those"):
			wholeClause = wholeClause || !s[i].says("non")
		case p.is(comma):
			wholeClause = false
		case !p.is(condition, unknown, unsayable):
		case end > i && !wholeClause && !s.continuesTurn(i, end, j, denied):
			return end
		case p.is(condition):
			end, denied = j, p
			// In "no banks in France" the industry stands for the companies.
			wholeClause = wholeClause || p.field == subjects && !s[i].says("non") && !s[:i].namesSubject()
		default:
			end = j
		}
	}
	return end
}

// continuesTurn reports whether the turn at i, which reaches end, also reaches the next phrase of substance.
func (s sentence) continuesTurn(i, end, next int, denied *phrase) bool {
	gap, p := s[end+1:next], s[next]
	switch {
	case gap.has(or):
		return true
	case denied != nil && (p.field == denied.field || p.field.isAboutStories() && denied.field.isAboutStories()):
		return true
	case s[i].says("non"):
		return false
	case len(gap) == 0:
		return denied == nil || !p.field.isRange() || denied.field.isRange() && p.field == denied.field
	case !gap.has(filler, cue, with):
		return !p.field.isRange() // a bare list: "except banks and Salesforce"
	default:
		return denied == nil && !gap.has(comma, and, with) // an unknown verb: "not domiciled in France"
	}
}
