package neo4j

import (
	"context"
	"fmt"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Each note of the journal is a Note node, which names the nodes that its write made by their element ids.

const everyNote = `MATCH (j:Note) USING INDEX SEEK j:Note(seq) WHERE j.seq > 0`

var nodeLabels = domain.Map(those(kinds.All, (*kinds.Kind).IsNode), func(kind *kinds.Kind) string { return string(kind.Name) })

// appendNote takes Cypher for the note's values, and for the element ids.
func appendNote(values, made string) string {
	return fmt.Sprintf(`
WITH %[1]s AS note, %[2]s AS made, coalesce(COLLECT { %[3]s RETURN j.seq ORDER BY j.seq DESC LIMIT 1 }[0], 0) AS head
CALL (head) { %[3]s AND j.seq < head - %[4]d DELETE j }
CREATE (:Note {seq: head + note[0], nonce: note[1], stage: note[2], touches: note[3], made: made})`, values, made, everyNote, store.JournalSpan)
}

func noteValues(note store.Note) []any {
	return []any{note.Weight(), note.Nonce, int(note.Stage), domain.Map(note.Touches, func(touch store.Touch) int64 { return int64(touch) })}
}

// beginningStep commits the note that goes before the parts of a Load.
func beginningStep() step {
	return step{"begin note", appendNote("row", "null"), serially, []row{{values: noteValues(store.NewNote(store.Begun))}}}
}

// withNote adds a write's note to its statements.
func withNote(statements []statement, note store.Note) []statement {
	noting := statement{name: "note", params: params{"note": noteValues(note)}}
	if len(note.Made) == 0 {
		noting.cypher = appendNote("$note", "null")
		return alongside(statements, noting)
	}
	var lookups []string
	for _, kind := range nodeLabels {
		if keys := domain.KeysOf(domain.Kind(kind), note.Made); len(keys) > 0 {
			noting.params["made"+kind] = escapeAll(keys)
			lookups = append(lookups, fmt.Sprintf(`COLLECT { UNWIND $made%[1]s AS key MATCH (n:%[1]s {key: key}) USING INDEX SEEK n:%[1]s(key) RETURN elementId(n) }`, kind))
		}
	}
	noting.cypher = appendNote("$note", strings.Join(lookups, " + "))
	// It comes after them all, since a node has its id only once it is written.
	return append(statements, noting)
}

func decodeNote(row list) store.Note {
	note := store.Note{Seq: row.whole(0), Nonce: at[int64](row, 1), Stage: store.Stage(row.whole(2))}
	touches := row.list(3)
	for i := range touches {
		note.Touches = append(note.Touches, store.Touch(at[int64](touches, i)))
	}
	note.Made = decodeAll(row.list(4), func(node list) domain.ID { return domain.ID{Kind: domain.Kind(node.text(0)), Key: node.key(1)} })
	return note
}

// LastNote implements store.Journal. It begins an empty journal, so that a nonce tells this database from any that replaces it.
func (s *Store) LastNote(ctx context.Context) (store.Note, error) {
	isFirm := func(note store.Note) bool { return note.Seq > 0 && note.Stage != store.Begun }
	last, err := s.newestNote(ctx)
	if err != nil || isFirm(last) {
		return last, err
	}
	err = s.locked(ctx, len(migrations), func(lock *session, _ int) (err error) {
		if last, err = s.newestNote(ctx); err != nil || isFirm(last) {
			return err
		}
		ending := store.NewNote(store.Unlisted)
		ending.Seq = last.Seq + ending.Weight()
		last = ending
		return lock.commitAfter(ctx, withNote(nil, ending))
	})
	return last, err
}

func (s *Store) newestNote(ctx context.Context) (store.Note, error) {
	rows, err := s.read(ctx, statement{name: "last note", cypher: everyNote + ` RETURN [[j.seq, j.nonce, j.stage, null, null]] ORDER BY j.seq DESC LIMIT 1`})
	if err != nil || len(rows) == 0 {
		return store.Note{}, err
	}
	return decodeNote(rows.list(0)), nil
}

// Notes implements store.Journal. As with LogMarks, the bookmarks make it wait for a commit that an earlier read saw in part.
func (s *Store) Notes(ctx context.Context, from int) ([]store.Note, error) {
	rows, err := s.read(ctx, statement{name: "notes", params: params{"from": from}, cypher: readNotes})
	return decodeAll(rows, decodeNote), err
}

var readNotes = `
MATCH (j:Note) USING INDEX SEEK j:Note(seq) WHERE j.seq >= $from
WITH j ORDER BY j.seq
RETURN collect([j.seq, j.nonce, j.stage, CASE WHEN j.seq > $from THEN j.touches END, COLLECT {
  UNWIND CASE WHEN j.seq > $from THEN j.made END AS made
  MATCH (n) WHERE elementId(n) = made
  UNWIND [label IN labels(n) WHERE label IN ['` + strings.Join(nodeLabels, "', '") + `']] AS kind
  RETURN [kind, n.key]
}])`
