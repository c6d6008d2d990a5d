package ask

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"interlock/domain"
)

// token is a word, a number, an address or a sign, with its place in the question.
type token struct {
	// text is as typed; word is folded, with plain quotation marks and dashes and no apostrophe.
	text, word string
	start, end int
}

var tokenPattern = regexp.MustCompile(strings.Join([]string{
	`[\pL\pN][\pL\pN._%+'-]*@[\pL\pN-]+(?:\.[\pL\pN-]+)+`, // pat@example.com
	`(?i:https?://)[^\s,;"”]*[\pL\pN/]`,                   // https://example.com/about
	`\d{4}-\d\d-\d\d\b`,                                   // 2024-05-01
	`(?:[\pL\pN][\pL\pN-]*\.)+\pL{2,}(?:/\S*[\pL\pN])?`,   // example.com, Node.js
	`#[\pL\pN_]+(?:-[\pL\pN]+)*`,                          // #open-source
	`\pL(?:\.\pL)+\.?`,                                    // U.S.
	`(?:\d{1,3}(?:[,' \x{a0}\x{202f}]\d{3})+\b|\d+)(?:[.,]\d+)*(?:'?\pL[\pL\pN]*)?`, // 1,000, 2.5m, 1990s
	`\B\.[\pL\pN]+`, // .NET, .5m
	`\pL[\pL\pM\pN]*(?:['’]\pL+)?(?:\+\+|#)?`, // don't, C++
	`[<>!]=|<>|\S`,
}, "|"))

var plainSigns = strings.NewReplacer("'", "", "’", "", "‘", "", "“", `"`, "”", `"`, "–", "-", "—", "-", "‐", "-", "≥", ">=", "≤", "<=")

func tokenize(text string) []token {
	var tokens []token
	for _, at := range tokenPattern.FindAllStringIndex(text, -1) {
		typed := text[at[0]:at[1]]
		word := plainSigns.Replace(domain.Unaccented(typed))
		if isSignForNot(text[:at[0]], typed, text[at[1]:]) {
			word = "not"
		}
		if strings.TrimSpace(word) != "" {
			tokens = append(tokens, token{text: typed, word: word, start: at[0], end: at[1]})
		}
	}
	return tokens
}

// isSignForNot finds "≠", which folding would make "=", and the signs of "banks -France" and "banks !France".
func isSignForNot(before, sign, after string) bool {
	if sign == "-" || sign == "!" {
		next, _ := utf8.DecodeRuneInString(after)
		return (before == "" || strings.HasSuffix(before, " ")) && unicode.IsLetter(next)
	}
	return sign == "<>" || sign == "¬" || strings.ContainsRune(norm.NFD.String(sign), combiningStroke)
}

const combiningStroke = '\u0338'

func wordsOf(tokens []token) []string {
	return domain.Map(tokens, func(t token) string { return t.word })
}

// textOf gives the tokens as typed, with one space wherever there was a gap.
func textOf(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		if i > 0 && t.start > tokens[i-1].end {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return text.String()
}

func (t token) isCapitalised() bool { return strings.IndexFunc(t.text, unicode.IsUpper) == 0 }

func (t token) isWord() bool {
	return strings.ContainsFunc(t.text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}

// wordAt is "" outside the tokens.
func wordAt(tokens []token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].word
}

// phraseTable maps phrases to their meanings.
type phraseTable[T any] map[string]T

const maxPhraseWords = 6

// longest finds the longest phrase that the tokens begin with; its length is 0 if there is none.
func (t phraseTable[T]) longest(tokens []token) (meaning T, length int) {
	words := wordsOf(tokens[:min(len(tokens), maxPhraseWords)])
	for length = len(words); length > 0; length-- {
		if meaning, ok := t[strings.Join(words[:length], " ")]; ok {
			return meaning, length
		}
	}
	return meaning, 0
}

// tableOf takes, for each meaning, phrases that are separated by commas.
func tableOf[T comparable](phrases map[T]string) phraseTable[T] {
	table := phraseTable[T]{}
	for meaning, list := range phrases {
		for phrase := range strings.SplitSeq(list, ",") {
			table[strings.Join(wordsOf(tokenize(phrase)), " ")] = meaning
		}
	}
	return table
}
