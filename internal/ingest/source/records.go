package source

import (
	"strings"

	"interlock/domain"
)

// The ways of quoting cells.
const (
	// QuoteDouble writes a quote inside a quoted cell twice, as RFC 4180 does.
	QuoteDouble = "double"
	// QuoteSingle is the same with apostrophes for quotes.
	QuoteSingle = "single"
	// QuoteBackslash writes a quote after a backslash, as Spark does.
	QuoteBackslash = "backslash"
	// QuoteNone has no quoted cells, as in IMDb's files.
	QuoteNone = "none"
)

var (
	errUnclosedQuote = domain.Invalid("a quote opens a cell and is not closed: close it, or give --quoting none (quoting in a mapping) if quotes are ordinary characters")
	errEscapedQuote  = domain.Invalid(`a quoted cell holds \": give --quoting backslash (quoting in a mapping) if that stands for a quote`)
	errAfterQuote    = domain.Invalid(`text follows a closing quote: write a quote inside a quoted cell twice`)
)

// splitter cuts lines into cells. Unlike encoding/csv it keeps \r\n inside a
// cell, and consumes nothing, so that reading resumes on the line after a stray quote.
type splitter struct {
	lines     *lines
	separator string
	quoting   string
	// width is the number of cells that a record should have, which bounds the look ahead.
	width int
	// spaced says that a space follows each separator, and is no part of the next cell.
	spaced bool
}

func (s *splitter) quote() string {
	if s.quoting == QuoteSingle {
		return "'"
	}
	return `"`
}

// record appends to cells those of the record that starts this many lines ahead, and says how many lines it takes.
func (s *splitter) record(cells []string, offset int) (_ []string, span int, err error) {
	line, _ := s.lines.peek(offset)
	at := cursor{rest: line, line: offset}
	for more := true; more && len(cells) <= MaxColumns; {
		if s.spaced && len(cells) > 0 {
			at.rest = strings.TrimPrefix(at.rest, " ")
		}
		var cell string
		if opened, quoted := strings.CutPrefix(strings.TrimLeft(at.rest, " "), s.quote()); quoted && s.quoting != QuoteNone {
			at.rest = opened
			if cell, err = s.quotedCell(&at, len(cells) < s.width); err != nil {
				return nil, 1, err
			}
			at.rest, more = strings.CutPrefix(at.rest, s.separator)
		} else if cell, at.rest, more = strings.Cut(at.rest, s.separator); !more {
			cell = withoutEnding(cell)
		}
		cells = append(cells, cell)
	}
	return cells, at.line - offset + 1, nil
}

// cursor is a place in the lines ahead.
type cursor struct {
	rest  string
	line  int
	bytes int
}

// quotedCell reads from after an opening quote up to the separator or the end of the line.
func (s *splitter) quotedCell(at *cursor, multiline bool) (string, error) {
	special, firstLine := s.quote(), at.line
	if s.quoting == QuoteBackslash {
		special = `"\`
	}
	var cell strings.Builder
	for {
		i := strings.IndexAny(at.rest, special)
		if i < 0 {
			cell.WriteString(at.rest)
			next, ok := s.lines.peek(at.line + 1)
			if *at = (cursor{next, at.line + 1, at.bytes + len(next)}); !ok || !multiline || at.bytes > MaxRowBytes {
				return "", errUnclosedQuote
			}
			continue
		}
		before, mark, after := at.rest[:i], at.rest[i], at.rest[i+1:]
		switch {
		case strings.HasPrefix(after, s.quote()), mark == '\\' && strings.HasPrefix(after, `\`):
			cell.WriteString(before)
			cell.WriteByte(after[0])
			at.rest = after[1:]
		case mark == '\\':
			cell.WriteString(at.rest[:i+1])
			at.rest = after
		default:
			if at.rest = after; s.separator != " " {
				at.rest = strings.TrimLeft(after, " ")
			}
			if cell.Len() == 0 {
				return before, s.checkClosed(at, before, firstLine)
			}
			cell.WriteString(before)
			return cell.String(), s.checkClosed(at, before, firstLine)
		}
	}
}

// checkClosed explains a closing quote that does not end its cell.
func (s *splitter) checkClosed(at *cursor, before string, firstLine int) error {
	switch {
	case withoutEnding(at.rest) == "", strings.HasPrefix(at.rest, s.separator):
		return nil
	case strings.HasSuffix(before, `\`):
		return errEscapedQuote
	case at.line > firstLine:
		return errUnclosedQuote
	}
	return errAfterQuote
}

// plain cuts a line ahead into cells as if there were no quoting.
func (s *splitter) plain(offset int) []string {
	line, _ := s.lines.peek(offset)
	return strings.SplitN(withoutEnding(line), s.separator, MaxColumns+1)
}
