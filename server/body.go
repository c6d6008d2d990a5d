package server

import (
	"bytes"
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
	body, err := c.readBody()
	if err != nil {
		return nil, err
	}
	if limit := max(c.settings.Limits.KeyListItems, c.settings.Limits.InputItems); hasListOver(body, limit) {
		return nil, domain.Errorf(domain.CodeLimitExceeded, "the request has a list of more than %d items (max-key-list-items; max-input-items for most lists)", limit)
	}
	return bytes.TrimPrefix(body, []byte("\uFEFF")), nil
}

func (c *call) readBody() ([]byte, error) {
	body, err := io.ReadAll(c.request.Body)
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, c.bodyTooLarge()
	}
	if err != nil {
		return nil, malformed("the request body did not arrive whole")
	}
	return body, c.occupy(int64(len(body))) // A chunked body shows its length only now.
}

func (c *call) bodyTooLarge() error {
	return refuse(http.StatusRequestEntityTooLarge, domain.CodeLimitExceeded, "the request body is larger than %d bytes (max-request-bytes)", c.settings.RequestBytes)
}

// hasListOver finds an overlong array or object without decoding it, which would take fifty times its size.
func hasListOver(text []byte, limit int) bool {
	if len(text) <= limit {
		return false
	}
	var outer []int32
	commas, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch char := text[i]; {
		case char == '\\':
			i++
		case char == '"':
			quoted = !quoted
		case quoted:
		case char == '[' || char == '{':
			outer, commas = append(outer, int32(commas)), 0
		case (char == ']' || char == '}') && len(outer) > 0:
			outer, commas = outer[:len(outer)-1], int(outer[len(outer)-1])
		case char == ',':
			if commas++; commas >= limit {
				return true
			}
		}
	}
	return false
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
