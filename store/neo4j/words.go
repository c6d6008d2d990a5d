package neo4j

import (
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// wordsIndex names the full-text index of a kind's words.
func wordsIndex(kind domain.Kind) string { return strings.ToLower(string(kind)) + "_words" }

func wordsIndexes(labels ...domain.Kind) []string {
	return domain.Map(labels, func(label domain.Kind) string {
		return fullText(wordsIndex(label), string(label), "words", "whitespace")
	})
}

// hasWords is words.Has for a property.
func (t *translation) hasWords(item string, p store.Words) string {
	padded := domain.Map(p.AnyOf, func(phrases []string) any { return domain.Map(phrases, pad) })
	return fmt.Sprintf(`any(phrases IN %s WHERE all(phrase IN phrases WHERE %s.%s CONTAINS phrase))`, t.bind(append([]any{}, padded...)), item, p.Field.Neo4j)
}

func pad(phrase string) string { return " " + phrase + " " }

// withWords starts from Lucene, with a query for each list of phrases.
func (t *translation) withWords(node string, kind *kinds.Kind, p store.Words) condition {
	queries := domain.Map(p.AnyOf, func(phrases []string) string { return "+" + strings.Join(domain.Map(phrases, quoteTerm), " +") })
	source := fmt.Sprintf(`UNWIND %[2]s AS %[1]sQuery CALL db.index.fulltext.queryNodes('%[3]s', %[1]sQuery) YIELD node AS %[1]s`,
		node, t.bind(append([]string{}, queries...)), wordsIndex(kind.Name))
	return condition{check: t.hasWords(node, p), source: source}
}

// withRole binds a pattern, whose job is link, wherever the role has the longest word of one of the lists. A job may come more than once.
func (t *translation) withRole(pattern, link string, p store.Words) string {
	longest := domain.Map(p.AnyOf, func(phrases []string) string {
		return pad(slices.MaxFunc(phrases, func(a, b string) int { return len(a) - len(b) }))
	})
	return fmt.Sprintf(`UNWIND %[3]s AS %[2]sWord MATCH %[1]s USING TEXT INDEX %[2]s:WORKED_AT(role) WHERE %[2]s.role CONTAINS %[2]sWord`,
		pattern, link, t.bind(append([]string{}, domain.Distinct(longest)...)))
}
