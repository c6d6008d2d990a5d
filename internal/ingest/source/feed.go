package source

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"interlock/domain"
	"interlock/internal/markup"
)

// The namespaces of Atom, and of RSS's two usual extensions.
const (
	atomSpace    = "http://www.w3.org/2005/Atom"
	contentSpace = "http://purl.org/rss/1.0/modules/content/"
	dublinSpace  = "http://purl.org/dc/elements/1.1/"
)

// feedColumns are those of the table of stories, so that a feed needs no mapping.
var feedColumns = []string{"key", "title", "body", "url", "published", "topics"}

// entry is an item of RSS 0.9 to 2.0, or an entry of Atom.
type entry struct {
	XMLName  xml.Name
	Elements []entryElement `xml:",any"`
}

type entryElement struct {
	XMLName xml.Name
	Text    string `xml:",chardata"`
	Markup  string `xml:",innerxml"`
	Rel     string `xml:"rel,attr"`
	Href    string `xml:"href,attr"`
	Term    string `xml:"term,attr"`
	Label   string `xml:"label,attr"`
	// Children are there where HTML was neither escaped nor put in CDATA.
	Children []struct{} `xml:",any"`
}

// readFeed streams the entries of an RSS or Atom feed.
func readFeed(raw io.Reader, origin, encodingName string, visit Visitor) error {
	named, err := decoderFor(encodingName)
	if err != nil {
		return err
	}
	input := &rationed{Reader: transform.NewReader(raw, unicode.BOMOverride(named))}
	decoder := xml.NewDecoder(input)
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity // many feeds have a bare & or an &nbsp;
	decoder.CharsetReader = func(declared string, text io.Reader) (io.Reader, error) {
		if encodingName != "" || strings.HasPrefix(strings.ToLower(declared), "utf-16") { // it is decoded already
			return text, nil
		}
		return charset.NewReaderLabel(declared, text)
	}
	var header *Header
	for {
		input.used = 0
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		start, _ := token.(xml.StartElement)
		switch name := start.Name.Local; {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return feedFailure(origin, err)
		case name != "" && header == nil:
			if !slices.Contains([]string{"rss", "RDF", "feed"}, name) {
				return failure(origin, domain.Invalid("this XML is not an RSS or Atom feed: save it as CSV or JSON"))
			}
			header = &Header{Origin: origin, Names: feedColumns}
			err = visit.header(header)
		case name == "item", name == "entry":
			var next entry
			if err := decoder.DecodeElement(&next, &start); err != nil {
				return feedFailure(origin, err)
			}
			err = visit.Row(Row{Header: header, Line: line, Cells: next.cells()})
		}
		if err != nil {
			return err
		}
	}
}

func feedFailure(origin string, err error) error {
	if strings.Contains(err.Error(), "invalid UTF-8") {
		err = domain.Invalid("the file is not UTF-8: %s", encodingHint)
	}
	return failure(origin, err)
}

func (e *entry) cells() []Cell {
	own := func(name string) string { return e.text(e.XMLName.Space, name) }
	link := cmp.Or(own("link"), e.alternate())
	title := markup.Read(own("title")).Plain
	body := cmp.Or(e.text(contentSpace, "encoded"), own("content"), own("description"), own("summary"))
	published := cmp.Or(own("pubDate"), own("published"), e.text(dublinSpace, "date"), e.text(atomSpace, "published"), e.text(atomSpace, "updated"))
	topics := Cell{Kind: List}
	for _, element := range e.Elements {
		if element.is(e.XMLName.Space, "category") || element.is(dublinSpace, "subject") {
			topics.Items = append(topics.Items, markup.Read(cmp.Or(element.Label, element.Term, element.Text)).Plain)
		}
	}
	return append(domain.Map([]string{cmp.Or(own("guid"), own("id"), link), domain.CollapseSpace(title), body, link, published}, textCell), topics)
}

// text is that of the first element with this name.
func (e *entry) text(space, name string) string {
	for _, element := range e.Elements {
		if element.is(space, name) && element.Children != nil {
			return strings.TrimSpace(element.Markup)
		} else if element.is(space, name) {
			return strings.TrimSpace(element.Text)
		}
	}
	return ""
}

// alternate is Atom's link to the story itself.
func (e *entry) alternate() string {
	for _, element := range e.Elements {
		if element.is(atomSpace, "link") && cmp.Or(element.Rel, "alternate") == "alternate" {
			return element.Href
		}
	}
	return ""
}

func (e *entryElement) is(space, name string) bool {
	return e.XMLName.Space == space && strings.EqualFold(e.XMLName.Local, name)
}
