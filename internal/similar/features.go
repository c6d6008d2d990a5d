package similar

import (
	"slices"
	"strings"
	"unicode"

	"interlock/domain"
	"interlock/domain/kinds"
)

const (
	// maxDescriptionBytes keeps a long description from drowning the traits: its opening says what the company does.
	maxDescriptionBytes = 1000
	maxWordBytes        = 40
)

// featuresOf names a company's features, in order, as "industry:banking" or "word:loan".
func featuresOf(company *kinds.Company, traits []domain.ID) []string {
	features := appendWords(nil, opening(company.Description))
	for _, trait := range traits {
		features = appendWords(append(features, traitFeature(trait)), trait.Key)
	}
	slices.Sort(features)
	return slices.Compact(features)
}

func traitFeature(trait domain.ID) string { return kindName(trait.Kind) + ":" + trait.Key }

func kindName(kind domain.Kind) string { return strings.ToLower(string(kind)) }

func kindOf(feature string) string {
	kind, _, _ := strings.Cut(feature, ":")
	return kind
}

func opening(description string) string {
	return description[:min(len(description), maxDescriptionBytes)]
}

func appendWords(features []string, text string) []string {
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	for word := range strings.FieldsFuncSeq(domain.Unaccented(text), separates) {
		if len(word) > 1 && len(word) <= maxWordBytes && !functionWords[word] {
			features = append(features, wordKind+":"+singular(word))
		}
	}
	return features
}

// singular undoes the regular English plurals. It need only treat a word alike everywhere.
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
