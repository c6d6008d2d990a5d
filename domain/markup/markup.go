// Package markup reads a story's HTML as the text that it shows, and finds the way back to the original.
package markup

import (
	"sort"
	"strings"
)

// Text is what a title or a body shows.
type Text struct {
	// Plain has no tags and no character references. A block, such as a paragraph, is set off by an empty line.
	Plain string
	// readings lead from Plain back to the original: none for plain text, and two for HTML that was escaped.
	readings []pieces
}

// Read never fails: what is not markup is text.
func Read(source string) Text {
	text := Text{Plain: source}
	// Feeds often escape their HTML once more.
	for range 2 {
		if !strings.ContainsAny(text.Plain, "<&") {
			break
		}
		masked := maskText(text.Plain)
		if !masked.hasMarkup && !hasReference(text.Plain) {
			break
		}
		plain, origin := render(text.Plain, masked)
		text = Text{plain, append([]pieces{origin}, text.readings...)}
		if masked.hasTags {
			break
		}
	}
	return text
}

// Source gives the bytes of the original that Plain[start:end] comes from.
func (t Text) Source(start, end int) (from, to int) {
	for _, reading := range t.readings {
		start, end = reading.translate(inPlain, inSource, start, end)
	}
	return start, end
}

// shown is the inverse of Source.
func (t Text) shown(from, to int) (start, end int) {
	for i := len(t.readings) - 1; i >= 0; i-- {
		from, to = t.readings[i].translate(inSource, inPlain, from, to)
	}
	return from, to
}

type side int

const (
	inPlain side = iota
	inSource
)

// piece is a stretch of the plain text, and of its source.
type piece struct {
	start, end [2]int32
	// verbatim pieces match byte for byte. Any other stands for its source as a whole.
	verbatim bool
}

// pieces are in order on both sides. They cover all the plain text, and leave out the source's tags.
type pieces []piece

// translate gives what the pieces that a span touches are on the other side.
func (p pieces) translate(from, to side, start, end int) (int, int) {
	first := sort.Search(len(p), func(i int) bool { return int(p[i].end[from]) > start })
	if first == len(p) {
		if first == 0 {
			return 0, 0
		}
		return int(p[first-1].end[to]), int(p[first-1].end[to])
	}
	newStart := int(p[first].start[to])
	if p[first].verbatim {
		newStart += max(0, start-int(p[first].start[from]))
	}
	last := sort.Search(len(p), func(i int) bool { return int(p[i].start[from]) >= end }) - 1
	if last < first || end <= start {
		return newStart, newStart
	}
	newEnd := int(p[last].end[to])
	if p[last].verbatim {
		newEnd -= max(0, int(p[last].end[from])-end)
	}
	return newStart, newEnd
}
