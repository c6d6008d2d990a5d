package search

import (
	"encoding/hex"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"interlock/domain"
	"interlock/domain/names"
)

// name is a stored name or a typed text, in the forms in which the two are compared.
type name struct {
	kind domain.Kind
	// literal is only folded, and rid of spare white space.
	literal string
	// words are those that tell names apart. A company's have no legal form and no "and", "of" or "the".
	// A person's are in reading order, without titles and asides.
	words []string
	// core is words run together; full is the same with no word left out.
	core, full string

	// form is a company's legal form, the same however it is spelled.
	form string
	// standard is core with the legal forms inside it spelled in one way: "Carton Corporation of America" has a "corp".
	standard string
	// unled is core without a first word that may be a legal form, as in "AB Norrvik", or else "".
	unled string

	// surname is the place in words of a person's last name.
	surname int
	// asides are the other words of a person's name, such as a nickname or a title. They find it, but need not be typed.
	asides []string
}

func parseName(kind domain.Kind, text string) name {
	literal := domain.CollapseSpace(fold(text))
	all := splitWords(literal)
	n := name{kind: kind, literal: literal, words: all, full: strings.Join(all, "")}
	if kind == domain.KindCompany {
		n.readCompany(text)
	} else {
		n.readPerson(text)
	}
	return n
}

func (n *name) readCompany(text string) {
	company := names.ParseCompany(text)
	n.form = company.Form
	if company.Unsure {
		n.unled = strings.Join(withoutMinorWords(splitWords(fold(company.Core))), "")
		company.Core = company.Leading + " " + company.Core
	}
	if company.Core != text {
		n.narrowTo(company.Core)
	}
	n.words = withoutMinorWords(n.words)
	// Punctuation may have hidden the form, as in "Acme-Corp".
	if last := len(n.words) - 1; n.form == "" && last > 0 && names.IsLegalForm(n.words[last]) {
		n.form, n.words = names.FormOf(n.words[last]), n.words[:last]
	}
	n.core = strings.Join(n.words, "")
	n.standard = n.core
	if slices.ContainsFunc(n.words, names.IsLegalForm) {
		n.standard = strings.Join(domain.Map(n.words, standardSpelling), "")
	}
}

func standardSpelling(word string) string {
	if names.IsLegalForm(word) {
		return names.FormOf(word)
	}
	return word
}

func (n *name) readPerson(text string) {
	person, all := names.ParsePerson(text), n.words
	if person.Name == text {
		n.core, n.standard, n.surname = n.full, n.full, len(all)-1
		return
	}
	n.narrowTo(person.Name)
	n.surname = len(n.words) - 1
	n.words = slices.Concat(n.words, splitWords(fold(person.Generation)))
	n.asides = slices.DeleteFunc(all, func(word string) bool { return slices.Contains(n.words, word) })
	n.core = strings.Join(n.words, "")
	n.standard = n.core
}

// narrowTo keeps only the words of a part of the name, if that has any.
func (n *name) narrowTo(part string) {
	if words := splitWords(fold(part)); len(words) > 0 {
		n.words = words
	}
}

// fold spells Hangul in letters instead of syllables, since it is typed and mistyped by the letter.
func fold(text string) string {
	folded := names.Fold(text)
	if !domain.IsASCII(folded) && strings.ContainsFunc(folded, func(r rune) bool { return '가' <= r && r <= '힣' }) {
		return norm.NFD.String(folded)
	}
	return folded
}

// splitWords splits at punctuation too, except in "o'neil" and between lone letters, as in "i.b.m." or "a/s".
// A text of symbols alone becomes one word, so that such a name can be found.
func splitWords(folded string) []string {
	words := make([]string, 0, strings.Count(folded, " ")+1)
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
	if len(words) == 0 && folded != "" {
		return []string{hex.EncodeToString([]byte(folded))}
	}
	return words
}

func dropSilent(r rune) rune {
	if r == '\'' || r == '’' || r == '‘' || r == 'ʼ' {
		return -1
	}
	return r
}

func isSeparator(r rune) bool {
	return (r < 'a' || r > 'z') && !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
}

// withoutMinorWords leaves at least one word.
func withoutMinorWords(all []string) []string {
	if !slices.ContainsFunc(all, isMinor) {
		return all
	}
	words := slices.DeleteFunc(slices.Clone(all), isMinor)
	if len(words) == 0 {
		return all
	}
	return words
}

func isMinor(word string) bool { return word == "and" || word == "of" || word == "the" }

// spellings are the name run together, without and, if that differs, with its minor words.
func (n name) spellings() []string {
	if n.core == n.full {
		return []string{n.core}
	}
	return []string{n.core, n.full}
}

func (n name) allWords() []string { return append(slices.Clip(n.words), n.asides...) }

// wholes are all the ways to write the whole name, run together.
func (n name) wholes() []string {
	wholes := n.spellings()
	for _, other := range []string{n.standard, n.unled} {
		if other != "" && !slices.Contains(wholes, other) {
			wholes = append(wholes, other)
		}
	}
	return wholes
}

// nicknames are what else a person may be called whose name begins with this word. A lone word may be a surname, and has none.
func (n name) nicknames(word string) []string {
	if n.kind == domain.KindCompany || n.surname < 1 || word != n.words[0] {
		return nil
	}
	return names.Nicknames(word)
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
