package sqlite

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/cespare/xxhash/v2"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// hashed is a words.Line as the index holds it. A contentless index keeps a deleted text's words until it is merged, so it holds none in the clear.
func hashed(line string) string {
	hashes := make([]byte, 0, 3*len(line))
	for word := range strings.FieldsSeq(line) {
		hashes = append(strconv.AppendUint(hashes, xxhash.Sum64String(word), 32), ' ')
	}
	return string(hashes)
}

// wordsTable names the index of a kind's words.
func (t *table) wordsTable() string { return t.name + "_words" }

// putWords keeps the index in step with the nodes of a kind that has one.
func (w *writer) putWords(t *table, changes []store.Change) {
	field := t.kind.Field(kinds.WordsName)
	lineOf := func(node kinds.Record) (line string) {
		if node != nil {
			line, _ = field.Get(node).(string)
		}
		return line
	}
	var stale []int64
	fresh := map[int64]string{}
	for _, change := range changes {
		id, before, after := w.id(t.node(change.Record())), lineOf(change.Before), lineOf(change.After)
		// A Before may lack what is kept apart, and so have no words though the index has some.
		if change.Before != nil && (before != after || after == "") {
			stale = append(stale, id)
		}
		if before != after && after != "" {
			fresh[id] = after
		}
	}
	deleteWhere(w, t.wordsTable(), "rowid", stale)
	insert(w, intoTextIndex(t.wordsTable(), "words"), slices.Sorted(maps.Keys(fresh)), func(add adder, id int64) { add(id, hashed(fresh[id])) })
}

// withWords passes the nodes that the index of their words finds.
func (s *selection) withWords(p store.Words) condition {
	if p.Field != s.kind.Field(kinds.WordsName) {
		s.refuse("Words in "+p.Field.Name, s.kind)
	}
	ways := domain.Map(p.AnyOf, func(phrases []string) string {
		return "(" + strings.Join(domain.Map(phrases, func(phrase string) string { return quoted(hashed(phrase)) }), " AND ") + ")"
	})
	found := "SELECT rowid AS id FROM " + s.wordsTable() + " WHERE FALSE"
	if len(ways) > 0 {
		found = "SELECT rowid AS id FROM " + s.wordsTable() + " WHERE " + s.wordsTable() + " MATCH " + s.bind(strings.Join(ways, " OR "))
	}
	if only := s.only("w"); only != "" {
		found = "SELECT w.id FROM (" + found + ") f CROSS JOIN " + s.name + " w ON w.id = f.id" + only
	}
	return condition{source: found, test: " AND +" + s.id + " IN (" + found + ")"}
}

// hasWords is SQL for words.Has on a column.
func (q *draft) hasWords(column string, p store.Words) string {
	ways := domain.Map(p.AnyOf, func(phrases []string) string {
		return strings.Join(domain.Map(phrases, func(phrase string) string { return "instr(" + column + ", " + q.bind(" "+phrase+" ") + ")" }), " AND ")
	})
	return "(" + strings.Join(append(ways, "FALSE"), " OR ") + ")"
}
