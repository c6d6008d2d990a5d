package search

import (
	"cmp"
	"slices"
	"strconv"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// maxQueryWords bounds the cost of a long text. Its longest words find the candidates; all are scored.
const maxQueryWords = 6

// wholeName finds the names that the text spells out or abbreviates.
func wholeName(typed Name) []store.TermQuery {
	terms := typed.terms(roleWhole, domain.Distinct(append(typed.Wholes(), typed.Everyday()))...)
	terms = append(terms, typed.terms(roleSound, typed.Sound())...)
	if typed.kind == domain.KindCompany {
		terms = append(terms, typed.terms(roleInitials, typed.Core)...)
	}
	return []store.TermQuery{allOf(terms)}
}

// exactWords finds the names that hold each of the text's words, or a nickname for the first.
func exactWords(typed Name) []store.TermQuery {
	return []store.TermQuery{allOf(domain.Map(typed.longestWords(), typed.wordTerms)...)}
}

// sameStart finds the names that begin with the text.
func sameStart(typed Name) []store.TermQuery {
	starts := domain.Map(typed.spellings(), func(spelling string) string { return storedPrefix(spelling, startLengths) })
	return []store.TermQuery{allOf(typed.terms(roleStart, domain.Distinct(starts)...))}
}

// looseWords finds the names in which each of the text's words is whole, begun or misspelt,
// and the companies whose whole name it misspells.
func looseWords(typed Name) []store.TermQuery {
	queries := []store.TermQuery{allOf(domain.Map(typed.longestWords(), typed.looseTerms)...)}
	if typed.kind == domain.KindCompany && typed.Full != typed.Words[0] {
		var probes []string
		for _, spelling := range typed.spellings() {
			probes = append(probes, typoProbes(spelling)...)
		}
		queries = append(queries, allOf(typed.terms(roleTypo, probes...)))
	}
	return queries
}

// allButOneWord finds the names that looseWords would if the text had one word less.
func allButOneWord(typed Name) []store.TermQuery {
	groups := domain.Map(typed.longestWords(), typed.looseTerms)
	if len(groups) < 2 {
		return nil
	}
	queries := make([]store.TermQuery, len(groups))
	for i := range groups {
		queries[i] = allOf(slices.Concat(groups[:i], groups[i+1:])...)
	}
	return queries
}

// everyMatch finds all the names that reach filterScore.
func everyMatch(typed Name) []store.TermQuery {
	return slices.Concat(wholeName(typed), sameStart(typed), looseWords(typed))
}

func (n Name) wordTerms(word string) []string {
	return n.terms(roleWord, append([]string{word}, n.nicknames(word)...)...)
}

func (n Name) looseTerms(word string) []string {
	return slices.Concat(
		n.wordTerms(word),
		n.terms(roleStart, storedPrefix(word, startLengths)),
		n.terms(rolePrefix, storedPrefix(word, prefixLengths)),
		n.terms(roleTypo, typoProbes(word)...),
	)
}

func (n Name) longestWords() []string {
	words := domain.Distinct(n.Words)
	slices.SortStableFunc(words, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return words[:min(len(words), maxQueryWords)]
}

func (n Name) terms(as role, texts ...string) []string {
	return domain.Map(texts, func(text string) string { return term(n.kind, as, text) })
}

func allOf(groups ...[]string) store.TermQuery { return store.TermQuery{Groups: groups} }

// narrowed adds a term that every match must have.
func narrowed(query store.TermQuery, terms []string) store.TermQuery {
	query.Groups = append(slices.Clip(query.Groups), terms)
	return query
}

// inBand narrows a query to names of some lengths. An index steps through all bearers of a band's term,
// so where the query settles a first letter, it asks for only that part of the band.
func (n Name) inBand(query store.TermQuery, band int) store.TermQuery {
	openings := []string{""}
	for _, group := range query.Groups {
		if known := domain.Distinct(domain.Map(group, opening)); !slices.Contains(known, "") {
			openings = known
		}
	}
	return narrowed(query, n.terms(roleBand, domain.Map(openings, func(letter string) string { return strconv.Itoa(band) + letter })...))
}

func limited(queries []store.TermQuery, limit int) []store.TermQuery {
	for i := range queries {
		queries[i].Limit = limit
	}
	return queries
}

// TooBroad answers are never used: which matches they hold is the store's choice.
func TooBroad(query store.TermQuery, answer []kinds.Entity) bool {
	return query.Limit > 0 && len(answer) >= query.Limit
}
