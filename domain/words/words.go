// Package words splits texts into the words by which filters find them.
// Stores hold its results, so a change to how a stored text is split needs a new format.
package words

import (
	"cmp"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"interlock/domain"
	"interlock/domain/names"
)

// longest keeps a word within what every index takes as one.
const longest = 60

// Of gives a text's words, folded as names are. "C++" and "C#" keep their signs. Where a script has no spaces, each character is a word.
func Of(text string) []string { return slices.Collect(split(text)) }

func split(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := names.Fold(text); ; {
			start := strings.IndexFunc(rest, isAlphanumeric)
			if start < 0 {
				return
			}
			rest = rest[start:]
			end := wordLength(rest)
			if !yield(domain.FirstRunes(rest[:end], longest)) {
				return
			}
			rest = rest[end:]
		}
	}
}

func wordLength(text string) int {
	first, length := utf8.DecodeRuneInString(text)
	for _, r := range text[length:] {
		if (r < utf8.RuneSelf || !unicode.IsMark(r)) && (!isAlphanumeric(r) || isUnspaced(r) || isUnspaced(first)) {
			break
		}
		length += utf8.RuneLen(r)
	}
	if rest := text[length:]; length == 1 && unicode.IsLetter(first) {
		for _, sign := range []string{"++", "#"} {
			if strings.HasPrefix(rest, sign) {
				return length + len(sign)
			}
		}
	}
	return length
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func isUnspaced(r rune) bool {
	return r >= 0xe00 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar)
}

// Line is the form in which words are stored: each between two spaces. It is empty for none.
func Line(words []string) string {
	if len(words) == 0 {
		return ""
	}
	return " " + strings.Join(words, " ") + " "
}

// border is no word, so no phrase reaches across it.
const border = "|"

// LineOf is the Line of the words of some texts, which are kept apart.
func LineOf(texts ...string) string {
	var all []string
	for _, text := range texts {
		if len(all) > 0 {
			all = append(all, border)
		}
		all = slices.AppendSeq(all, split(text))
	}
	return Line(all)
}

// Has reports whether a Line has all the phrases of one of the lists. A phrase is words with a space between them.
func Has(line string, anyOf [][]string) bool {
	lacks := func(phrase string) bool { return !strings.Contains(line, " "+phrase+" ") }
	return slices.ContainsFunc(anyOf, func(phrases []string) bool { return !slices.ContainsFunc(phrases, lacks) })
}

var plainQuotes = strings.NewReplacer("“", `"`, "”", `"`, "„", `"`, "«", `"`, "»", `"`)

// Phrases reads what a caller searches for. Words in double quotes are one phrase, as are those that no space parts: AT&T.
func Phrases(query string) (phrases []string) {
	for i, part := range strings.Split(plainQuotes.Replace(query), `"`) {
		runs := []string{part}
		if i%2 == 0 {
			runs = strings.Fields(part)
		}
		for _, run := range runs {
			if phrase := strings.Join(Of(run), " "); phrase != "" {
				phrases = append(phrases, phrase)
			}
		}
	}
	return domain.Distinct(phrases)
}

// Key is a short name's words run together, by which two spellings of it are equal.
func Key(name string) string { return domain.FirstRunes(strings.Join(Of(name), ""), 256) }

var placeWords = map[string]string{"st": "saint", "ste": "sainte", "ft": "fort", "mt": "mount"}

// City is the Key of a city's name, up to its first comma.
func City(name string) string {
	name, _, _ = strings.Cut(name, ",")
	all := Of(name)
	for i, word := range all {
		if whole, short := placeWords[word]; short {
			all[i] = whole
		}
	}
	key := Key(strings.Join(all, " "))
	return cmp.Or(usualCities[key], key)
}

// usualCities has the keys of large cities that go by several names.
var usualCities = map[string]string{
	"newyorkcity": "newyork", "nyc": "newyork", "washingtondc": "washington", "sf": "sanfrancisco", "ciudaddemexico": "mexicocity", "cdmx": "mexicocity",
	"bangalore": "bengaluru", "bombay": "mumbai", "madras": "chennai", "calcutta": "kolkata", "gurgaon": "gurugram", "saigon": "hochiminhcity",
	"telavivyafo": "telaviv", "kiev": "kyiv", "munchen": "munich", "muenchen": "munich", "koln": "cologne", "koeln": "cologne", "wien": "vienna",
	"frankfurtammain": "frankfurt", "geneve": "geneva", "praha": "prague", "warszawa": "warsaw", "lisboa": "lisbon", "roma": "rome", "milano": "milan",
	"kobenhavn": "copenhagen", "goteborg": "gothenburg", "bruxelles": "brussels", "brussel": "brussels", "denhaag": "thehague",
}
