package source

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"interlock/domain"
)

// keyColumn holds the name of each member, where the rows are the members of an object and have no key of their own.
const keyColumn = "key"

var errNotARecord = domain.Invalid("the item is not a JSON object")

// readJSON reads JSON Lines, or the rows in a document. Either may have the other's extension.
func readJSON(text io.Reader, origin, format, records string, visit Visitor) error {
	head, err := readHead(text)
	whole := io.MultiReader(strings.NewReader(head), failing{err, text})
	switch {
	case strings.ContainsRune(head[:min(len(head), 4)], 0):
		return failure(origin, domain.Invalid("the file is not UTF-8 text: %s", encodingHint))
	case records == "" && areLines(strings.TrimSpace(head), format, visit):
		return readJSONLines(newLines(whole), origin, visit)
	case err != nil:
		return failure(origin, explained(err))
	}
	if len(head) < MaxRowBytes {
		more, err := io.ReadAll(io.LimitReader(text, int64(MaxRowBytes-len(head))))
		if err != nil {
			return failure(origin, explained(err))
		}
		head += string(more)
	}
	place, err := findRecords(head, records, visit)
	if err != nil {
		return failure(origin, err)
	}
	d := &document{input: &rationed{Reader: io.MultiReader(strings.NewReader(head), text)}, place: place, rows: newObjects(origin, visit)}
	return d.read()
}

// readHead reads until a second line that is not blank has begun, or as much as a row may have.
func readHead(text io.Reader) (string, error) {
	var head bytes.Buffer
	for step := int64(4 << 10); head.Len() < MaxRowBytes && !bytes.ContainsAny(bytes.TrimSpace(head.Bytes()), "\r\n"); step *= 2 {
		if _, err := io.CopyN(&head, text, step); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return head.String(), err
		}
	}
	return head.String(), nil
}

// failing gives an error that was met while reading ahead, so that it is reported at its line.
type failing struct {
	err error
	io.Reader
}

func (f failing) Read(into []byte) (int, error) {
	if f.err != nil {
		return 0, f.err
	}
	return f.Reader.Read(into)
}

// areLines takes a first line that is broken for a bad row only where the extension promises lines.
func areLines(head, format string, visit Visitor) bool {
	first, more := head, false
	if end := strings.IndexAny(head, "\r\n"); end >= 0 {
		first, more = strings.TrimSpace(head[:end]), true
	}
	if !isObject(first) {
		opens := strings.HasPrefix(first, "[") || strings.HasSuffix(first, "{") || strings.HasSuffix(first, "[")
		return first == "" || format == JSONLines && !opens && len(first) < MaxRowBytes
	}
	object := gjson.Parse(first)
	if visit.score(columnsOf(object)) > 0 {
		return more || format == JSONLines
	}
	// Each line may be a page of an API's answers.
	return more && !slices.ContainsFunc(placesIn(object, nil, visit), func(place recordsPlace) bool { return place.score > 0 && place.members == 0 })
}

// document streams the rows of one JSON value, or of several that follow one another. Rows are known by their number.
type document struct {
	input   *rationed
	decoder *json.Decoder
	place   recordsPlace
	rows    *objects
	number  int
	// stopped is the visitor's error, which needs no place put before it.
	stopped error
}

func (d *document) read() (err error) {
	d.decoder = json.NewDecoder(d.input)
	for err == nil && d.decoder.More() {
		err = d.descend(d.place.path)
	}
	if err == nil {
		if _, err = d.decoder.Token(); errors.Is(err, io.EOF) {
			return nil
		}
	}
	if _, broken := errors.AsType[*json.SyntaxError](err); broken {
		err = domain.Invalid("this is not JSON after row %d: %v (JSON has no NaN, comment or comma before a bracket)", d.number, err)
	} else if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = domain.Invalid("the JSON is cut short after row %d", d.number)
	}
	if d.stopped != nil {
		return d.stopped
	}
	return failure(d.rows.origin, explained(err))
}

func (d *document) descend(path []string) error {
	if len(path) == 0 && d.place.single {
		return d.record("")
	}
	return d.each(func(name string) error {
		switch {
		case len(path) == 0:
			return d.record(name)
		case name == path[0]:
			return d.descend(path[1:])
		}
		return d.skip()
	})
}

// each has use read every member of the next value, or every item, which has no name.
func (d *document) each(use func(name string) error) error {
	d.input.used = 0
	opener, err := d.decoder.Token()
	if _, holds := opener.(json.Delim); !holds {
		return err
	}
	for d.decoder.More() {
		name := json.Token("")
		if opener == json.Delim('{') {
			if name, err = d.decoder.Token(); err != nil {
				return err
			}
		}
		if err := use(name.(string)); err != nil {
			return err
		}
	}
	_, err = d.decoder.Token()
	return err
}

// skip passes over a value of any size.
func (d *document) skip() error {
	const maxDepth = 10_000 // encoding/json's own
	for depth := 0; depth < maxDepth; {
		d.input.used = 0
		token, err := d.decoder.Token()
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
		if err != nil || depth == 0 {
			return err
		}
	}
	return domain.Invalid("the JSON is nested more than %d deep", maxDepth)
}

func (d *document) record(name string) error {
	var raw json.RawMessage
	d.input.used = 0
	if err := d.decoder.Decode(&raw); err != nil {
		return err
	}
	d.number++
	d.rows.begin()
	object, fault := gjson.ParseBytes(raw), errNotARecord
	if object.IsObject() {
		if d.place.keyed {
			column := d.rows.column(keyColumn)
			d.rows.cells[column] = textCell(name)
		}
		d.rows.addMembers("", object, 1)
		d.stopped = d.rows.end(d.number, nil)
	} else {
		d.stopped = d.rows.end(d.number, fault)
	}
	return d.stopped
}
