package unknown

import "strings"

// counter numbers some texts, and counts each one's stories. Numbers take half the room of pointers, and are scanned in order.
type counter[T any] struct {
	numbers map[string]int32
	// entries go by number. One without stories is among the free.
	entries []entry[T]
	free    []int32
}

type entry[T any] struct {
	text    string
	stories int32
	data    T
}

// add counts a story in, and returns the text's number. describe gives a new text's data.
func (c *counter[T]) add(text string, describe func(string) T) int32 {
	number, known := c.numbers[text]
	if !known {
		if last := len(c.free) - 1; last >= 0 {
			number, c.free = c.free[last], c.free[:last]
		} else {
			number, c.entries = int32(len(c.entries)), append(c.entries, entry[T]{})
		}
		// The text may be part of a longer one.
		text = strings.Clone(text)
		c.numbers[text], c.entries[number] = number, entry[T]{text, 0, describe(text)}
	}
	c.entries[number].stories++
	return number
}

// remove counts a story out.
func (c *counter[T]) remove(number int32) {
	e := &c.entries[number]
	if e.stories--; e.stories == 0 {
		delete(c.numbers, e.text)
		*e, c.free = entry[T]{}, append(c.free, number)
	}
}
