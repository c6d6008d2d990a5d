package markup

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"interlock/domain"
	"interlock/domain/names"
)

const (
	// MaxSentence is in characters.
	MaxSentence = 400
	// reach is how many bytes are read on each side of a span: enough for a sentence in any script.
	reach = MaxSentence * (utf8.UTFMax + 1)
	// stride is the number of code points between two remembered offsets.
	stride   = 256
	ellipsis = "…"
)

// Sentences finds the sentences of one title or body. It is safe for concurrent use.
type Sentences struct {
	source string
	text   Text
	// offsets are the byte offsets of every stride-th code point.
	offsets []int
}

// ReadSentences reads the source once. After that a sentence costs the same however long the source is.
func ReadSentences(source string) *Sentences {
	s := &Sentences{source: source, text: Read(source)}
	count := 0
	for at := range source {
		if count%stride == 0 {
			s.offsets = append(s.offsets, at)
		}
		count++
	}
	return s
}

// Around gives the sentence that holds a span, which counts code points of the source. It is plain text of at
// most 400 characters, with its white space collapsed. A longer sentence is cut around the span, and "…" shows where.
func (s *Sentences) Around(start, end int) string {
	plain := s.text.Plain
	start, end = s.text.shown(s.byteOffset(start), s.byteOffset(max(start, end)))
	from, to := max(0, start-reach), min(len(plain), end+reach, start+2*reach)
	end = min(end, to)
	opens, closes := from == 0, to == len(plain)
	for at := from; at < to; {
		next, ends := step(plain[from:to], at-from)
		if at = from + next; ends && at <= start {
			from, opens = at, true
		} else if ends && at >= end {
			to, closes = at, true
		}
	}
	return shorten(plain[from:start], plain[start:end], plain[end:to], opens, closes)
}

func (s *Sentences) byteOffset(codePoints int) int {
	codePoints = max(0, codePoints)
	if codePoints/stride >= len(s.offsets) {
		return len(s.source)
	}
	at := s.offsets[codePoints/stride]
	return at + len(domain.FirstRunes(s.source[at:], codePoints%stride))
}

const (
	// spacedStops end a sentence only before white space. The other stops always do.
	spacedStops = ".!?…"
	stops       = spacedStops + "。！？｡؟۔।॥።։"
	closers     = `"')]’”»」』）`
)

// step passes one character, or a run of white space or of stops, and reports whether a sentence ends after it.
func step(text string, at int) (next int, ends bool) {
	r, size := utf8.DecodeRuneInString(text[at:])
	switch {
	case unicode.IsSpace(r):
		next = len(text) - len(strings.TrimLeftFunc(text[at:], unicode.IsSpace))
		return next, strings.Count(text[at:next], "\n") > 1
	case !unicode.IsPunct(r) || !strings.ContainsRune(stops, r):
		return at + size, false
	}
	rest := strings.TrimLeft(text[at:], stops+closers)
	next = len(text) - len(rest)
	if !strings.ContainsRune(spacedStops, r) {
		return next, true
	}
	following := strings.TrimLeftFunc(rest, unicode.IsSpace)
	opener, _ := utf8.DecodeRuneInString(following)
	if len(following) == len(rest) || unicode.IsLower(opener) {
		return next, false
	}
	word, _, _ := strings.Cut(domain.FirstRunes(following, len("However, ")), " ")
	return next, r != '.' || next > at+size || slices.Contains(starters, word) || !endsInAbbreviation(text[:at], opener)
}

// starters open a sentence even after "Inc." or "U.S.".
var starters = strings.Fields(`The It Its He She They We This That But However,`)

var abbreviations = strings.Fields(`inc corp co cos ltd pty pte pvt bros intl univ dept assn st mt ft ave blvd vs messrs pres supt
	jan feb aug sept oct nov dec calif fla conn`)

// endsInAbbreviation judges the word before a dot.
func endsInAbbreviation(text string, opener rune) bool {
	before := strings.TrimRightFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '&' })
	word := text[len(before):]
	first, size := utf8.DecodeRuneInString(word)
	if size == len(word) { // an initial, or the end of "U.S." or "Ph.D.", but not of "Acme's"
		return unicode.IsLetter(first) && (!unicode.IsLower(first) || word == "v" || strings.HasSuffix(before, "."))
	}
	folded := names.Fold(word)
	switch {
	case folded == "no":
		return unicode.IsDigit(opener)
	case !unicode.IsUpper(first):
		return folded == "vs"
	}
	const longestShortTitle = 4
	return slices.Contains(abbreviations, folded) || folded == "jr" || folded == "sr" || names.IsHonorific(folded) && len(folded) <= longestShortTitle
}

// shorten shares the room that the span leaves between its sides. opens and closes say that a side reaches the sentence's end.
func shorten(before, span, after string, opens, closes bool) string {
	head := []rune(strings.TrimLeft(collapse(before), " "))
	middle := []rune(collapse(span))
	tail := []rune(strings.TrimRight(collapse(after), " "))
	room := MaxSentence - len(middle)
	if opens && closes && len(head)+len(tail) <= room {
		return domain.CollapseSpace(string(slices.Concat(head, middle, tail)))
	}
	if room -= 2 * utf8.RuneCountInString(ellipsis); room < 0 {
		if len(middle) > MaxSentence {
			middle = append(middle[:MaxSentence-1], []rune(ellipsis)...)
		}
		return domain.CollapseSpace(string(middle))
	}
	headRoom := min(len(head), max(room/2, room-len(tail)))
	slices.Reverse(head)
	head = cutAtWord(head, headRoom, opens)
	slices.Reverse(head)
	return domain.CollapseSpace(string(slices.Concat(head, middle, cutAtWord(tail, room-headRoom, closes))))
}

// cutAtWord keeps at most room characters, and then an ellipsis unless the text is all there.
func cutAtWord(text []rune, room int, whole bool) []rune {
	if len(text) <= room && whole {
		return text
	}
	const longestWord = 40 // a script without spaces is cut anywhere
	end := min(room, len(text))
	for i := min(room, len(text)-1); i >= max(0, end-longestWord); i-- {
		if text[i] == ' ' {
			end = i
			break
		}
	}
	return append(text[:end], []rune(ellipsis)...)
}

// collapse is domain.CollapseSpace, but keeps a space at either end, and drops the part of a character that reach cut off.
func collapse(text string) string {
	spaced := domain.CollapseSpace("|" + strings.ToValidUTF8(text, "") + "|")
	return spaced[1 : len(spaced)-1]
}
