package neo4j

import (
	"context"
	"fmt"
	"strings"
	"time"

	"interlock/domain"
	"interlock/store"
)

// Each entry of the log is a Change node. The last one that was dropped stays without a topic, and is then the first.

var tagProperties = [store.MaxTags]string{"tag0", "tag1", "tag2"}

// entryBodies is the source of the stubs that stand for long ones.
const entryBodies = "Change.body"

var entryColumns = fmt.Sprintf(`[c.seq, c.at, c.topic, CASE WHEN size(c.body) > %d THEN {source: '%s', key: c.seq, chars: size(c.body)} ELSE c.body END]`, longChars, entryBodies)

const everyEntry = `MATCH (c:Change) USING INDEX SEEK c:Change(seq) WHERE c.seq > 0`

func decodeMark(row list) store.Mark {
	if row == nil || row[0] == nil {
		return store.Mark{}
	}
	return store.Mark{Seq: row.whole(0), At: time.UnixMicro(at[int64](row, 1)).UTC()}
}

func decodeEntry(row list) store.Entry {
	return store.Entry{Mark: decodeMark(row), Topic: row.text(2), Body: row.text(3)}
}

// LogMarks implements store.LogReader. A commit shows bit by bit, so the head may be seen before the indexes have all
// of its write. But this read's bookmark covers that commit, and makes the next read wait until it is applied whole.
func (s *Store) LogMarks(ctx context.Context, asked int) (store.LogMarks, error) {
	rows, err := s.read(ctx, statement{name: "log marks", params: params{"asked": asked}, cypher: `
RETURN [
  COLLECT { ` + everyEntry + ` WITH c ORDER BY c.seq LIMIT 1 WHERE c.topic IS NULL RETURN [c.seq, c.at] }[0],
  COLLECT { ` + everyEntry + ` RETURN [c.seq, c.at] ORDER BY c.seq DESC LIMIT 1 }[0],
  COLLECT { MATCH (c:Change {seq: $asked}) USING INDEX SEEK c:Change(seq) RETURN [c.seq, c.at] }[0]
]`})
	if err != nil {
		return store.LogMarks{}, err
	}
	return store.LogMarks{Floor: decodeMark(rows.list(0)), Head: decodeMark(rows.list(1)), Asked: decodeMark(rows.list(2))}, nil
}

// nearestWith binds c to the first entries that have value in each of the properties. Ordering by the whole index lets each stop at the limit.
func nearestWith(properties []string, condition, direction string) string {
	ranges := domain.Map(properties, func(property string) string {
		return fmt.Sprintf(`MATCH (c:Change) USING INDEX SEEK c:Change(%[1]s, seq) WHERE c.%[1]s = value AND %[2]s
  RETURN c ORDER BY c.%[1]s%[3]s, c.seq%[3]s LIMIT $limit`, property, condition, direction)
	})
	return "CALL (value) {\n  " + strings.Join(ranges, "\n  UNION ALL ") + "\n}"
}

// Entries implements store.LogReader.
func (s *Store) Entries(ctx context.Context, query store.LogQuery) ([]store.Entry, error) {
	condition := `c.seq > $after AND c.seq <= $through`
	name, matching := "entries", `MATCH (c:Change) USING INDEX SEEK c:Change(seq) WHERE `+condition+` AND c.topic <> '' WITH c`
	switch {
	case len(query.Tags) > 0:
		if len(query.Topics) > 0 {
			condition += ` AND c.topic IN $topics`
		}
		name, matching = "entries by tag", "UNWIND $tags AS value\n"+nearestWith(tagProperties[:], condition, query.Direction())+" WITH DISTINCT c"
	case len(query.Topics) > 0:
		name, matching = "entries by topic", "UNWIND $topics AS value\n"+nearestWith([]string{"topic"}, condition, query.Direction())+" WITH DISTINCT c"
	}
	rows, err := s.readRows(ctx, statement{
		name: name, cypher: matching + " ORDER BY c.seq" + query.Direction() + " LIMIT $limit\nWITH " + entryColumns + " AS row",
		params: params{"after": query.After, "through": query.Through, "topics": query.Topics, "tags": query.Tags, "limit": query.Limit},
	})
	return decodeAll(rows, decodeEntry), err
}

// EntriesBefore implements store.LogReader.
func (s *Store) EntriesBefore(ctx context.Context, tags []int64, before, limit int) ([][]store.Entry, error) {
	if len(tags) == 0 {
		return nil, nil
	}
	groups, err := s.readGroups(ctx, statement{name: "entries before", params: params{"tags": tags, "before": before, "limit": limit}, cypher: `
UNWIND range(0, size($tags) - 1) AS place
WITH place, $tags[place] AS value
CALL (value) {
` + nearestWith(tagProperties[:], `c.seq < $before`, " DESC") + `
  WITH c ORDER BY c.seq DESC LIMIT $limit
  RETURN collect(` + entryColumns + `) AS entries
}
UNWIND [place] + entries AS row`})
	lists := make([][]store.Entry, len(tags))
	for _, g := range groups {
		lists[g.number] = decodeAll(g.rows, decodeEntry)
	}
	return lists, err
}

const appendEntries = `
WITH coalesce(COLLECT { ` + everyEntry + ` RETURN c.seq ORDER BY c.seq DESC LIMIT 1 }[0], 0) AS head
UNWIND range(0, size($entries) - 1) AS place
WITH head + place + 1 AS seq, $entries[place] AS e
CREATE (:Change {seq: seq, at: e[0], topic: e[1], body: e[2], tag0: e[3], tag1: e[4], tag2: e[5]})`

func entryRow(e store.Entry) []any {
	return []any{e.At.UnixMicro(), e.Topic, e.Body, e.TagAt(0), e.TagAt(1), e.TagAt(2)}
}

// withLog adds the changes to the log to statements for the lock's own transaction, whose commit puts the entries in the order of writes.
func withLog(statements []statement, log store.LogChanges) []statement {
	if len(log.Append) > 0 {
		entries := domain.Map(log.Append, entryRow)
		appending := statement{name: "append entries", cypher: appendEntries, params: params{"entries": entries}}
		statements = alongside(statements, appending)
	}
	if len(log.Rewrite) > 0 {
		rows := domain.Map(log.Rewrite, func(e store.Entry) any { return []any{e.Seq, entryRow(e)} })
		statements = append(statements, statement{name: "rewrite entries", params: params{"rows": rows},
			cypher: `UNWIND $rows AS row MATCH (c:Change {seq: row[0]}) USING INDEX SEEK c:Change(seq)
WITH c, row[1] AS e SET c.body = e[2], c.tag0 = e[3], c.tag1 = e[4], c.tag2 = e[5]`})
	}
	if log.DropThrough > 0 {
		through := params{"through": log.DropThrough}
		statements = append(statements,
			statement{name: "drop entries", params: through, cypher: everyEntry + ` AND c.seq < $through DELETE c`},
			statement{name: "floor entry", params: through, cypher: `MATCH (c:Change {seq: $through}) USING INDEX SEEK c:Change(seq) SET c = {seq: c.seq, at: c.at}`})
	}
	return statements
}

// alongside has a statement run at the start of the last. A round trip of its own would make a small write a sixth slower.
func alongside(statements []statement, extra statement) []statement {
	last := len(statements) - 1
	if last < 0 {
		return append(statements, extra)
	}
	statements[last].cypher = "CALL () {" + extra.cypher + "\n}\n" + statements[last].cypher
	statements[last].params = merged(extra.params, statements[last].params)
	return statements
}
