package domain

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// IsInvisible reports whether a character has no shape or width of its own, like a zero-width space, a soft hyphen or a mark of direction.
func IsInvisible(r rune) bool {
	return r >= '\u00ad' && unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// Visible drops the invisible characters that copying leaves in a text. Those stay that
// shape what stands before them: the joiners of Persian or Sinhala, and the parts of an emoji.
func Visible(text string) string {
	if !strings.ContainsFunc(text, IsInvisible) {
		return text
	}
	var kept strings.Builder
	before := ' '
	for i, r := range text {
		if !IsInvisible(r) {
			before = r
			kept.WriteRune(r)
		} else if after, _ := utf8.DecodeRuneInString(strings.TrimLeftFunc(FirstRunes(text[i:], 8), IsInvisible) + " "); shapes(before, r, after) {
			kept.WriteRune(r)
		}
	}
	return kept.String()
}

// shapes reports whether an invisible character changes how its visible neighbours are drawn.
func shapes(before, r, after rune) bool {
	const nonJoiner, joiner, vowelSeparator, keycap, firstTag, lastTag, virama = '\u200c', '\u200d', '\u180e', '\u20e3', '\U000e0020', '\U000e007f', 9
	switch {
	case r == nonJoiner || r == joiner || r == vowelSeparator:
		return joins(before) && joins(after) || norm.NFC.PropertiesString(string(before)).CCC() == virama
	case unicode.Is(unicode.Variation_Selector, r) || firstTag <= r && r <= lastTag:
		return after == keycap || before >= utf8.RuneSelf && !unicode.In(before, unicode.Latin, unicode.White_Space)
	}
	return false
}

// joins rules out the scripts in which a joiner spells nothing.
func joins(r rune) bool {
	const lastLatinMark = '\u036f'
	return r > lastLatinMark && !unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.White_Space)
}

// TextKey is the form in which texts that look the same are the same.
func TextKey(text string) string {
	if IsASCII(text) {
		return text
	}
	return norm.NFC.String(Visible(text))
}
