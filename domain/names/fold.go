// Package names folds the names of people and companies and takes them apart, for the linker and for search.
package names

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"interlock/domain"
)

// Fold gives the form in which names are compared: without letter case, accents, optional vowel points, invisible
// characters and variant forms of a letter. A mark that makes another letter stays. The text index's terms are made from it.
func Fold(text string) string {
	if domain.IsASCII(text) {
		return strings.ToLower(text)
	}
	folded := make([]byte, 0, len(text))
	var base rune
	for _, r := range cases.Fold().String(norm.NFKD.String(strings.Map(attachVoicing, text))) {
		switch {
		case r < utf8.RuneSelf:
			folded, base = append(folded, byte(r)), r
		case domain.IsInvisible(r), unicode.IsMark(r) && !makesLetter(base, r):
		default:
			if plain, ok := plainLetters[r]; ok {
				folded = append(folded, plain...)
			} else {
				folded = utf8.AppendRune(folded, r)
			}
			base = r
		}
	}
	return norm.NFC.String(string(folded))
}

// plainLetters are the variants that Unicode does not decompose.
var plainLetters = map[rune]string{
	'ø': "o", 'æ': "ae", 'œ': "oe", 'ł': "l", 'đ': "d", 'ð': "d", 'þ': "th", 'ı': "i", 'ħ': "h",
	'ک': "ك", 'ڪ': "ك", 'ی': "ي", 'ى': "ي", 'ے': "ي", 'ٱ': "ا", 'ة': "ه", 'ۃ': "ه", 'ہ': "ه", 'ە': "ه", 'ـ': "",
	'٠': "0", '١': "1", '٢': "2", '٣': "3", '٤': "4", '٥': "5", '٦': "6", '٧': "7", '٨': "8", '٩': "9",
	'۰': "0", '۱': "1", '۲': "2", '۳': "3", '۴': "4", '۵': "5", '۶': "6", '۷': "7", '۸': "8", '۹': "9",
}

const (
	acute, macron, breve, diaeresis = '\u0301', '\u0304', '\u0306', '\u0308'
	voiced, semiVoiced              = '\u3099', '\u309a'
)

// attachVoicing keeps a kana's free-standing voicing mark from decomposing into a space and a mark.
func attachVoicing(r rune) rune {
	switch r {
	case '゛':
		return voiced
	case '゜':
		return semiVoiced
	}
	return r
}

// makesLetter tells a mark that is part of the spelling from one that writers may leave out.
func makesLetter(base, mark rune) bool {
	switch {
	case base < utf8.RuneSelf:
		return false
	case mark == voiced || mark == semiVoiced:
		return true
	case unicode.Is(unicode.Cyrillic, base): // й, ї, ў, ӣ and ќ are letters; ё is commonly written е, and other accents show stress
		return mark == breve || mark == macron || mark == diaeresis && base != 'е' || mark == acute && (base == 'г' || base == 'к')
	}
	return !unicode.In(mark, unicode.Inherited, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Cyrillic)
}

// appendKey appends the folded text without its spaces and punctuation: "S. p. A." is "spa".
func appendKey(key []byte, text string) []byte {
	if !domain.IsASCII(text) {
		text = Fold(text)
	}
	for _, r := range text {
		switch {
		case 'a' <= r && r <= 'z', '0' <= r && r <= '9':
			key = append(key, byte(r))
		case 'A' <= r && r <= 'Z':
			key = append(key, byte(r-'A'+'a'))
		case r >= utf8.RuneSelf && (isAlphanumeric(r) || unicode.IsMark(r)):
			key = utf8.AppendRune(key, r)
		}
	}
	return key
}

// lookUp finds a text under its key, and allocates nothing for a short one in ASCII.
func lookUp[V any](table map[string]V, text string) V {
	var buffer [64]byte
	return table[string(appendKey(buffer[:0], text))]
}

func set(words string) map[string]bool {
	members := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		members[word] = true
	}
	return members
}

func hasLower(text string) bool { return strings.ContainsFunc(text, unicode.IsLower) }
func hasUpper(text string) bool { return strings.ContainsFunc(text, unicode.IsUpper) }
