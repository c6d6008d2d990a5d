package markup

import (
	"slices"
	"strings"
)

// mask is a source made ready for the tokenizer, which alone would swallow the "<y and z>" or "<jane@example.com>" of plain text.
type mask struct {
	// html is as long as the source, and has a "<" only where markup begins. It is nil unless hasMarkup.
	html               []byte
	hasMarkup, hasTags bool
	// flows says that tags break the lines, so that the source's own line ends are mere spaces.
	flows bool
	// lastEndTag is where each element is last closed.
	lastEndTag map[string]int
}

const cdataStart, cdataEnd = "<![CDATA[", "]]>"

func maskText(source string) mask {
	m := mask{lastEndTag: endTags(source)}
	lastCommentEnd, lastTagEnd, cdata := strings.LastIndex(source, "-->"), strings.LastIndexByte(source, '>'), false
	for at := 0; at < len(source); at++ {
		next := strings.IndexAny(source[at:], "<]")
		if next < 0 {
			break
		}
		at += next
		switch rest := source[at:]; {
		// Feeds wrap HTML in CDATA, so its marks become comments and its content is read.
		case strings.HasPrefix(rest, cdataStart):
			m.keep(source, at, "<!      >")
			cdata = true
		case cdata && strings.HasPrefix(rest, cdataEnd):
			m.keep(source, at, "<!>")
			cdata = false
		case rest[0] == ']':
		case strings.HasPrefix(rest, "<!--") && at < lastCommentEnd, at < lastTagEnd && isDeclaration(rest):
			m.keep(source, at, "<")
		default:
			if name := m.tagAt(rest, at, at < lastTagEnd); name != "" {
				m.keep(source, at, "<")
				m.hasTags, m.flows = true, m.flows || name == "p" || name == "br"
			}
		}
	}
	return m
}

func (m *mask) keep(source string, at int, markup string) {
	if !m.hasMarkup {
		m.html, m.hasMarkup = []byte(strings.ReplaceAll(source, "<", "_")), true
	}
	copy(m.html[at:], markup)
}

func endTags(source string) map[string]int {
	var last map[string]int
	for at := 0; ; {
		next := strings.Index(source[at:], "</")
		if next < 0 {
			return last
		}
		at += next + len("</")
		if name, _ := cutName(source[at:]); name != "" {
			if last == nil {
				last = map[string]int{}
			}
			last[name] = at
		}
	}
}

func isDeclaration(text string) bool {
	return slices.ContainsFunc([]string{"<!doctype", "<?xml", "<![if", "<![endif"}, func(start string) bool {
		return len(text) > len(start) && strings.EqualFold(text[:len(start)], start)
	})
}

// tagAt gives the name of the tag that begins the text, or "" if a writer of prose is more likely to have meant the "<".
func (m *mask) tagAt(text string, at int, canEnd bool) string {
	text, closes := strings.CutPrefix(text[1:], "/")
	name, attributes := cutName(text)
	ends := false
	if end := strings.IndexAny(attributes, "<>"); end >= 0 {
		attributes, ends = attributes[:end], attributes[end] == '>'
	}
	if name == "" || attributes != "" && !strings.Contains(spaces+"/", attributes[:1]) {
		return ""
	}
	known := closes || elements[name] != unknown || m.lastEndTag[name] > at || ends && strings.HasSuffix(attributes, "/")
	for attribute := range strings.FieldsSeq(strings.TrimSuffix(attributes, "/")) {
		key, value, valued := strings.Cut(attribute, "=")
		quoted := strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'")
		if valued && (quoted || known && canEnd) {
			return name
		}
		// In `<a href = "x">` the sign comes as a word of its own.
		if !slices.Contains(flags, strings.ToLower(key)) && !strings.Contains(key, "-") {
			if known && ends && (strings.Contains(attributes, `="`) || strings.Contains(attributes, `= "`) || m.lastEndTag[name] > at) {
				return name
			}
			return ""
		}
	}
	if known && ends {
		return name
	}
	return ""
}

// cutName reads an element's name, in lower case.
func cutName(text string) (name, rest string) {
	end := 0
	for end < len(text) && (isLetter(text[end]) || end > 0 && (isDigit(text[end]) || strings.IndexByte("-:_", text[end]) >= 0)) {
		end++
	}
	return strings.ToLower(text[:end]), text[end:]
}

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
