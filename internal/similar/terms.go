package similar

import (
	"slices"
	"strings"
	"unicode"

	"interlock/domain"
)

const (
	// maxDescriptionBytes keeps a long description from drowning the traits: its opening says what the company does.
	maxDescriptionBytes = 1000
	maxWordBytes        = 40
)

// termsOf names what a company has, in order, as "industry:banking" or "word:loan".
func termsOf(description string, traits []domain.ID) []string {
	terms := slices.Concat(domain.Map(traits, traitTerm), domain.Map(wordsOf(description, traits), wordTerm))
	slices.Sort(terms)
	return slices.Compact(terms)
}

func traitTerm(trait domain.ID) string { return kindName(trait.Kind) + ":" + trait.Key }

func wordTerm(word string) string { return wordKind + ":" + singular(word) }

func kindName(kind domain.Kind) string { return strings.ToLower(string(kind)) }

func kindOf(term string) string {
	kind, _, _ := strings.Cut(term, ":")
	return kind
}

// opening is a copy, which lets a long description go.
func opening(description string) string {
	return strings.Clone(strings.ToValidUTF8(description[:min(len(description), maxDescriptionBytes)], ""))
}

func isWordy(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// wordsOf lists the words of a description and of traits' names, without case or accents.
func wordsOf(description string, traits []domain.ID) (words []string) {
	for _, text := range append(domain.Map(traits, func(trait domain.ID) string { return trait.Key }), opening(description)) {
		for word := range strings.FieldsFuncSeq(domain.Unaccented(text), func(r rune) bool { return !isWordy(r) }) {
			if len(word) > 1 && len(word) <= maxWordBytes && !functionWords[word] {
				words = append(words, word)
			}
		}
	}
	return words
}

// singular undoes the regular English plurals. It need only treat a word alike everywhere, and as stored models did.
func singular(word string) string {
	switch {
	case len(word) > 4 && strings.HasSuffix(word, "ies"):
		return strings.TrimSuffix(word, "ies") + "y"
	case len(word) > 3 && !strings.HasSuffix(word, "ss"):
		return strings.TrimSuffix(word, "s")
	}
	return word
}

// functionWords say nothing of a business, yet in short descriptions are rare enough to seem telling.
var functionWords = domain.SetOf(strings.Fields(`a about all also an and any are as at be been but by can for from has have
	in into is it its more no not of on or other our so than that the their them they this through to was we were
	what where which who will with you your`))
