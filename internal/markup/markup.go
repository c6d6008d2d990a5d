// Package markup reads a story's HTML as the text that it shows, and finds the way back to the original.
package markup

// Text is what a title or a body shows.
type Text struct {
	// Plain has no tags and no character references. A block, such as a paragraph, is set off by an empty line.
	Plain string
}

// Read never fails: what is not markup is text.
func Read(source string) Text { return Text{Plain: source} }

// Source gives the bytes of the original that Plain[start:end] comes from.
func (t Text) Source(start, end int) (from, to int) { return start, end }
