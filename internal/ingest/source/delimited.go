package source

import (
	"cmp"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/internal/layout"
)

// headerSearchRows is how far down a header is looked for, below titles and notes.
const headerSearchRows = 50

// delimited reads CSV and TSV.
type delimited struct {
	splitter
	header *Header
	// named is the number of columns up to the last that has a name.
	named int
	// oneLine marks the columns in which a line break is suspect.
	oneLine []bool
	// lenient reads a line with a stray quote as it stands: most TSV has no quoting.
	lenient bool
	scratch []string
}

func readDelimited(text *lines, origin, usualSeparator string, dialect Dialect, visit Visitor) error {
	d := &delimited{splitter: splitter{lines: text, quoting: dialect.Quoting, width: MaxColumns}}
	names := d.findHeader(separators(dialect.Separator, usualSeparator), dialect.Header, visit)
	if err := text.err(origin); err != nil || names == nil {
		return err
	}
	if strings.ContainsRune(strings.Join(names, ""), 0) {
		return failure(origin, domain.Invalid("the file is not UTF-8 text: %s", encodingHint))
	}
	if d.quoting == "" && dialect.Header == nil && !slices.ContainsFunc(names, func(name string) bool { return !opensApostrophe(name) }) {
		return failure(origin, errApostrophes)
	}
	d.start(&Header{Origin: origin, Names: names}, visit.Wanted)
	if err := visit.header(d.header); err != nil {
		return err
	}
	for _, more := text.peek(0); more; _, more = text.peek(0) {
		row, ok := d.next()
		if row.Fault != nil && text.scanner.Err() != nil {
			break // the quote may well close in the part that could not be read
		}
		if ok {
			if err := visit.Row(row); err != nil {
				return err
			}
		}
	}
	return text.err(origin)
}

func separators(chosen, usual string) []string {
	switch chosen {
	case "":
		return domain.Distinct([]string{usual, ",", ";", "\t", "|"})
	case `\t`, "tab":
		return []string{"\t"}
	}
	return []string{chosen}
}

// findHeader chooses the line and the separator that give the most wanted columns,
// and moves past that line. With given names, it only chooses the separator.
func (d *delimited) findHeader(separators, given []string, visit Visitor) []string {
	var best struct {
		names       []string
		separator   string
		score, line int
		span        int
	}
	for offset, size := 0, 0; offset < headerSearchRows && size < MaxRowBytes; offset++ {
		line, ok := d.lines.peek(offset)
		if size += len(line); !ok || given != nil && best.names != nil {
			break
		}
		for _, d.separator = range separators {
			names, span, err := d.record(nil, offset)
			if err != nil {
				names = d.plain(offset)
			}
			score := visit.score(names)
			wider := score == best.score && len(names) > len(best.names) && (best.names == nil || offset == best.line)
			if !blank(names) && (score > best.score || wider) {
				best.names, best.separator, best.score, best.line, best.span = names, d.separator, score, offset, span
			}
		}
	}
	d.separator = cmp.Or(best.separator, separators[0])
	if given != nil {
		return given
	}
	d.lines.skip(best.line + best.span)
	return best.names
}

func (d *delimited) start(header *Header, wanted []Wanted) {
	d.header, d.width, d.named = header, len(header.Names), namedColumns(header.Names)
	d.lenient = d.separator == "\t" && d.quoting == ""
	d.spaced = d.named > 1 && !slices.ContainsFunc(header.Names[1:d.named], func(name string) bool { return !strings.HasPrefix(name, " ") })
	d.oneLine = domain.Map(header.Names, func(name string) bool {
		key := NameKey(name)
		return slices.ContainsFunc(wanted, func(w Wanted) bool { return !w.Multiline && NameKey(w.Name) == key })
	})
}

// next reads one record, and reports whether it is a row rather than an empty line or the header again.
func (d *delimited) next() (Row, bool) {
	row := Row{Header: d.header, Line: d.lines.number}
	cells, span, err := d.record(d.scratch[:0], 0)
	if span > 1 && d.swallows(cells, span) {
		span, err = 1, errUnclosedQuote
	}
	if err != nil {
		if cells = d.plain(0); !d.lenient || !d.fits(cells) {
			row.Fault = err
		}
	}
	d.lines.skip(span)
	d.scratch = cells
	if blank(cells) || d.named > 2 && slices.Equal(cells, d.header.Names) {
		return row, false
	}
	if row.Fault == nil && !d.fits(cells) {
		row.Fault = d.misfit(cells)
	}
	row.Cells = domain.Map(cells, func(cell string) Cell { return textCell(layout.Unguard(cell)) })
	return row, true
}

// swallows reports whether a record of several lines is more likely rows between
// two stray quotes: it has the wrong width, or it breaks a one-line column and
// its first and last lines would each make a row.
func (d *delimited) swallows(cells []string, span int) bool {
	if !d.fits(cells) {
		return d.fits(d.plain(0))
	}
	for i, cell := range cells[:d.named] {
		if d.oneLine[i] && strings.ContainsAny(cell, "\r\n") {
			return d.named > 1 && d.fits(d.plain(0)) && d.fits(d.plain(span-1))
		}
	}
	return false
}

func (d *delimited) fits(cells []string) bool {
	return len(cells) >= d.named && blank(cells[min(len(cells), d.width):])
}

func (d *delimited) misfit(cells []string) error {
	if len(cells) < d.named {
		return domain.Invalid("the row has %d of the header's %d cells: add a %q for each empty one", len(cells), d.named, d.separator)
	}
	if d.quoting == "" && slices.ContainsFunc(cells, opensApostrophe) {
		return errApostrophes
	}
	return domain.Invalid("the row has %d cells and the header %d: put quotes around a cell that holds %q", len(cells), d.width, d.separator)
}

var errApostrophes = domain.Invalid("cells seem to stand between apostrophes: if so, give --quoting single (quoting in a mapping)")

func opensApostrophe(cell string) bool { return strings.HasPrefix(strings.TrimSpace(cell), "'") }

func namedColumns(names []string) int {
	for len(names) > 0 && blank(names[len(names)-1:]) {
		names = names[:len(names)-1]
	}
	return len(names)
}

func blank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}
