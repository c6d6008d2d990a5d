package words

import (
	"strings"
	"unicode"

	"interlock/domain"
)

// joiners are the marks that only join or part the words of a trait's name. Any other, as in C++ and C#, is a part of it.
const joiners = " -‐‑‒–—_/,.:;'’\"“”()·"

var ampersands = strings.NewReplacer("&", " and ", " + ", " and ")

// Spelling is the same for the keys of traits that differ only in spelling. Stored similarity models name their features by it.
func Spelling(key string) string {
	letters := []rune(ampersands.Replace(withoutAccents(key)))
	var spelling []rune
	for i, letter := range letters {
		before, after := ' ', ' '
		if i > 0 {
			before = letters[i-1]
		}
		if i+1 < len(letters) {
			after = letters[i+1]
		}
		switch {
		case !strings.ContainsRune(joiners, letter):
		case letter == '.' && before == ' ' && isWordy(after): // .NET
		case letter == '-' && before == ' ' && unicode.IsDigit(after): // -20
		case letter == '-' && before != ' ' && strings.Trim(string(letters[i:]), "-") == "": // A-
		case unicode.IsDigit(after) && len(spelling) > 0 && unicode.IsDigit(spelling[len(spelling)-1]): // 1.5 is not 15, nor 1-5
		default:
			continue
		}
		spelling = append(spelling, letter)
	}
	if len(spelling) == 0 {
		return key
	}
	return string(spelling)
}

func isWordy(letter rune) bool { return unicode.IsLetter(letter) || unicode.IsDigit(letter) }

// withoutAccents leaves other scripts alone, in which a mark may be a letter.
func withoutAccents(key string) string {
	if strings.ContainsFunc(key, func(r rune) bool { return unicode.IsLetter(r) && !unicode.In(r, unicode.Latin, unicode.Greek) }) {
		return key
	}
	return domain.Unaccented(key)
}
