package sqlite

import (
	"context"
	"database/sql/driver"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/adjacency"
)

// wanted names a row by its key or its id. Without a kind it names none.
type wanted struct {
	kind *kinds.Kind
	by   any
}

// gather reads rows of any tables in one statement. It reads each only once, since walks from many starts meet the same rows.
func (r reader) gather(ctx context.Context, name, column string, rows []wanted) ([]kinds.Record, error) {
	records, values, commas := make(map[wanted]kinds.Record, len(rows)), map[*kinds.Kind][]any{}, 0
	for _, w := range rows {
		if _, listed := records[w]; !listed && w.kind != nil {
			records[w], values[w.kind] = nil, append(values[w.kind], w.by)
		}
	}
	for kind := range values {
		commas = max(commas, strings.Count(tables[kind].brief.columns, ","))
	}
	var bound params
	var selects []string
	for i, kind := range kinds.All {
		if t := tables[kind]; values[kind] != nil {
			padding := strings.Repeat(", NULL", commas-strings.Count(t.brief.columns, ","))
			selects = append(selects, fmt.Sprintf("SELECT %d, k.key, %s%s FROM json_each(%s) k CROSS JOIN %s n ON n.%s = k.value%s",
				i, t.brief.columns, padding, bound.bind(list(values[kind])), t.name, column, t.only("n")))
		}
	}
	var err error
	if selects != nil {
		err = r.query(ctx, statement{name, strings.Join(selects, " UNION ALL "), bound}, func(row *row) {
			kind := kinds.All[row.int()]
			w := wanted{kind, values[kind][row.int()]}
			records[w] = tables[kind].brief.scan(row)
		})
	}
	return domain.Map(rows, func(w wanted) kinds.Record { return records[w] }), err
}

func (r reader) Nodes(ctx context.Context, ids []domain.ID) ([]kinds.Record, error) {
	return r.gather(ctx, "nodes", "key", domain.Map(ids, func(id domain.ID) wanted { return wanted{kinds.Named(id.Kind), id.Key} }))
}

// refOf is SQL for the ref of the node whose JSON id is at the path in k.value; NULL if there is none.
func refOf(path string) string {
	text := "CASE k.value ->> '" + path + ".Kind'"
	for kind := range adjacency.Kinds {
		text += fmt.Sprintf(" WHEN '%s' THEN (SELECT %d + id FROM %s WHERE key = k.value ->> '%s.Key')",
			kind.Name(), kind.Ref(0), kinds.Named(kind.Name()).SQL, path)
	}
	return text + " END"
}

// listedRef is the ref for k in a list of ids.
var listedRef = refOf("$")

func (r reader) Exist(ctx context.Context, kind *kinds.Kind, keys []string) ([]bool, error) {
	return onePerKey(ctx, r, len(keys), statement{"exist", "SELECT k.key" + tables[kind].keyed("n"), args(list(keys))}, found)
}

func found(*row) bool { return true }

func (r reader) Records(ctx context.Context, kind *kinds.Kind, keys []string) ([]kinds.Record, error) {
	t := tables[kind]
	text := "SELECT k.key, " + t.whole.columns + t.keyed("n")
	return onePerKey(ctx, r, len(keys), statement{kind.SQL + "-by-key", text, args(list(keys))}, func(row *row) kinds.Record {
		if isAttachment(kind) && !slices.ContainsFunc(row.values[row.next+1:], func(value driver.Value) bool { return value != nil }) {
			return nil
		}
		return t.whole.scan(row)
	})
}

func (r reader) MaidHolders(ctx context.Context, maids []string) ([][]*kinds.Person, error) {
	people := tables[kinds.People]
	text := "SELECT k.key, " + people.brief.columns + ` FROM json_each(?1) k
		CROSS JOIN maid m ON m.maid = unhex(k.value, '-') CROSS JOIN person n ON n.id = m.person`
	holders, err := r.recordsPerKey(ctx, len(maids), statement{"maid-holders", text, args(list(maids))}, people)
	return domain.Map(holders, kinds.As[*kinds.Person]), err
}

func (r reader) Counts(ctx context.Context) (store.Counts, error) {
	rows := map[string]int{}
	err := r.query(ctx, statement{name: "counts", text: "SELECT name, value FROM counter"}, func(row *row) {
		table := row.text()
		rows[table] = row.int()
	})
	return store.Counts{
		Companies: rows[kinds.Companies.SQL], People: rows[kinds.People.SQL], Ministers: rows[kinds.Ministers.SQL],
		Stories: rows[kinds.Stories.SQL], Employments: rows[kinds.Employments.SQL], Mentions: rows[kinds.StoryLinks.SQL],
	}, err
}

const readCounter = "SELECT value FROM counter WHERE name = "

// counted selects how many rows a table has.
func counted(table string) string { return readCounter + "'" + table + "'" }
