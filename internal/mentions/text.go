package mentions

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Text is a story split into words, ready to be probed and linked.
type Text struct {
	story *kinds.Story
	// words holds the title's, then from body on the body's.
	words []word
	body  int
	// starts lists the words at which a name may begin.
	starts []int
	probes []term
}

// Read splits a story into words.
func Read(story *kinds.Story) *Text {
	const bytesPerWord = 5
	t := &Text{story: story}
	t.words = split(make([]word, 0, (len(story.Title)+len(story.Body))/bytesPerWord+1), story.Title)
	t.body = len(t.words)
	t.words = split(t.words, story.Body)
	markHeadlines(t.words[:t.body], story.Title, true)
	markHeadlines(t.words[t.body:], story.Body, false)
	for i := range t.words {
		if opensName(&t.words[i]) {
			t.starts = append(t.starts, i)
			t.probes = slices.AppendSeq(t.probes, openings(t.words[i:]))
		}
	}
	t.probes = sortedSet(t.probes)
	return t
}

// Probes returns the anchors of every name that the text could hold.
func (t *Text) Probes() []string { return spell(t.probes) }

// ProbesOf returns the Probes of all the texts, each once.
func ProbesOf(texts []*Text) []string {
	return spell(sortedSet(slices.Concat(domain.Map(texts, func(t *Text) []term { return t.probes })...)))
}

// at returns a word, or an empty one that begins a new sentence beyond either end.
func (t *Text) at(i int) *word {
	if i < 0 || i >= len(t.words) {
		return &edgeOfText
	}
	return &t.words[i]
}

var edgeOfText = word{gap: gapStop}

// field returns the part of the story that holds a word.
func (t *Text) field(i int) (domain.StoryField, string) {
	if i < t.body {
		return domain.FieldTitle, t.story.Title
	}
	return domain.FieldBody, t.story.Body
}

// markHeadlines marks the lines that are set in capitals or in title case.
func markHeadlines(words []word, text string, title bool) {
	for len(words) > 0 {
		length := 1
		for length < len(words) && (words[length].gap == gapSpace || !strings.Contains(text[words[length-1].end:words[length].start], "\n")) {
			length++
		}
		if line := words[:length]; isHeadline(line, title) {
			for i := range line {
				line[i].headline = true
			}
		}
		words = words[length:]
	}
}

func isHeadline(line []word, title bool) bool {
	var capitals, uppers, ordinary int
	for i := range line {
		switch w := &line[i]; {
		case w.shape == lower && !functionWords[w.key] && !connectives[w.key] && !w.possessive():
			return false
		case w.capitalised():
			capitals++
			if w.shape == upper || w.initials {
				uppers++
			}
			if isOrdinary(w.key) {
				ordinary++
			}
		}
	}
	// In a body, a short line such as "He is in Southern California" is only a sentence full of names.
	return capitals > 0 && (title || uppers == len(line) || uppers == capitals && ordinary > 1 || ordinary > 3)
}
