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
				texts = append(texts, parentNames(tokens[i:end])...)
			}
		}
	}
	return domain.Distinct(texts)
}

var smallWords = domain.SetOf(strings.Fields("of the and a in as at is to"))

// couldBeName keeps a name from swallowing the words around it, which the comparison of names would overlook: "of the Acme company".
func couldBeName(run []token) bool {
	first, last := run[0], run[len(run)-1]
	glued := len(run) > 1 && run[1].start == first.end && run[1].word == "&" // AT&T
	return first.isWord() && last.isWord() && len(textOf(run)) > 1 && (!smallWords[first.word] || glued) && !smallWords[last.word] &&
		(roleAt(run[len(run)-1:]) != head || last.isCapitalised() && len(run) > 1) &&
		!slices.ContainsFunc(run, func(t token) bool { return t.word == `"` || t.word == "(" })
}

// parentNames are those under which a register may list a company. One word is too often another's.
func parentNames(run []token) []string {
	if len(run) == 1 {
		return nil
	}
	return []string{withoutPossessive(run) + " Group", withoutPossessive(run) + " Holdings"}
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
		found := preferred(s.named.of(domain.KindCompany, text), text)
		for _, parent := range parentNames(run) {
			found = slices.Concat(found, s.named.of(domain.KindCompany, parent))
		}
		if len(found) > 0 {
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
	rest = withoutLink(rest)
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
		if len(entities) == 0 || length == rivalLength && !s.outweighs(run, rival, cued) || length > max(1, rivalLength) && !s.standsTogether(run, rest, cued) {
			continue
		}
		if found, longer := s.readLongerName(tokens, length, backer); longer > 0 {
			return found, longer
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
	next, _ := keywords.longest(withoutLink(rest))
	return next.field == backedBy
}

func withoutLink(rest []token) []token {
	if link := wordAt(rest, 0); link == "-" || (link == "has" || link == "have") && roleAt(rest[1:]) == relation {
		return rest[1:]
	}
	return rest
}

// readLongerName reads a name whose capitals go on past the stored one that it begins with: Apple Bank is not Apple.
func (s *scanner) readLongerName(tokens []token, stored int, backer bool) (phrase, int) {
	if last := s.last(); len(last.tokens) == 0 || last.tokens[len(last.tokens)-1].isCapitalised() || !tokens[0].isCapitalised() || withoutPossessive(tokens[:stored]) != textOf(tokens[:stored]) {
		return phrase{}, 0
	}
	length := stored
	for length < min(len(tokens), maxNameTokens) && tokens[length].isCapitalised() && !precedesNameCue(tokens[length:]) && slices.Contains([]role{unknown, unsayable, cue}, roleAt(tokens[length:])) {
		length++
	}
	if length == stored {
		return phrase{}, 0
	}
	if entities := s.graph.companiesCalled(withoutPossessive(tokens[:length]), backer); len(entities) > 0 {
		return phrase{keyword: keyword{role: name}, entities: entities}, length
	}
	return phrase{}, length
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
		return len(run) > 1 && isCapitalised(run) || !isEveryday(wordsOf(run)) && (cued || run[0].isCapitalised() && text != strings.ToUpper(text)) || cued && (run[0].isCapitalised() || s.expectsName())
	}
}

// standsTogether reports whether several words are one name here: "Bank of America", but not "AI insurance startups".
func (s *scanner) standsTogether(run, rest []token, cued bool) bool {
	if slices.ContainsFunc(run[1:], func(t token) bool { return t.word == "or" || t.word == "in" && !cued }) {
		return false
	}
	return !s.hasOtherReading(run) || isCapitalised(run) && s.last().says("at", "about", "on", "of", "and", "or") && roleAt(rest) != head || cued && (s.expectsName() || run[0].isCapitalised() && run[len(run)-1].isCapitalised())
}

func isCapitalised(run []token) bool {
	return !slices.ContainsFunc(run, func(t token) bool { return t.isWord() && !t.isCapitalised() && !smallWords[t.word] })
}

// readShortName reads "Sequoia" as Sequoia Capital, where the words around it call for a name.
func (s *scanner) readShortName(tokens []token, expected, backer bool) (phrase, int) {
	length := 1
	for length < min(len(tokens), maxNameTokens) && tokens[length].isWord() && roleAt(tokens[length:]) == unknown && !precedesNameCue(tokens[length:]) {
		length++
	}
	run, rest := tokens[:length], tokens[length:]
	// A ford is a word, but a dictionary has it as a name too.
	lowly := isEveryday(wordsOf(run)) && !run[0].isCapitalised() && !names.IsProperName(withoutPossessive(run)) && !s.last(filler).is(relation) && roleAt(rest) != relation && !isBacked(rest)
	cued := expected && roleAt(rest) != head || precedesNameCue(rest)
	if !cued || !couldBeName(run) || lowly || s.last(filler).isCue(mentioned) && len(run) > 1 {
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
