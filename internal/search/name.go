package search

import (
	"encoding/hex"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"interlock/domain"
	"interlock/domain/names"
)

// name is a stored name or a typed text, in the forms in which the two are compared.
type name struct {
	kind domain.Kind
	// literal has lost only letter case, accents and spare white space.
	literal string
	// words are those that tell names apart: a company's have no legal form and no "and", "of" or "the".
	words []string
	// core is words run together; full is the same with no word left out.
	core, full string
}

func parseName(kind domain.Kind, text string) name {
	literal := domain.CollapseSpace(names.Fold(text))
	all := splitWords(literal)
	words := all
	if kind == domain.KindCompany {
		words = tellingWords(all)
	}
	return name{kind: kind, literal: literal, words: words, core: strings.Join(words, ""), full: strings.Join(all, "")}
}

// splitWords splits at punctuation too, except in "o'neil" and between lone letters, as in "i.b.m." or "a/s".
// A text of symbols alone becomes one word, so that such a name can be found.
func splitWords(folded string) []string {
	var words []string
	for field := range strings.FieldsSeq(strings.Map(dropSilent, folded)) {
		afterLoneLetter := false
		for part := range strings.FieldsFuncSeq(field, isSeparator) {
			lone := letters(part) == 1
			if lone && afterLoneLetter {
				words[len(words)-1] += part
			} else {
				words = append(words, part)
			}
			afterLoneLetter = lone
		}
	}
	if words == nil && folded != "" {
		return []string{hex.EncodeToString([]byte(folded))}
	}
	return words
}

func dropSilent(r rune) rune {
	if r == '\'' || r >= utf8.RuneSelf && (strings.ContainsRune("’‘ʼ", r) || unicode.In(r, unicode.M, unicode.Cf)) {
		return -1
	}
	return r
}

func isSeparator(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// tellingWords leaves at least one word, as a company may be called "The Limited".
func tellingWords(all []string) []string {
	words := slices.DeleteFunc(slices.Clone(all), func(word string) bool { return word == "and" || word == "of" || word == "the" })
	if len(words) == 0 {
		return all
	}
	for len(words) > 1 && names.IsLegalForm(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return words
}

// spellings are the name run together, without and, if that differs, with its minor words.
func (n name) spellings() []string {
	if n.core == n.full {
		return []string{n.core}
	}
	return []string{n.core, n.full}
}

// initials are "" unless this is a company's name of several words.
func (n name) initials() string {
	if n.kind != domain.KindCompany || len(n.words) < 2 {
		return ""
	}
	return strings.Join(domain.Map(n.words, func(word string) string { return domain.FirstRunes(word, 1) }), "")
}

// descriptors end a company's formal name, but rarely its everyday one.
var descriptors = []string{
	"brands", "enterprises", "global", "group", "holding", "holdings", "industries", "international",
	"labs", "partners", "services", "software", "solutions", "systems", "technologies", "technology",
}

// everyday is core without the descriptors at its end.
func (n name) everyday() string {
	words := n.words
	for n.kind == domain.KindCompany && len(words) > 1 && slices.Contains(descriptors, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return strings.Join(words, "")
}

func letters(text string) int { return utf8.RuneCountInString(text) }
