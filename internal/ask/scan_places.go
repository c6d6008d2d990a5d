package ask

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/names"
	"interlock/domain/words"
)

func readPlace(tokens []token) (phrase, int) {
	place, length := longestPlace(tokens)
	if isZero(place) {
		return phrase{keyword: keyword{role: unsayable, field: places}}, length
	}
	return newCondition(places, place), length
}

// expectsPlace reports whether the phrases so far lead up to one.
func (s *scanner) expectsPlace() bool {
	before := s.last(comma, and, or)
	if before.says(":", "=", "the") {
		before = s.scanned.at(len(s.scanned) - 2)
	}
	return before.field == places || before.says("in", "from", "country", "countries", "city", "outside", "based") || before.lastWord() == "of" && before.is(filler)
}

// readStateCode reads the "MA" of "Cambridge, MA".
func (s *scanner) readStateCode(tokens []token) (phrase, int) {
	if s.last(comma).filter.Cities == nil || !stateCodes[tokens[0].word] || roleAt(tokens[1:]) == head {
		return phrase{}, 0
	}
	return phrase{keyword: keyword{role: unsayable, field: places}}, 1
}

// readCountryCode reads a code in capitals, where a country is expected. CA could as well be California.
func (s *scanner) readCountryCode(tokens []token) (phrase, int) {
	text := tokens[0].text
	if len(text) != 2 || text != strings.ToUpper(text) || !endsInLetter(text) || !s.expectsPlace() {
		return phrase{}, 0
	}
	code, err := domain.ParseCountry(text)
	switch {
	case text == "CA":
		return phrase{keyword: keyword{role: unsayable, field: places}}, 1
	case err != nil:
		return phrase{}, 0
	default:
		return newCondition(places, places.oneOf(code)), 1
	}
}

// readCity reads a city that a company has, or after "in" any sizeable town. Words such as Mobile and Reading need "in" and a capital.
func (s *scanner) readCity(tokens []token, rival *phrase, rivalLength int) (phrase, int) {
	for length := min(len(tokens), maxCityTokens); length >= max(1, rivalLength); length-- {
		run := tokens[:length]
		if !run[0].isWord() || !run[length-1].isWord() || roleAt(run[length-1:]) != unknown && run[length-1].word != "city" || slices.Contains(wordsOf(run), ",") {
			continue
		}
		text, expected := textOf(run), s.expectsPlace()
		isTown, everyday := names.IsTown(words.Key(text)) || names.IsTown(words.City(text)), length == 1 && isEveryday(wordsOf(run))
		switch {
		case length == rivalLength && (!rival.is(value) || s.graph.subjectOf(text).firm || everyday && !run[0].isCapitalised()):
		case !expected && !isTown, roleAt(run) != unknown && !isTown:
		case expected && isTown && !everyday, (expected || !everyday || rivalLength == 0) && s.graph.has(inCity(text)):
			return newCondition(places, inCity(text)), length
		}
	}
	return phrase{}, 0
}

// dropPartsOfCities keeps the "san" of "in san jsoe" from being read as a city. In "London regtech firms" the strange word has another job.
func (s sentence) dropPartsOfCities() {
	for i, p := range s {
		if p.holds(places) && p.filter.Cities != nil && len(p.tokens) == 1 && s.at(i+1).isStrange() && !s.at(i+2).is(head, value, title) && !s.at(i-1).is(stop) {
			s.fuse(i, i+1, phrase{keyword: keyword{role: unsayable, field: places}})
		}
	}
}
