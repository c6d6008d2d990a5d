package roles

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"interlock/domain/names"
)

// gap is what stands before a word.
type gap uint8

const (
	space gap = iota
	// joint is "and", "&", "/" or "+".
	joint
	// stop is a comma, a bracket, a dash or the like.
	stop
)

// token is a word in its usual spelling.
type token struct {
	word string
	gap  gap
}

// usualLength is enough tokens for nearly every title, so that they stay on the stack.
const usualLength = 24

// appendTokens appends a title's words, with abbreviations spelled out.
func appendTokens(tokens []token, title string) []token {
	before := space
	for text := names.Fold(title); text != ""; {
		r, size := utf8.DecodeRuneInString(text)
		if !inWord(r) {
			text = text[size:]
			before = max(before, gapOf(r, text))
			continue
		}
		var word string
		if word, text = cutWord(text); word == "and" {
			before = max(before, joint)
			continue
		}
		if spelled, known := spellings[word]; known {
			for _, word := range spelled {
				tokens, before = append(tokens, token{word, before}), space
			}
		} else {
			tokens, before = append(tokens, token{word, before}), space
		}
	}
	return tokens
}

func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark)
}

func gapOf(r rune, rest string) gap {
	switch r {
	case '&', '/', '+':
		return joint
	case ',', ';', ':', '|', '(', ')', '[', ']', '–', '—', '•', '·', '\n', '、':
		return stop
	case '-':
		if strings.HasPrefix(rest, " ") {
			return stop
		}
	}
	return space
}

// wordLength is the number of bytes in the letters and digits that begin a text.
func wordLength(text string) int {
	for i, r := range text {
		if !inWord(r) {
			return i
		}
	}
	return len(text)
}

// cutWord takes the first word from a text that begins with one. "V.P.", "Node.js", "R&D" and "C++" are one word each,
// and "Sr.Engineer" and "CEO+Founder" are two.
func cutWord(text string) (word, rest string) {
	end := wordLength(text)
	if end == 1 && strings.HasPrefix(text[1:], "&") && wordLength(text[2:]) == 1 {
		return text[:3], text[3:]
	}
	for strings.HasPrefix(text[end:], ".") {
		next := wordLength(text[end+1:])
		if next == 0 || next > 1 && end <= longestDotted && isKnown(undotted(text[:end])) {
			break
		}
		end += 1 + next
	}
	signs := len(text[end:]) - len(strings.TrimLeft(text[end:], "+#"))
	if signs != 1 || text[end] == '#' || wordLength(text[end+1:]) == 0 {
		end += signs
	}
	return undotted(text[:end]), text[end:]
}

// longestDotted bounds the work on a long run of dots and letters.
const longestDotted = 16

func undotted(word string) string { return strings.ReplaceAll(word, ".", "") }

func isKnown(word string) bool { return spellings[word] != nil }
