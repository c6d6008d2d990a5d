package mentions

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"interlock/domain"
	"interlock/domain/names"
)

// shape is a word's use of capitals.
type shape uint8

const (
	lower    shape = iota // bank
	number                // 747, 501st
	camel                 // eBay
	capital               // Bank, McCain, B
	upper                 // IBM, U.S.
	caseless              // a word of a script without capitals
	glyph                 // one character of a script that does not set names off with spaces
)

// word is one word of a story or a name.
type word struct {
	// key is the word as it is compared: folded, and without inner dots or apostrophes.
	key string
	// start and end are byte offsets.
	start, end int32
	shape      shape
	gap        gap
	// initials marks "E." and "H. W.".
	initials bool
	// headline marks a word of a line in which capitals mean nothing.
	headline bool
}

func (w *word) capitalised() bool { return w.shape == capital || w.shape == upper }

// possessive reports whether the word is the "s" of "Acme's".
func (w *word) possessive() bool { return w.key == "s" && w.gap == gapTight }

// split appends the words of a text to words.
func split(words []word, text string) []word {
	first, end := len(words), 0
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if !isAlphanumeric(r) && r != '&' {
			at += size
			continue
		}
		next := readWord(text, at)
		if next.key == "" { // only signs that fold away
			at = int(next.end)
			continue
		}
		between := withoutInvisible(text[end:at])
		at, end = int(next.end), int(next.end)
		if len(words) == first {
			next.gap = gapStop
		} else if last := &words[len(words)-1]; continuesInitials(last, between, &next) {
			last.key, last.end, last.shape = last.key+next.key, next.end, upper
			continue
		} else {
			next.gap = classify(last, between, &next)
		}
		words = withoutNickname(append(words, next), first, text)
	}
	return words
}

// withoutNickname makes one name of `Gideon "Giddy" Larkspur`, if the words from first on end so.
func withoutNickname(words []word, first int, text string) []word {
	n := len(words)
	if n-first < 3 || words[n-1].gap < gapPause || words[n-2].gap < gapPause {
		return words
	}
	given, nickname, surname := &words[n-3], &words[n-2], words[n-1]
	marks := text[given.end:nickname.start] + text[nickname.end:surname.start]
	quoted := marks == ` "" ` || marks == ` '' ` || marks == " “” " || marks == " ‘’ " || marks == " () "
	if !quoted || given.shape != capital || nickname.shape != capital || surname.shape != capital || !isGivenName(given) && !given.initials {
		return words
	}
	surname.gap = gapSpace
	return append(words[:n-2], surname)
}

func keyOf(words []word) string { return joinKeys(words, " ") }

func runTogether(words []word) string { return joinKeys(words, "") }

func joinKeys(words []word, between string) string {
	if len(words) == 1 {
		return words[0].key
	}
	return strings.Join(domain.Map(words, func(w word) string { return w.key }), between)
}

func withoutInvisible(text string) string {
	if len(text) < len("\u00ad") {
		return text
	}
	return strings.Join(strings.FieldsFunc(text, domain.IsInvisible), "")
}

func isAlphanumeric(r rune) bool {
	return 'a' <= r && r <= 'z' || r != ' ' && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

func isGlyph(r rune) bool {
	return r >= 0x0E00 && (r == 'ー' || r == 'ｰ' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// isVoicing reports whether a sign that Unicode does not class as a mark belongs to the kana before it.
func isVoicing(r rune) bool { return r == 'ﾞ' || r == 'ﾟ' || r == '゛' || r == '゜' }

func isApostrophe(r rune) bool { return r == '\'' || r == '’' || r == '‘' || r == '`' }

// readWord reads the word that begins at a letter, digit or ampersand.
func readWord(text string, start int) word {
	first, size := utf8.DecodeRuneInString(text[start:])
	if first == '&' {
		return word{key: "and", start: int32(start), end: int32(start + size)}
	}
	alone := isGlyph(first)
	end, plain := start+size, size == 1
	for end < len(text) {
		r, size := utf8.DecodeRuneInString(text[end:])
		switch {
		case r < utf8.RuneSelf && isAlphanumeric(r) && !alone:
		case isApostrophe(r) && isElided(text[start:end], text[end+size:]):
			return newWord(text, start, end, plain)
		case unicode.IsMark(r), isVoicing(r), !alone && continuesWord(r, text[end+size:]):
			plain = false
		default:
			return newWord(text, start, end, plain)
		}
		end += size
	}
	return newWord(text, start, end, plain)
}

var elisions = set(`d l qu dell dall all nell sull`)

// isElided parts "d'Airvane", as French and Italian join a small word to the name after it.
func isElided(before, after string) bool {
	next, _ := utf8.DecodeRuneInString(after)
	return elisions[before] && unicode.IsUpper(next)
}

// continuesWord keeps "AT&T" and "O'Brien" whole, but not "Acme's".
func continuesWord(r rune, rest string) bool {
	if domain.IsInvisible(r) { // editors' tools leave soft hyphens and the like inside words
		next, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(domain.FirstRunes(rest, 4), domain.IsInvisible))
		return unicode.IsMark(next) || isAlphanumeric(next) && !isGlyph(next)
	}
	if r != '&' && !isApostrophe(r) {
		return isAlphanumeric(r) && !isGlyph(r)
	}
	next, size := utf8.DecodeRuneInString(rest)
	after, _ := utf8.DecodeRuneInString(rest[size:])
	possessive := r != '&' && (next == 's' || next == 'S') && !isAlphanumeric(after)
	return unicode.IsLetter(next) && !isGlyph(next) && !possessive
}

func newWord(text string, start, end int, plain bool) word {
	written := text[start:end]
	if !plain {
		written = strings.Map(func(r rune) rune {
			if isApostrophe(r) || domain.IsInvisible(r) {
				return -1
			}
			return r
		}, written)
	}
	w := word{key: standardSpelling(names.Fold(written)), start: int32(start), end: int32(end), shape: shapeOf(written)}
	w.initials = w.shape == capital && len(w.key) <= 2 && utf8.RuneCountInString(w.key) == 1
	return w
}

func standardSpelling(key string) string {
	switch key {
	case "corporation":
		return "corp"
	case "incorporated":
		return "inc"
	case "company":
		return "co"
	case "limited":
		return "ltd"
	case "organisation":
		return "organization"
	case "centre":
		return "center"
	case "defence":
		return "defense"
	}
	return key
}

func shapeOf(written string) shape {
	var uppers, lowers int
	for _, r := range written {
		if unicode.IsUpper(r) {
			uppers++
		} else if unicode.IsLower(r) {
			lowers++
		}
	}
	first, _ := utf8.DecodeRuneInString(written)
	switch {
	case uppers > 1 && lowers == 0:
		return upper
	case uppers > 0 && unicode.IsLower(first):
		return camel
	case uppers > 0:
		return capital
	case unicode.IsDigit(first):
		return number
	case lowers > 0 && !unicode.Is(unicode.Georgian, first):
		return lower
	case isGlyph(first):
		return glyph
	default:
		return caseless
	}
}

// continuesInitials makes one word of "U.S.", "H. W." and "A/S".
func continuesInitials(last *word, between string, next *word) bool {
	const longest = 8
	return last.initials && next.initials && len(last.key) < longest && (between == "." || between == ". " || between == "/")
}
