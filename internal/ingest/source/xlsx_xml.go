package source

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"interlock/domain"
)

// maxXMLBytes is the most that a row, a shared text or any other piece of a workbook may take with its markup.
const maxXMLBytes = 2 * MaxRowBytes

var errPieceTooLong = domain.Errorf(domain.CodeLimitExceeded, "a row or a text is longer than %d MB", MaxRowBytes>>20)

// workbookXML streams one part. It reads at most maxXMLBytes between two calls
// of nextPiece, because encoding/xml holds a whole token in memory.
type workbookXML struct {
	part    io.ReadCloser
	room    int
	input   *bufio.Reader
	decoder *xml.Decoder
}

func (a workbookArchive) open(path string) (*workbookXML, error) {
	file := a[path]
	if file == nil {
		return nil, domain.Invalid("the workbook is damaged: it lacks %s", domain.Excerpt(path))
	}
	if size := file.UncompressedSize64; size > maxDenseBytes && size/maxUnzipGrowth > file.CompressedSize64 {
		return nil, domain.Errorf(domain.CodeLimitExceeded, "%s unzips to %d MB, more than %d times its size: a row may have %d MB",
			domain.Excerpt(file.Name), size>>20, maxUnzipGrowth, MaxRowBytes>>20)
	}
	part, err := file.Open()
	if err != nil {
		return nil, err
	}
	x := &workbookXML{part: part, room: maxXMLBytes}
	text, err := xmlInUTF8(x)
	if err != nil {
		part.Close()
		return nil, err
	}
	x.input = bufio.NewReaderSize(text, 64<<10)
	x.decoder = xml.NewDecoder(x.input)
	x.decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	return x, nil
}

var declaredEncoding = regexp.MustCompile(`^<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`)

// xmlInUTF8 decodes a part ahead of encoding/xml, which lacks UTF-16, and misses a declaration that skipTo passes.
func xmlInUTF8(part io.Reader) (io.Reader, error) {
	const declarationBytes = 128
	raw := bufio.NewReader(part)
	start, err := raw.Peek(declarationBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	var decoder transform.Transformer = transform.Nop
	// What can be read as ASCII is not UTF-16, whatever it says.
	if name := declaredEncoding.FindSubmatch(bytes.ToLower(start)); name != nil && !bytes.HasPrefix(name[1], []byte("utf")) {
		if decoder, err = decoderFor(string(name[1])); err != nil {
			return nil, err
		}
	}
	return transform.NewReader(raw, unicode.BOMOverride(decoder)), nil
}

// each gives use every start tag of a part.
func (a workbookArchive) each(path string, use func(*workbookXML, xml.StartElement) error) error {
	x, err := a.open(path)
	if err != nil {
		return err
	}
	defer x.part.Close()
	if err := x.each(use); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

func (x *workbookXML) Read(into []byte) (int, error) {
	if x.room <= 0 {
		return 0, errPieceTooLong
	}
	count, err := x.part.Read(into)
	x.room -= count
	return count, err
}

func (x *workbookXML) nextPiece() { x.room = maxXMLBytes }

// each gives use every further start tag. What use reads of the element counts as one piece.
func (x *workbookXML) each(use func(*workbookXML, xml.StartElement) error) error {
	for {
		x.nextPiece()
		token, err := x.decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return nil
		} else if tag, isStart := token.(xml.StartElement); isStart {
			err = use(x, tag)
		}
		if err != nil {
			return err
		}
	}
}

// within gives use every start tag up to the end of the element with this name.
func (x *workbookXML) within(name string, use func(xml.StartElement) error) error {
	for {
		token, err := x.inner()
		switch tag := token.(type) {
		case xml.StartElement:
			err = use(tag)
		case xml.EndElement:
			if tag.Name.Local == name {
				return nil
			}
		}
		if err != nil {
			return err
		}
	}
}

// appendText adds the text of an element that has no children.
func (x *workbookXML) appendText(text []byte) ([]byte, error) {
	for {
		token, err := x.inner()
		if _, ended := token.(xml.EndElement); ended || err != nil {
			return text, err
		} else if more, isText := token.(xml.CharData); isText {
			text = append(text, more...)
		}
	}
}

// inner reads a token of an element that has yet to end.
func (x *workbookXML) inner() (xml.Token, error) {
	token, err := x.decoder.RawToken()
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return token, err
}

// skipTo moves to where a word first occurs, or to the end, many times faster than reading tokens would.
func (x *workbookXML) skipTo(word string) error {
	for {
		ahead, err := x.input.Peek(x.input.Size())
		if at := bytes.Index(ahead, []byte(word)); at >= 0 && (err == nil || errors.Is(err, io.EOF)) {
			_, err = x.input.Discard(at)
			return err
		} else if errors.Is(err, io.EOF) {
			_, err = x.input.Discard(len(ahead))
			return err
		} else if err != nil {
			return err
		}
		if bytes.IndexByte(ahead, '<') >= 0 {
			x.nextPiece()
		}
		_, _ = x.input.Discard(len(ahead) - len(word)) // they are in the buffer
	}
}

func xmlAttribute(tag xml.StartElement, name string) string {
	for _, attribute := range tag.Attr {
		if attribute.Name.Local == name {
			return attribute.Value
		}
	}
	return ""
}
