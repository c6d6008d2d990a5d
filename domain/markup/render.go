package markup

import (
	"bytes"
	"strings"

	"golang.org/x/net/html"
)

// spaces are HTML's white space.
const spaces = " \t\n\r\f"

const emptyLine = "\n\n"

// renderer writes the text that a source shows.
type renderer struct {
	source string
	mask
	plain  strings.Builder
	origin pieces
	// gap is the white space that is due before the next text.
	gap string
	// hiddenBy is the open element that shows nothing.
	hiddenBy     string
	preformatted bool
	// closed is the last end tag, which ends at closedAt.
	closed   string
	closedAt int
}

func render(source string, masked mask) (string, pieces) {
	r := renderer{source: source, mask: masked}
	r.plain.Grow(len(source))
	if !masked.hasMarkup {
		r.text(0, len(source))
	} else if stop := r.tokens(0); stop < len(source) {
		// A tag never ended, so a quotation mark may be missing. Without any, each tag ends at its first ">".
		for i := stop; i < len(source); i++ {
			if r.html[i] == '"' || r.html[i] == '\'' {
				r.html[i] = '_'
			}
		}
		r.tokens(stop)
	}
	return r.plain.String(), r.origin
}

// tokens reads from an offset, and returns how far it came.
func (r *renderer) tokens(at int) int {
	tokenizer := html.NewTokenizer(bytes.NewReader(r.html[at:]))
	for {
		kind := tokenizer.Next()
		end := at + len(tokenizer.Raw())
		switch kind {
		case html.ErrorToken:
			return at
		case html.TextToken:
			if r.hiddenBy == "" {
				r.text(at, end)
			}
		case html.StartTagToken, html.EndTagToken, html.SelfClosingTagToken:
			name, _ := cutName(strings.TrimLeft(r.source[at:end], "</"))
			if r.tag(name, kind, at); kind == html.EndTagToken {
				r.closed, r.closedAt = name, end
			}
			if r.hiddenBy != name {
				tokenizer.NextIsNotRawText()
			}
		}
		at = end
	}
}

func (r *renderer) tag(name string, kind html.TokenType, at int) {
	if r.hiddenBy != "" {
		if kind == html.EndTagToken && name == r.hiddenBy {
			r.hiddenBy = ""
		}
		return
	}
	switch elements[name] {
	case hidden:
		if kind == html.StartTagToken && r.lastEndTag[name] > at {
			r.hiddenBy = name
		}
	case block:
		r.gap = emptyLine
	case lineBreak:
		if strings.HasPrefix(r.gap, "\n") {
			r.gap = emptyLine
		} else {
			r.gap = "\n"
		}
	default:
		// Style sheets part what stands side by side, such as two links or a word and its footnote.
		follows := kind == html.StartTagToken && r.closedAt == at && r.closed == name && (name == "a" || name == "span")
		if r.gap == "" && len(r.origin) > 0 && (follows || kind == html.StartTagToken && name == "sup") {
			r.gap = "\n"
		}
	}
	if name == "pre" {
		r.preformatted = kind == html.StartTagToken
	}
}

// text writes source[at:end], which holds no tags.
func (r *renderer) text(at, end int) {
	flows := r.flows && !r.preformatted
	for at < end {
		rest := r.source[at:end]
		size := len(rest) - len(strings.TrimLeft(rest, spaces))
		switch {
		case size > 0 && (r.gap != "" || flows):
			// Some publishing systems part paragraphs by empty lines even in HTML.
			if strings.Count(rest[:size], "\n") > 1 {
				r.gap = emptyLine
			} else if r.gap == "" {
				r.gap = " "
			}
		case rest[0] == '&':
			var decoded string
			if decoded, size = reference(rest); size > 0 {
				r.write(decoded, at, at+size, false)
				break
			}
			fallthrough
		default:
			size = verbatimSize(rest, flows)
			r.write(rest[:size], at, at+size, true)
		}
		at += size
	}
}

// verbatimSize measures the text up to the next possible reference or, if it flows, white space other than one space between words.
func verbatimSize(text string, flows bool) int {
	for i := 1; i < len(text); i++ {
		if c := text[i]; c == '&' || flows && isSpace(c) && (c != ' ' || i+1 == len(text) || isSpace(text[i+1])) {
			return i
		}
	}
	return len(text)
}

func isSpace(c byte) bool { return c <= ' ' && strings.IndexByte(spaces, c) >= 0 }

func (r *renderer) write(text string, from, to int, verbatim bool) {
	if gap := r.gap; gap != "" && len(r.origin) > 0 {
		r.add(gap, int(r.origin[len(r.origin)-1].end[inSource]), from, false)
	}
	r.gap = ""
	r.add(text, from, to, verbatim)
}

func (r *renderer) add(text string, from, to int, verbatim bool) {
	next := piece{[2]int32{int32(r.plain.Len()), int32(from)}, [2]int32{int32(r.plain.Len() + len(text)), int32(to)}, verbatim}
	r.plain.WriteString(text)
	if last := len(r.origin) - 1; last >= 0 && verbatim && r.origin[last].verbatim && r.origin[last].end == next.start {
		r.origin[last].end = next.end
	} else {
		r.origin = append(r.origin, next)
	}
}
