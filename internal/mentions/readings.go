package mentions

import (
	"iter"
	"slices"

	"interlock/domain/names"
)

// reading is one way to take the words from some place on as a name.
type reading struct {
	words []word
	// skipped counts the story's words that it lacks, and least those of its own that a name must cover.
	skipped, least int
	// personal readings fit only people. A varied one departs from the name in a way that a namesake's might.
	personal, varied bool
}

// variedWords is as many as a varied reading needs.
const variedWords = 5

// readings yields the words as they stand, and then as a stored name might have them.
func (t *Text) readings(start int) iter.Seq[reading] {
	return func(yield func(reading) bool) {
		end := len(t.words)
		if start < t.body {
			end = t.body
		}
		words := t.words[start:end]
		if !yield(reading{words: words, least: 1}) || len(words) < 2 || !words[0].capitalised() || !words[1].capitalised() {
			return
		}
		if opened, is := t.withoutBracket(start, words); is && !yield(opened) {
			return
		}
		words = words[:min(len(words), variedWords)]
		first, second := words[0], words[1]
		switch {
		case second.gap == gapHyphen && !first.initials: // Wal-Mart
			first.key += second.key
			yield(reading{words: append([]word{first}, words[2:]...), skipped: 1, least: 1})
		case t.isListedSurnameFirst(start):
			first.gap = gapSpace
			given := words[1:2]
			if t.joined(start+2) && t.at(start+2).capitalised() {
				given = words[1:3]
			}
			yield(reading{words: append(slices.Clone(given), first), least: len(given) + 1, personal: true, varied: true})
		case second.gap.joins():
			if second.initials && len(words) > 2 && !yield(reading{append([]word{first}, words[2:]...), 1, 2, true, true}) {
				return
			}
			for _, other := range names.Nicknames(first.key) {
				renamed := slices.Clone(words)
				renamed[0].key = other
				if !yield(reading{words: renamed, least: 2, personal: true, varied: true}) {
					return
				}
				if second.initials && len(words) > 2 && !yield(reading{append(renamed[:1:1], words[2:]...), 1, 2, true, true}) {
					return
				}
			}
		}
	}
}

// withoutBracket reads "Tarn Mills (Scotland) Ltd" as one name. words are the text's from start on.
func (t *Text) withoutBracket(start int, words []word) (r reading, found bool) {
	for i := 2; i < min(len(words), variedWords) && words[i-1].gap.joins(); i++ {
		if t.between(start+i) == " (" {
			opened := slices.Clone(words[:min(len(words), 2*variedWords)])
			opened[i].gap = gapSpace
			return reading{words: opened, least: i + 1}, true
		}
	}
	return r, false
}

// isListedSurnameFirst recognises "Doe, Jane" as an entry of a list, but not "In London, Jack said" or "Smith, Jane Doe and".
func (t *Text) isListedSurnameFirst(i int) bool {
	if t.between(i+1) != ", " || !t.opensSentence(i) || !isGivenName(t.at(i+1)) {
		return false
	}
	after := i + 2
	if t.joined(after) && t.at(after).capitalised() {
		after++
	}
	return t.opensSentence(after)
}
