// Package roles reads job titles: their words, and the seniorities and functions that they state.
//
// What it reads is stored with each job, as its role, so a change to any rule or list here needs a new store format
// whose migration reads the titles again.
package roles

import (
	"slices"

	"interlock/domain"
)

// Words gives the distinct words of a title, folded, in their usual spelling and without filler. None holds a space
// or begins with "@". A title passes a filter's if it has all of that one's words.
//
// A phrase with a usual abbreviation gives its own words and the abbreviation, whichever way it was written. So "CEO"
// finds "Chief Executive Officer", but not "Executive Vice President and Chief Operating Officer".
func Words(title string) []string {
	var buffer [usualLength]token
	tokens := appendTokens(buffer[:0], title)
	words := make([]string, 0, len(tokens)+2)
	for i, token := range tokens {
		if !isFiller(token.word) {
			words = append(words, token.word)
		}
		for _, phrase := range phrasesFrom[token.word] {
			if phrase.begins(tokens[i:]) && (i == 0 || tokens[i-1].word != "non") {
				words = append(words, phrase.gives...)
			}
		}
		if token.word == "chief" {
			words = appendOffices(words, tokens[i+1:])
		}
	}
	return distinct(words)
}

// appendOffices adds both offices of a "Chief Product and Technology Officer", given what follows "chief".
func appendOffices(words []string, tokens []token) []string {
	if len(tokens) < 3 || tokens[1].gap != joint || tokens[2] != (token{"officer", space}) {
		return words
	}
	for _, subject := range tokens[:2] {
		for _, phrase := range phrasesFrom["chief"] {
			if phrase.begins([]token{{word: "chief"}, {word: subject.word}, {word: "officer"}}) {
				words = append(words, phrase.gives...)
			}
		}
	}
	return words
}

func isFiller(word string) bool {
	return word == "the" || isPreposition(word)
}

func isPreposition(word string) bool {
	switch word {
	case "of", "to", "for", "at", "in", "on", "with":
		return true
	}
	return false
}

// distinct spares a title of usual length the cost of a map.
func distinct(words []string) []string {
	if len(words) > usualLength {
		return domain.Distinct(words)
	}
	kept := words[:0]
	for _, word := range words {
		if !slices.Contains(kept, word) {
			kept = append(kept, word)
		}
	}
	return kept
}
