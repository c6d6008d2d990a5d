package ask

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/names"
)

// preambles may stand before a name that is the whole question.
var preambles = tableOf(map[bool]string{true: `who is, whos, who was, what is, whats, find, show, show me, tell me about, look up, lookup, search, search for,
	info on, information on, information about, about, profile of`})

// readWholeName reads a question that is nothing but a name, stored or not.
func (s *scanner) readWholeName(question string, tokens []token) (request, bool) {
	_, start := preambles.longest(tokens)
	if tokens = tokens[start:]; wordAt(tokens, 0) == "the" {
		tokens = tokens[1:]
	}
	for len(tokens) > 0 && !tokens[len(tokens)-1].isWord() {
		tokens = tokens[:len(tokens)-1]
	}
	if len(tokens) == 0 || len(tokens) > maxNameTokens {
		return request{}, false
	}
	text, entities := textOf(tokens), s.entitiesNamed(tokens)
	_, placed := longestPlace(tokens)
	_, keyed := keywords.longest(tokens)
	_, titled := s.readTitle(tokens)
	found := s.graph.subjectOf(text)
	isTag := found.about != nil && isEveryday(wordsOf(tokens)) && (len(tokens) > 1 || strings.HasSuffix(text, "s") || strings.HasSuffix(text, "ing"))
	switch {
	case max(placed, keyed, titled) == len(tokens) || found.firm || isTag && !tokens[len(tokens)-1].isCapitalised():
		return request{}, false
	case len(entities) > 0 && entities[0].ID().Kind == domain.KindCompany:
		return request{subject: SubjectCompanies, companies: companyKeys.oneOf(keysOf(entities)...)}, true
	case len(entities) > 0 && entities[0].ID().Kind == domain.KindMinister:
		return request{subject: SubjectPeople, ignored: []string{question[tokens[0].start:tokens[len(tokens)-1].end]}}, true
	case len(entities) > 0 || s.looksLikePerson(tokens):
		return request{subject: SubjectPeople, person: domain.PersonFilter{Name: text}}, true
	}
	isLikeness := wordAt(tokens, 1) == "of" && s.entitiesNamed(tokens[:1]) != nil // "the Uber of India"
	isOdd := !s.hasOtherReading(tokens) && !hasKeyword(tokens) && !isLikeness
	if isOdd {
		entities = s.graph.companiesCalled(text, false)
	}
	switch {
	case len(entities) > 0:
		return request{subject: SubjectCompanies, companies: companyKeys.oneOf(keysOf(entities)...)}, true
	case s.looksLikeCompany(tokens), isOdd && len(tokens) > 1 && isCapitalised(tokens) && !strings.HasSuffix(text, "s") && s.graph.subjectOf(tokens[0].text).about == nil:
		return request{subject: SubjectCompanies, companies: companyName.oneOf(text)}, true
	default:
		return request{}, false
	}
}

func hasKeyword(tokens []token) bool {
	for i, t := range tokens {
		if _, titled := ranks.longest(tokens[i:]); titled > 0 || roleAt(tokens[i:]) != unknown && t.isWord() && t.word != "of" {
			return true
		}
	}
	return false
}

// looksLikePerson asks for a given name, and then words that have no other part in a question but perhaps a place's: "Michael Jordan".
func (s *scanner) looksLikePerson(tokens []token) bool {
	_, placed := longestPlace(tokens)
	first, last := tokens[0], tokens[len(tokens)-1]
	if len(tokens) < 2 || len(tokens) > 5 || !names.IsGivenName(first.word) || placed > 1 || s.graph.subjectOf(first.text).firm || roleAt(tokens) != unknown {
		return false
	}
	for i, t := range tokens[1:] {
		_, titled := ranks.longest(tokens[i+1:])
		if len(t.word) > 1 && (roleAt(tokens[i+1:]) != unknown || titled > 0 || s.graph.subjectOf(t.text).firm && !t.isCapitalised()) || t.isWord() && !endsInLetter(t.word) {
			return false
		}
	}
	_, endsInPlace := longestPlace(tokens[len(tokens)-1:])
	if placed > 0 || names.IsTown(first.word) { // "Chad Holliday", but not "Austin Texas" or "Jordan fintechs"
		return endsInPlace == 0 && s.graph.subjectOf(last.text).about == nil && !names.IsTown(last.word) && (names.SurnameShare(last.word) > 0 || !names.IsOrdinary(last.word) && last.isCapitalised())
	}
	return !s.graph.subjectOf(last.text).firm && !names.IsOrdinary(last.word) || names.SurnameShare(last.word) > 0
}

// looksLikeCompany finds names that would be misread as questions: "Bank of Ireland", "Acme Insurance Ltd".
func (s *scanner) looksLikeCompany(tokens []token) bool {
	last := tokens[len(tokens)-1]
	if _, placed := longestPlace(tokens[min(2, len(tokens)):]); placed > 0 && placed == len(tokens)-2 && tokens[1].word == "of" {
		return roleAt(tokens) == unknown && !strings.HasSuffix(tokens[0].word, "s") && s.graph.subjectOf(tokens[0].text).firm
	}
	return len(tokens) > 1 && slices.Contains([]string{"inc", "ltd", "llc", "plc", "gmbh", "corp"}, last.word) && isCapitalised(tokens)
}
