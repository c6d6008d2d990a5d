package search

import (
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"interlock/domain"
	"interlock/domain/kinds"
)

// role says what a term stands for. Terms are stored, so changing how they are made needs a text rebuild.
type role string

const (
	roleWhole      role = "n" // the whole name, run together
	roleSound      role = "k" // the whole name, however it is transliterated
	roleInitials   role = "i"
	roleStart      role = "s" // the first letters of the name, run together
	roleWord       role = "w"
	rolePrefix     role = "p" // the first letters of a word other than the first
	roleTypo       role = "t" // a word, or a company's whole name, with a third left out
	roleBand       role = "b" // how long the name is: alone, and with each letter that opens it or a word of it
	roleIdentifier role = "d"
	roleSample     role = "r" // membership of a fixed sample of all entities
)

const maxTermBytes = 64

var (
	startLengths  = []int{1, 2, 3, 4, 6, 8, 10, 13}
	prefixLengths = []int{1, 2, 3, 4, 6}
	// bandEnds are the greatest lengths in each band of names but the last.
	bandEnds = []int{4, 6, 8, 10, 13, 18}
)

// Sample n holds one in 8ⁿ of all entities, and is part of sample n-1.
const (
	sampleBits  = 3
	sampleCount = 7
)

// Terms returns the terms under which an entity must be stored to be found; a placeholder has only its identifiers'.
func Terms(entity kinds.Entity) []string {
	var terms []string
	for _, text := range entity.Names().All() {
		name := ParseName(entity.ID().Kind, text)
		terms = append(terms, nameTerms(name)...)
		if latin, differs := name.inLatin(); differs {
			terms = append(terms, nameTerms(latin)...)
		}
	}
	named := terms != nil
	for _, identifier := range entity.Names().Identifiers {
		terms = append(terms, identifierTerm(entity.ID().Kind, identifier))
	}
	hash := crc32.ChecksumIEEE([]byte(entity.ID().Key))
	for sample := 1; named && sample <= sampleCount && hash%(1<<(sample*sampleBits)) == 0; sample++ {
		terms = append(terms, term(entity.ID().Kind, roleSample, strconv.Itoa(sample)))
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}

func nameTerms(n Name) []string {
	if n.Core == "" {
		return nil
	}
	terms := make([]string, 0, 32)
	add := func(as role, texts ...string) {
		for _, text := range texts {
			terms = append(terms, term(n.kind, as, text))
		}
	}
	band := strconv.Itoa(bandOf(letters(n.Core)))
	add(roleBand, band)
	if initials := n.Initials(); initials != "" {
		add(roleInitials, initials)
	}
	add(roleWhole, n.Wholes()...)
	add(roleSound, n.Sound())
	for _, spelling := range n.spellings() {
		add(roleStart, prefixes(spelling, startLengths)...)
		add(roleBand, band+domain.FirstRunes(spelling, 1))
		if n.kind == domain.KindCompany {
			add(roleTypo, typoKeys(spelling)...)
		}
	}
	for i, word := range n.allWords() {
		add(roleWord, word)
		add(roleBand, band+domain.FirstRunes(word, 1))
		add(roleTypo, typoKeys(word)...)
		if i > 0 {
			add(rolePrefix, prefixes(word, prefixLengths)...)
		}
	}
	return terms
}

// term begins with the kind, so that a search for companies reads no list of people.
func term(kind domain.Kind, as role, text string) string {
	whole := string(unicode.ToLower(rune(kind[0]))) + string(as) + text
	if len(whole) > maxTermBytes {
		return strings.ToValidUTF8(whole[:maxTermBytes], "")
	}
	return whole
}

// opening is the letter with which a term's bearers have a word or a name begin, or "" if its role does not tell.
func opening(term string) string {
	if as := role(term[1:2]); as == roleWord || as == roleStart {
		return domain.FirstRunes(term[2:], 1)
	}
	return ""
}

// prefixes returns the text's beginnings of the given lengths that are shorter than itself.
func prefixes(text string, lengths []int) []string {
	shorter, _ := slices.BinarySearch(lengths, letters(text))
	return domain.Map(lengths[:shorter], func(length int) string { return domain.FirstRunes(text, length) })
}

// storedPrefix is the longest prefix that is stored for everything longer that begins with the text.
func storedPrefix(text string, lengths []int) string {
	fitting, _ := slices.BinarySearch(lengths, letters(text)+1)
	return domain.FirstRunes(text, lengths[fitting-1])
}

func bandOf(length int) int {
	band, _ := slices.BinarySearch(bandEnds, length)
	return band
}
