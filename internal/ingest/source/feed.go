package source

import (
	"encoding/xml"
	"errors"
	"io"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"interlock/domain"
)

// feedColumns are those of the table of stories, so that a feed needs no mapping.
var feedColumns = []string{"key", "title", "body", "url", "published", "topics"}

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
	decoder.AutoClose = []string{"br", "hr", "img"}
	tokens := &shallow{Decoder: decoder}
	var header *Header
	base := &url.URL{}
	for {
		input.used = 0
		line, _ := decoder.InputPos()
		token, err := tokens.next()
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
			header, base = &Header{Origin: origin, Names: feedColumns}, resolved(base, attribute(start, "base"))
			err = visit.header(header)
		case name == "item", name == "entry":
			var next *feedEntry
			if next, err = readEntry(tokens, start, base); err != nil {
				return feedFailure(origin, err)
			}
			err = visit.Row(Row{Header: header, Line: line, Cells: next.cells()})
		}
		if err != nil {
			return err
		}
	}
}

// shallow refuses deep nesting, for each level of which the decoder keeps far more than the file has.
type shallow struct {
	*xml.Decoder
	depth int
}

func (s *shallow) next() (xml.Token, error) {
	const maxDepth = 1000
	token, err := s.Token()
	switch token.(type) {
	case xml.StartElement:
		if s.depth++; s.depth > maxDepth {
			return nil, domain.Invalid("the XML is nested more than %d deep", maxDepth)
		}
	case xml.EndElement:
		s.depth--
	}
	return token, err
}

func feedFailure(origin string, err error) error {
	if strings.Contains(err.Error(), "invalid UTF-8") {
		err = domain.Invalid("the file is not UTF-8: %s", encodingHint)
	}
	return failure(origin, err)
}
