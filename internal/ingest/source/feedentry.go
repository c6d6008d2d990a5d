package source

import (
	"cmp"
	"encoding/xml"
	"html"
	"net/url"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/markup"
)

const atomSpace = "http://www.w3.org/2005/Atom"

// extensions gives a prefix to each namespace that is read beside the entry's own.
var extensions = map[string]string{"http://purl.org/rss/1.0/modules/content/": "content:", "http://purl.org/dc/elements/1.1/": "dc:", atomSpace: "atom:"}

// The elements that give a column, by their names in lower case. The first that an entry has counts.
var (
	keyElements       = []string{"guid", "id", "link"}
	bodyElements      = []string{"content:encoded", "content", "description", "summary"}
	publishedElements = []string{"pubdate", "published", "dc:date", "atom:published", "updated", "atom:updated"}
	columnElements    = slices.Concat(keyElements, bodyElements, publishedElements, []string{"title"})
)

// feedEntry is an item of RSS 0.9 to 2.0, or an entry of Atom.
type feedEntry struct {
	space  string
	base   *url.URL
	texts  map[string]string
	topics []string
}

func readEntry(tokens *shallow, start xml.StartElement, base *url.URL) (*feedEntry, error) {
	e := &feedEntry{space: start.Name.Space, base: resolved(base, attribute(start, "base")), texts: map[string]string{}}
	for depth := tokens.depth; tokens.depth >= depth; {
		token, err := tokens.next()
		if element, is := token.(xml.StartElement); is {
			var text string
			text, err = inside(tokens, attribute(element, "type") == "xhtml")
			e.add(element, text)
		}
		if err != nil {
			return nil, err
		}
	}
	return e, nil
}

// inside reads an element up to its end. Tags in it, where HTML was not escaped, are kept without their attributes.
func inside(tokens *shallow, xhtml bool) (string, error) {
	var text strings.Builder
	for depth := tokens.depth; tokens.depth >= depth; {
		token, err := tokens.next()
		switch token := token.(type) {
		case xml.CharData:
			if xhtml {
				token = []byte(html.EscapeString(string(token)))
			}
			text.Write(token)
		case xml.StartElement:
			text.WriteString("<" + token.Name.Local + ">")
		case xml.EndElement:
			if tokens.depth >= depth && !slices.Contains(tokens.AutoClose, token.Name.Local) {
				text.WriteString("</" + token.Name.Local + ">")
			}
		}
		if err != nil {
			return "", err
		}
	}
	return strings.TrimSpace(text.String()), nil
}

func (e *feedEntry) add(element xml.StartElement, text string) {
	name := strings.ToLower(element.Name.Local)
	if element.Name.Space != e.space {
		name = cmp.Or(extensions[element.Name.Space], "other:") + name
	}
	switch atom := e.space == atomSpace; {
	case name == "category", name == "dc:subject":
		e.topics = append(e.topics, html.UnescapeString(cmp.Or(attribute(element, "label"), attribute(element, "term"), text)))
	case name == "link" && atom && cmp.Or(attribute(element, "rel"), "alternate") == "alternate":
		text = resolved(e.base, attribute(element, "href")).String()
	case name == "title" && strings.Contains(attribute(element, "type"), "html"):
		text = markup.Read(text).Plain
	case name == "title" && !atom: // RSS does not say whether a title is HTML, and many escape theirs twice
		text = html.UnescapeString(text)
	}
	if e.texts[name] == "" && slices.Contains(columnElements, name) {
		e.texts[name] = text
	}
}

func (e *feedEntry) cells() []Cell {
	first := func(names []string) string {
		return cmp.Or(domain.Map(names, func(name string) string { return e.texts[name] })...)
	}
	texts := []string{first(keyElements), domain.CollapseSpace(e.texts["title"]), first(bodyElements), e.texts["link"], first(publishedElements)}
	return append(domain.Map(texts, textCell), Cell{Kind: List, Items: e.topics})
}

func attribute(element xml.StartElement, name string) string {
	if i := slices.IndexFunc(element.Attr, func(attr xml.Attr) bool { return attr.Name.Local == name }); i >= 0 {
		return element.Attr[i].Value
	}
	return ""
}

// resolved follows an address from an xml:base. One that is no address leads nowhere.
func resolved(base *url.URL, address string) *url.URL {
	parsed, err := url.Parse(address)
	switch {
	case err != nil:
		return &url.URL{}
	case !base.IsAbs():
		return parsed
	}
	return base.ResolveReference(parsed)
}
