package mentions

import (
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/domain/markup"
	"interlock/domain/names"
)

// Text is a story split into words, ready to be probed and linked.
type Text struct {
	story *kinds.Story
	// shown is the title and the body without their markup. Words point into these.
	shown [2]markup.Text
	// words holds the title's, then from body on the body's.
	words []word
	body  int
	// starts lists the words at which a name may begin.
	starts []int
	// lone holds the words that could be brief forms.
	lone   map[string]bool
	probes []term
}

// Read splits a story into words.
func Read(story *kinds.Story) *Text {
	const bytesPerWord = 5
	t := &Text{story: story, shown: [2]markup.Text{markup.Read(story.Title), markup.Read(story.Body)}}
	title, body := t.shown[0].Plain, t.shown[1].Plain
	t.words = split(make([]word, 0, (len(title)+len(body))/bytesPerWord+1), title)
	t.body = len(t.words)
	t.words = split(t.words, body)
	markHeadlines(t.words[:t.body], title, true)
	markHeadlines(t.words[t.body:], body, false)
	for i := range t.words {
		if opensName(&t.words[i]) {
			t.starts = append(t.starts, i)
			for r := range t.readings(i) {
				t.probes = slices.AppendSeq(t.probes, openings(r.words))
			}
		}
	}
	t.lone = t.loneWords()
	for key := range t.lone {
		t.probes = append(t.probes, briefTerm(key))
	}
	t.probes = sortedSet(t.probes)
	return t
}

// Probes returns the anchors of every name that the text could hold.
func (t *Text) Probes() []string { return spell(t.probes) }

// ProbesOf returns the Probes of all the texts, each once. For a brief one, more than MostBriefBearers are as good as none.
func ProbesOf(texts []*Text) (full, brief []string) {
	all := sortedSet(slices.Concat(domain.Map(texts, func(t *Text) []term { return t.probes })...))
	firstBrief, _ := slices.BinarySearch(all, briefBit)
	return spell(all[:firstBrief]), spell(all[firstBrief:])
}

// at returns a word, or an empty one that begins a new sentence beyond either end.
func (t *Text) at(i int) *word {
	if i < 0 || i >= len(t.words) {
		return &edgeOfText
	}
	return &t.words[i]
}

var edgeOfText = word{gap: gapStop}

// vocabulary holds the key of every word.
func (t *Text) vocabulary() map[string]bool {
	keys := map[string]bool{}
	for i := range t.words {
		keys[t.words[i].key] = true
	}
	return keys
}

// wordsAround returns at most reach words of their sentence on each side of the words from up to to.
func (t *Text) wordsAround(from, to, reach int) []word {
	start, end := from, to
	for start > from-reach && t.at(start).gap != gapStop {
		start--
	}
	for end < to+reach && t.at(end).gap != gapStop {
		end++
	}
	return slices.Concat(t.words[start:from], t.words[to:end])
}

// plain returns the shown text of the title or the body, whichever holds a word.
func (t *Text) plain(i int) string {
	if i < t.body {
		return t.shown[0].Plain
	}
	return t.shown[1].Plain
}

// between returns the spaces and signs before a word.
func (t *Text) between(i int) string {
	if i <= 0 || i == t.body || i >= len(t.words) {
		return ""
	}
	return t.plain(i)[t.words[i-1].end:t.words[i].start]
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
			if names.IsOrdinary(w.key) {
				ordinary++
			}
		}
	}
	// In a body, a short line such as "He is in Southern California" is only a sentence full of names.
	return capitals > 0 && (title || uppers == len(line) || uppers == capitals && ordinary > 1 || ordinary > 3)
}
