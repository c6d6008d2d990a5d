package ask

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/language/display"

	"interlock/domain"
	"interlock/domain/names"
	"interlock/internal/search"
)

// minCorrected is the length below which too many words and names are one letter apart.
const minCorrected = 6

// spellings holds the words that a mistyped one may stand for, and says of each whether it belongs to a place's name.
var spellings = sync.OnceValue(func() map[string]bool {
	known := map[string]bool{}
	add := func(isPlace bool, texts ...string) {
		for _, word := range wordsOf(tokenize(strings.Join(texts, " "))) {
			known[word] = isPlace
		}
	}
	add(false, tradeList)
	add(false, slices.Collect(maps.Keys(keywords))...)
	add(false, slices.Collect(maps.Keys(ranks))...)
	add(false, slices.Collect(maps.Keys(specialties))...)
	add(true, slices.Collect(maps.Keys(regions))...)
	add(true, slices.Collect(maps.Keys(areas))...)
	add(true, slices.Collect(maps.Values(areas))...)
	for _, country := range domain.Countries() {
		add(true, display.English.Regions().Name(country))
	}
	return known
})

var wrongPlural = regexp.MustCompile(`(?i)([^aeiou])ys$`)

// respelled gives the tokens with their typing errors mended, or nil if they have none.
// It touches only words that meant nothing as they stood, and none that is likely a name.
func (s sentence) respelled() (tokens []token) {
	mended := false
	for i, p := range s {
		tokens = append(tokens, p.tokens...)
		typed := &tokens[len(tokens)-1]
		if word := wrongPlural.ReplaceAllString(typed.text, "${1}ies"); word != typed.text && len(p.tokens) == 1 && p.is(unknown, value) && roleAt(tokenize(word)) != unknown {
			typed.text, typed.word, mended = word, strings.ToLower(word), true
		} else if word, found := s.meant(i); found {
			typed.text, typed.word, mended = word, word, true
		}
	}
	if !mended {
		return nil
	}
	return tokens
}

func (s sentence) meant(i int) (string, bool) {
	if !s[i].isStrange() || len(s[i].tokens) > 1 {
		return "", false
	}
	word, found := onlyNeighbour(s[i].lastWord())
	mayBeName := s.isProperName(i) || s.before(i, filler).is(relation, title) && !s.follows(i, "in") || s.at(i+1).is(relation)
	placeIsDue := s.follows(i, "in") || s.before(i, comma, and, or).field == places
	return word, found && (!mayBeName || s.at(i+1).is(head) || spellings()[word] && placeIsDue)
}

// onlyNeighbour finds the one known word within a typing error. First letters are seldom mistyped, and often tell words apart.
func onlyNeighbour(typed string) (string, bool) {
	if _, known := spellings()[typed]; known || len(typed) < minCorrected || names.IsTown(typed) || names.IsProperName(typed) || names.IsGivenName(typed) || names.SurnameShare(typed) > 0 {
		return "", false
	}
	var near []string
	for word := range spellings() {
		if len(word) >= minCorrected && word[0] == typed[0] && search.IsTypo(typed, word) {
			near = append(near, word)
		}
	}
	// A word and its plural are one neighbour.
	if slices.Sort(near); len(domain.Distinct(domain.Map(near, phraseKey))) != 1 {
		return "", false
	}
	return near[0], true
}

// isStrange reports whether the phrase is a word that neither the rules nor English know.
func (p *phrase) isStrange() bool {
	return p.isUnknownWord() && !slices.ContainsFunc(stemsOf(p.lastWord()), names.IsOrdinary)
}

// stemsOf gives a word and what it may come from, as the list of English lacks "banning" and "tracker".
func stemsOf(word string) []string {
	stems := []string{word}
	for _, ending := range []string{"ing", "ed", "er", "ers"} {
		if stem, is := strings.CutSuffix(word, ending); is && len(stem) > 2 {
			stems = append(stems, stem, stem+"e", strings.TrimSuffix(stem, stem[len(stem)-2:len(stem)-1]))
		}
	}
	return stems
}
