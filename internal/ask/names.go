package ask

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/domain/names"
)

const maxNameTokens = 8

// possibleNames lists every run of tokens that could be a name.
func possibleNames(tokens []token) (texts []string) {
	for i := range tokens {
		for end := i + 1; end <= min(len(tokens), i+maxNameTokens); end++ {
			if couldBeName(tokens[i:end]) {
				texts = append(texts, textOf(tokens[i:end]), withoutPossessive(tokens[i:end]))
			}
		}
	}
	return domain.Distinct(texts)
}

// couldBeName keeps a name from swallowing the words around it, which the comparison of names would overlook: "of the Acme company".
func couldBeName(run []token) bool {
	first, last := run[0], run[len(run)-1]
	overlooked := []string{"of", "the", "and", "a", "in", "as", "at", "is", "to", "companies", "company", "us"}
	return first.isWord() && last.isWord() && !slices.Contains(overlooked[:8], first.word) &&
		(!slices.Contains(overlooked, last.word) || last.word == "company" && last.isCapitalised() && len(run) > 1) &&
		!slices.ContainsFunc(run, func(t token) bool { return t.word == `"` || t.word == "(" })
}

func withoutPossessive(run []token) string {
	return strings.TrimSuffix(strings.TrimSuffix(textOf(run), "'s"), "’s")
}

// entitiesNamed gives the companies of a name, or else the people and ministers. One word is no person's name.
func (s *scanner) entitiesNamed(run []token) []kinds.Entity {
	if !couldBeName(run) {
		return nil
	}
	for _, text := range []string{textOf(run), withoutPossessive(run)} {
		if found := preferred(s.named.of(domain.KindCompany, text), text); len(found) > 0 {
			return found
		}
		if found := slices.Concat(s.named.of(domain.KindPerson, text), s.named.of(domain.KindMinister, text)); len(found) > 0 && len(run) > 1 && !strings.Contains(text, ",") {
			return found
		}
	}
	return nil
}

// expectsName reports whether the phrases so far lead up to one, as "backed by" and "CEO of" do.
func (s *scanner) expectsName() bool {
	before := s.last(filler)
	if s.last().is(comma, and, or) {
		return s.last(comma, and, or).is(name)
	}
	return before.is(relation, former) || before.isCue(mentioned) || !s.last().says("in") && (before.is(title) || before.namesPeople())
}

// precedesNameCue finds "Stripe competitors", "Sequoia-backed" and "Boeing's board".
func precedesNameCue(rest []token) bool {
	if wordAt(rest, 0) == "-" {
		rest = rest[1:]
	}
	next, _ := keywords.longest(rest)
	_, titled := ranks.longest(rest)
	return next.role == relation || next.field == mentioned || next.field == headcount || titled > 0
}

// readName reads a name if it is likelier than the rival reading. Among thousands of companies nearly every word is one's name.
func (s *scanner) readName(tokens []token, rival *phrase, rivalLength int) (phrase, int) {
	expected := s.expectsName()
	backer := s.last(filler, name, comma, and, or).field == backedBy
	for length := min(len(tokens), maxNameTokens); length >= max(1, rivalLength); length-- {
		run, rest := tokens[:length], tokens[length:]
		entities, cued := s.entitiesNamed(run), expected && roleAt(rest) != head || precedesNameCue(rest)
		if len(entities) == 0 || length == rivalLength && !s.outweighs(run, rival, cued) || length > max(1, rivalLength) && !s.standsTogether(run, cued) {
			continue
		}
		if backer || isBacked(rest) {
			entities = append(s.graph.companiesCalled(withoutPossessive(run), true), entities...)
		}
		return phrase{keyword: keyword{role: name}, entities: entities}, length
	}
	if rival.is(unknown) || rival.is(value) && !s.graph.subjectOf(textOf(tokens[:rivalLength])).firm {
		return s.readShortName(tokens, expected, backer)
	}
	if rival.holds(domains) && expected {
		return s.ownersOf(rival.filter)
	}
	return phrase{}, 0
}

func isBacked(rest []token) bool {
	if wordAt(rest, 0) == "-" {
		rest = rest[1:]
	}
	next, _ := keywords.longest(rest)
	return next.field == backedBy
}

// outweighs decides between a name and another reading of the same words.
func (s *scanner) outweighs(run []token, rival *phrase, cued bool) bool {
	text := textOf(run)
	stored := s.graph.values[phraseKey(text)]
	switch {
	case s.last(filler).is(relation) && !rival.is(filler, head, relation) && !rival.holds(places) && !s.last().says("in"):
		return cued && (!s.graph.subjectOf(text).firm || run[0].isCapitalised())
	case rival.holds(domains):
		return cued
	case !rival.is(value) || s.graph.subjectOf(text).firm:
		return false
	case stored[technologies] != nil || stored[skills] != nil || stored[topics] != nil:
		return cued && stored[topics] == nil && !s.last(filler).is(cue) && (stored[skills] == nil || s.expectsName())
	default:
		return !isEveryday(wordsOf(run)) && (cued || run[0].isCapitalised() && text != strings.ToUpper(text)) || cued && (run[0].isCapitalised() || s.expectsName())
	}
}

// standsTogether reports whether several words are one name here: "Bank of America", but not "AI insurance startups".
func (s *scanner) standsTogether(run []token, cued bool) bool {
	if slices.ContainsFunc(run[1:], func(t token) bool { return t.word == "or" || t.word == "in" && !cued }) {
		return false
	}
	return !s.hasOtherReading(run) || cued && (s.expectsName() || run[0].isCapitalised() && run[len(run)-1].isCapitalised())
}

// readShortName reads "Sequoia" as Sequoia Capital, where the words around it call for a name.
func (s *scanner) readShortName(tokens []token, expected, backer bool) (phrase, int) {
	length := 1
	for length < min(len(tokens), maxNameTokens) && tokens[length].isWord() && roleAt(tokens[length:]) == unknown && !precedesNameCue(tokens[length:]) {
		length++
	}
	run, rest := tokens[:length], tokens[length:]
	lowly := isEveryday(wordsOf(run)) && !run[0].isCapitalised() && !s.last(filler).is(relation) && roleAt(rest) != relation && !isBacked(rest)
	if !couldBeName(run) || lowly || s.last(filler).isCue(mentioned) && len(run) > 1 || !(expected && roleAt(rest) != head || precedesNameCue(rest)) {
		return phrase{}, 0
	}
	entities := s.graph.companiesCalled(withoutPossessive(run), backer || isBacked(rest))
	if len(entities) == 0 {
		return phrase{}, 0
	}
	return phrase{keyword: keyword{role: name}, entities: entities}, length
}

// ownersOf reads the domain of "companies like stripe.com".
func (s *scanner) ownersOf(filter domain.CompanyFilter) (phrase, int) {
	keys := s.graph.first(filter, nil, maxResemblers)
	owners := domain.Map(keys, func(key string) kinds.Entity { return &kinds.Company{Naming: kinds.Naming{Key: key}} })
	return phrase{keyword: keyword{role: name}, entities: owners}, min(1, len(owners))
}

func (p *phrase) names(kind domain.Kind) bool { return p.is(name) && p.entities[0].ID().Kind == kind }

// preambles may stand before a name that is the whole question.
var preambles = tableOf(map[bool]string{true: `who is, whos, who was, what is, whats, find, show, show me, tell me about, look up, lookup, search, search for,
	info on, information on, information about, about, profile of`})

// readWholeName reads a question that is nothing but a name, stored or not.
func (s *scanner) readWholeName(tokens []token) (request, bool) {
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
		return request{subject: SubjectPeople, ignored: []string{text}}, true
	case len(entities) > 0 || s.looksLikePerson(tokens):
		return request{subject: SubjectPeople, person: domain.PersonFilter{Name: text}}, true
	case s.looksLikeCompany(tokens):
		return request{subject: SubjectCompanies, companies: companyName.oneOf(text)}, true
	default:
		return request{}, false
	}
}

// looksLikePerson asks for a given name, and then words that have no other part in a question but perhaps a place's: "Michael Jordan".
func (s *scanner) looksLikePerson(tokens []token) bool {
	_, placed := longestPlace(tokens)
	first, last := tokens[0], tokens[len(tokens)-1]
	if len(tokens) < 2 || len(tokens) > 5 || !names.IsGivenName(first.word) || placed > 0 || s.graph.subjectOf(first.text).firm || roleAt(tokens) != unknown {
		return false
	}
	for i, t := range tokens[1:] {
		_, titled := ranks.longest(tokens[i+1:])
		if len(t.word) > 1 && (roleAt(tokens[i+1:]) != unknown || titled > 0 || s.graph.subjectOf(t.text).firm && !t.isCapitalised()) || t.isWord() && !endsInLetter(t.word) {
			return false
		}
	}
	return !s.graph.subjectOf(last.text).firm && !names.IsOrdinary(last.word) || names.SurnameShare(last.word) > 0 && !names.IsTown(first.word)
}

// looksLikeCompany finds names that would be misread as questions: "Bank of Ireland", "Acme Insurance Ltd".
func (s *scanner) looksLikeCompany(tokens []token) bool {
	last := tokens[len(tokens)-1]
	if _, placed := longestPlace(tokens[min(2, len(tokens)):]); placed > 0 && placed == len(tokens)-2 && tokens[1].word == "of" {
		return roleAt(tokens) == unknown && !strings.HasSuffix(tokens[0].word, "s") && s.graph.subjectOf(tokens[0].text).firm
	}
	return len(tokens) > 1 && slices.Contains([]string{"inc", "ltd", "llc", "plc", "gmbh", "corp"}, last.word) &&
		!slices.ContainsFunc(tokens, func(t token) bool { return t.isWord() && !t.isCapitalised() })
}
