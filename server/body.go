package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"strings"
	"unicode/utf8"

	"interlock/domain"
)

// jsonBody reads a POST's body. Insisting on its type also keeps other sites' forms from sending one.
func (c *call) jsonBody() ([]byte, error) {
	if contentType := c.request.Header.Get("Content-Type"); contentType != jsonType {
		mediaType, parameters, _ := mime.ParseMediaType(contentType)
		if charset := parameters["charset"]; mediaType != jsonType || charset != "" && !strings.EqualFold(charset, "utf-8") {
			return nil, refuse(http.StatusUnsupportedMediaType, domain.CodeBadInput, "send JSON in UTF-8, with Content-Type: application/json")
		}
	}
	body := bytes.TrimPrefix(c.body, []byte("\uFEFF"))
	c.body = nil
	return body, c.affordDecoding(body)
}

// readBody holds memory for the body as it arrives.
func (c *call) readBody() (err error) {
	if c.request.ContentLength > int64(c.config.RequestBytes) {
		return c.bodyTooLarge()
	}
	c.body, err = io.ReadAll(meteredReader{c.request.Body, c.meter})
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return c.bodyTooLarge()
	}
	if err != nil {
		return cmp.Or(c.meter.Halted(), malformed("the request body did not arrive whole"))
	}
	return nil
}

type meteredReader struct {
	from  io.Reader
	meter *domain.Meter
}

func (r meteredReader) Read(into []byte) (int, error) {
	read, err := r.from.Read(into)
	r.meter.Carry(read)
	return read, cmp.Or(r.meter.Hold(read), err)
}

func (c *call) bodyTooLarge() error {
	return refuse(http.StatusRequestEntityTooLarge, domain.CodeLimitExceeded, "the request body is larger than %d bytes (max-request-bytes)", c.config.RequestBytes)
}

// affordDecoding refuses JSON that has an overlong list, or that there is no memory to decode: that can take fifty times its size.
func (c *call) affordDecoding(text []byte) error {
	longest, decodedBytes := sizeUp(text)
	if limit := max(c.config.Limits.KeyListItems, c.config.Limits.InputItems); longest > limit {
		return domain.Errorf(domain.CodeLimitExceeded, "the request has a list of more than %d items (max-key-list-items; max-input-items for most lists)", limit)
	}
	return c.meter.Hold(decodedBytes)
}

// sizeUp gives the length of the longest array or object in JSON, and about the memory that decoding it takes.
func sizeUp(text []byte) (longest, decodedBytes int) {
	const copies, valueBytes, arrayBytes, objectBytes = 3, 48, 64, 350
	var outer []int32
	items, quoted := 1, false
	decodedBytes = copies * len(text)
	for i := 0; i < len(text); i++ {
		switch char := text[i]; {
		case char == '\\':
			i++
		case char == '"':
			quoted = !quoted
		case quoted:
		case char == '[':
			outer, items, decodedBytes = append(outer, int32(items)), 1, decodedBytes+arrayBytes
		case char == '{':
			outer, items, decodedBytes = append(outer, int32(items)), 1, decodedBytes+objectBytes
		case (char == ']' || char == '}') && len(outer) > 0:
			outer, items = outer[:len(outer)-1], int(outer[len(outer)-1])
		case char == ',':
			items++
			longest, decodedBytes = max(longest, items), decodedBytes+valueBytes
		}
	}
	return longest, decodedBytes
}

// decodeObject reads one JSON object, keeping numbers as they were written.
// what names the text in errors, which never quote a value.
func decodeObject(what string, text []byte, into any) error {
	if !utf8.Valid(text) {
		return malformed("%s is not valid UTF-8", what)
	}
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err := decoder.Decode(into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return malformed("%s must be a JSON object", what)
		}
		kind, _, _ := strings.Cut(mismatch.Value, " ")
		return malformed("%s cannot be a JSON %s", mismatch.Field, kind)
	}
	if errors.Is(err, io.EOF) {
		return malformed("%s is empty", what)
	}
	if err != nil {
		return malformed("%s is not valid JSON: %v", what, err)
	}
	if len(bytes.TrimSpace(text[decoder.InputOffset():])) > 0 {
		return malformed("%s must hold one JSON object and nothing more", what)
	}
	return nil
}
