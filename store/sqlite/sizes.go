package sqlite

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/adjacency"
)

// sizeOf is SQL for the size of a node n. octet_length takes a length from its row's header, and reads no text.
func sizeOf(t *table) string {
	var lengths []string
	fields := t.kind.Fields
	if t.kind == kinds.Stories {
		fields = slices.Concat(fields, kinds.Doubts.Fields)
	}
	for _, f := range fields {
		if f.Apart || f.Kind != t.kind && f.Type == kinds.LongText {
			lengths = append(lengths, fmt.Sprintf("(SELECT octet_length(%s) FROM %s_%[1]s WHERE %[2]s = n.id)", f.SQL, t.name))
		} else if f.Type == kinds.List || f.Type == kinds.LongText || f.Name == "name" || f.Name == "title" {
			lengths = append(lengths, "octet_length(n."+f.SQL+")")
		}
	}
	if t.kind == kinds.Stories {
		lengths = append(lengths,
			fmt.Sprintf("(SELECT sum(%d + octet_length(name)) FROM settlement WHERE story = n.id)", store.LinkBytes),
			fmt.Sprintf("(SELECT sum(%d + coalesce(octet_length(spans), 0)) FROM story_link WHERE story = n.id)", store.LinkBytes))
	}
	return "coalesce(" + strings.Join(lengths, ", 0) + coalesce(") + ", 0)"
}

func (r reader) Sizes(ctx context.Context, kind domain.Kind, among []string, window domain.Window) (domain.Page[store.Sized], error) {
	if among != nil && len(among) == 0 {
		return domain.Page[store.Sized]{}, nil
	}
	var bound params
	text := "SELECT n.key, " + sizeOf(tableOf(kind)) + " FROM " + tableOf(kind).name + " n WHERE n.key > " + bound.bind(afterKey(window))
	if among != nil {
		text += " AND n.key IN " + valuesOf(bound.bind(list(among)))
	}
	text += " ORDER BY n.key" + bound.limit(window.First+1)
	sizes, err := all(ctx, r, statement{"sizes", text, bound}, func(row *row) store.Sized {
		return store.Sized{ID: domain.ID{Kind: kind, Key: row.text()}, Bytes: row.int()}
	})
	return domain.Cut(sizes, window, 0), err
}

var matchSizes = func() string {
	var selects []string
	for kind := range adjacency.Story {
		selects = append(selects, fmt.Sprintf("SELECT '%s', n.key, %s FROM found CROSS JOIN %s n ON n.id = ref & 0xffffffff WHERE ref >> 32 = %d",
			kind.Name(), sizeOf(tableOf(kind.Name())), tableOf(kind.Name()).name, kind))
	}
	return `WITH found (ref) AS MATERIALIZED (
		SELECT DISTINCT t.rowid FROM json_each(?1) k CROSS JOIN entity_terms t WHERE entity_terms MATCH k.value LIMIT ?2 + 0)
		` + strings.Join(selects, " UNION ALL ")
}()

func (r reader) MatchSizes(ctx context.Context, terms []string, limit int) ([]store.Sized, error) {
	if len(terms) == 0 {
		return nil, nil
	}
	sizes, err := all(ctx, r, statement{"match-sizes", matchSizes, args(list(alternatives(terms)), limit)}, func(row *row) store.Sized {
		return store.Sized{ID: domain.ID{Kind: domain.Kind(row.text()), Key: row.text()}, Bytes: row.int()}
	})
	slices.SortFunc(sizes, func(a, b store.Sized) int { return a.ID.Compare(b.ID) })
	return sizes, err
}
