package sqlite

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/store"
)

const entryColumns = "c.seq, c.at, c.topic, c.body"

var tagColumns = [store.MaxTags]string{"tag0", "tag1", "tag2"}

func (r *row) mark() store.Mark { return store.Mark{Seq: r.int(), At: time.UnixMicro(r.int64()).UTC()} }

func (r *row) entry() store.Entry {
	return store.Entry{Mark: r.mark(), Topic: r.text(), Body: r.text()}
}

func (r reader) LogMarks(ctx context.Context, asked int) (marks store.LogMarks, err error) {
	const text = `SELECT 0, seq, at FROM change WHERE seq = (SELECT min(seq) FROM change) AND topic IS NULL
		UNION ALL SELECT 1, seq, at FROM change WHERE seq = (SELECT max(seq) FROM change)
		UNION ALL SELECT 2, seq, at FROM change WHERE seq = ?1`
	err = r.query(ctx, statement{"log-marks", text, args(asked)}, func(row *row) {
		which := []*store.Mark{&marks.Floor, &marks.Head, &marks.Asked}[row.int()]
		*which = row.mark()
	})
	return marks, err
}

// nearestWith selects the first so many entries that have k.value in any of the columns, each by a range of its index.
func nearestWith(columns []string, condition, order, limit string) string {
	ranges := domain.Map(columns, func(column string) string {
		return fmt.Sprintf("SELECT seq FROM (SELECT seq FROM change INDEXED BY change_by_%[1]s WHERE %[1]s = k.value AND %s %s%s)", column, condition, order, limit)
	})
	return strings.Join(ranges, " UNION ALL ") + " " + order + limit
}

func (r reader) Entries(ctx context.Context, query store.LogQuery) ([]store.Entry, error) {
	var p params
	order := "ORDER BY seq" + query.Direction()
	condition, limit := "seq > "+p.bind(query.After)+" AND seq <= "+p.bind(query.Through), p.limit(query.Limit)
	withAny := func(values string, columns ...string) string {
		return fmt.Sprintf("seq IN (SELECT DISTINCT f.seq FROM json_each(%s) k CROSS JOIN change f ON f.seq IN (%s) ORDER BY f.seq%s%s)",
			p.bind(values), nearestWith(columns, condition, order, limit), query.Direction(), limit)
	}
	name := "entries"
	switch {
	case len(query.Tags) > 0:
		if len(query.Topics) > 0 {
			condition += " AND topic IN " + valuesOf(p.bind(list(query.Topics)))
		}
		name, condition = "entries-by-tag", withAny(list(query.Tags), tagColumns[:]...)
	case len(query.Topics) > 0:
		name, condition = "entries-by-topic", withAny(list(query.Topics), "topic")
	default:
		condition += " AND +topic IS NOT NULL"
	}
	return all(ctx, r, statement{name, "SELECT " + entryColumns + " FROM change c WHERE " + condition + " " + order + limit, p}, (*row).entry)
}

func (r reader) EntriesBefore(ctx context.Context, tags []int64, before, limit int) ([][]store.Entry, error) {
	p := args(list(tags), before)
	text := "SELECT k.key, " + entryColumns + " FROM json_each(?1) k CROSS JOIN change c ON c.seq IN (" +
		nearestWith(tagColumns[:], "seq < ?2", "ORDER BY seq DESC", p.limit(limit)) + ")"
	lists, err := placed(ctx, r, len(tags), statement{"entries-before", text, p}, func(entries *[]store.Entry, row *row) {
		*entries = append(*entries, row.entry())
	})
	// SQLite would hold every long body to sort them, before the meter had seen one.
	for _, entries := range lists {
		slices.SortFunc(entries, func(a, b store.Entry) int { return b.Seq - a.Seq })
	}
	return lists, err
}

func (w *writer) changeLog(log store.LogChanges) {
	const rewriting = "ON CONFLICT DO UPDATE SET (tag0, tag1, tag2, body) = (excluded.tag0, excluded.tag1, excluded.tag2, excluded.body)"
	const columns = "seq, at, topic, tag0, tag1, tag2, body"
	put := func(add adder, seq any, e store.Entry) {
		add(seq, e.At.UnixMicro(), e.Topic, e.TagAt(0), e.TagAt(1), e.TagAt(2), e.Body)
	}
	insert(w, into("change", columns, rewriting), log.Rewrite, func(add adder, e store.Entry) { put(add, e.Seq, e) })
	// Without a seq, SQLite takes the one after the highest.
	insert(w, into("change", columns, ""), log.Append, func(add adder, e store.Entry) { put(add, nil, e) })
	if log.DropThrough > 0 {
		w.exec(statement{"drop-entries", "DELETE FROM change WHERE seq < ?1", args(log.DropThrough)})
		w.exec(statement{"floor-entry", "UPDATE change SET (topic, tag0, tag1, tag2, body) = (NULL, NULL, NULL, NULL, NULL) WHERE seq = ?1", args(log.DropThrough)})
	}
}
