package source

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"interlock/domain"
)

const encodingHint = "name its encoding with --encoding, such as windows-1252 or utf-16le (encoding in a mapping)"

// decoderFor leaves UTF-8 as it is, where a decoder would hide invalid bytes behind U+FFFD.
func decoderFor(name string) (transform.Transformer, error) {
	if name == "" {
		return transform.Nop, nil
	}
	named, err := htmlindex.Get(name)
	if err != nil {
		named, err = htmlindex.Get(strings.ReplaceAll(name, "-", ""))
	}
	switch {
	case err != nil:
		return nil, domain.Invalid("%q is not an encoding such as utf-8, windows-1252 or shift_jis", domain.Excerpt(name))
	case named == unicode.UTF8:
		return transform.Nop, nil
	}
	return named.NewDecoder(), nil
}

// lines reads text a line at a time, and can look ahead.
type lines struct {
	scanner *bufio.Scanner
	// ahead holds the lines, with their endings, from the one with this number on.
	ahead  []string
	number int
	// searched is how much of the scanner's buffer is known to hold no line ending.
	searched int
}

// decoded gives a file's text as UTF-8.
func decoded(raw io.Reader, encodingName string) (io.Reader, error) {
	decoder, err := decoderFor(encodingName)
	if err != nil {
		return nil, err
	}
	return transform.NewReader(raw, transform.Chain(unicode.BOMOverride(decoder), encoding.UTF8Validator)), nil
}

func newLines(text io.Reader) *lines {
	l := &lines{scanner: bufio.NewScanner(text), number: 1}
	l.scanner.Buffer(make([]byte, 64<<10), MaxRowBytes)
	l.scanner.Split(l.split)
	return l
}

// split ends a line at \n, \r\n or \r.
func (l *lines) split(data []byte, atEOF bool) (int, []byte, error) {
	end := len(data)
	if i := bytes.IndexAny(data[l.searched:], "\r\n"); i >= 0 {
		end = l.searched + i
	}
	switch rest := string(data[end:min(end+2, len(data))]); {
	case !atEOF && (rest == "" || rest == "\r"):
		l.searched = end
		return 0, nil, nil
	case rest == "" && (end == 0 || l.scanner.Err() != nil): // the start of a line that failed is no line
		return 0, nil, nil
	case rest == "\r\n":
		end += 2
	case rest != "":
		end++
	}
	l.searched = 0
	return end, data[:end], nil
}

// peek returns the line that is this many after the current one, if there is one.
func (l *lines) peek(offset int) (string, bool) {
	for len(l.ahead) <= offset {
		if l.scanner.Err() == bufio.ErrTooLong || !l.scanner.Scan() { //nolint:errorlint // the scanner returns it bare
			return "", false
		}
		l.ahead = append(l.ahead, l.scanner.Text())
	}
	return l.ahead[offset], true
}

// skip moves past lines that were peeked at.
func (l *lines) skip(count int) {
	l.number += count
	if count == len(l.ahead) {
		l.ahead = l.ahead[:0]
	} else {
		l.ahead = l.ahead[count:]
	}
}

// err says why the lines ended, if that was not the end of the file.
func (l *lines) err(origin string) error {
	if err := l.scanner.Err(); err != nil {
		return fmt.Errorf("%s:%d: %w", origin, l.number+len(l.ahead), explained(err))
	}
	return nil
}

// explained says in a user's terms why a text could not be read.
func explained(err error) error {
	switch {
	case errors.Is(err, encoding.ErrInvalidUTF8):
		return domain.Invalid("the file is not UTF-8: %s", encodingHint)
	case errors.Is(err, bufio.ErrTooLong):
		return errRowTooLong
	}
	return err
}

// rationed lets a decoder, which holds a whole record, read no more than a row's bytes for each.
type rationed struct {
	io.Reader
	used int
}

func (r *rationed) Read(into []byte) (int, error) {
	if r.used > MaxRowBytes {
		return 0, errRowTooLong
	}
	count, err := r.Reader.Read(into[:min(len(into), 64<<10)])
	r.used += count
	return count, err
}

func withoutEnding(line string) string {
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
}
