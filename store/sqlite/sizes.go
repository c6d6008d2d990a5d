package sqlite

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/store"
	"interlock/store/sqlite/adjacency"
)

// lengthOf adds up the lengths of columns. octet_length takes each from its row's header, and reads no text.
func lengthOf(columns ...string) string {
	return strings.Join(domain.Map(columns, func(column string) string { return "coalesce(octet_length(" + column + "), 0)" }), " + ")
}

// sizeOf is SQL for the size of a node n.
var sizeOf = map[domain.Kind]string{
	domain.KindCompany:  lengthOf("n.name", "n.aliases", "n.description"),
	domain.KindPerson:   lengthOf("n.name", "n.aliases", "n.skills"),
	domain.KindMinister: lengthOf("n.name", "n.aliases"),
	domain.KindStory: lengthOf("n.title", "n.topics") + fmt.Sprintf(`
		+ coalesce((SELECT octet_length(body) FROM story_body WHERE story = n.id), 0)
		+ coalesce((SELECT octet_length(ambiguities) FROM story_ambiguities WHERE story = n.id), 0)
		+ coalesce((SELECT sum(%d + %s) FROM story_link WHERE story = n.id), 0)`, store.LinkBytes, lengthOf("spans")),
}

func (r reader) Sizes(ctx context.Context, kind domain.Kind, among []string, window domain.Window) (domain.Page[store.Sized], error) {
	if among != nil && len(among) == 0 {
		return domain.Page[store.Sized]{}, nil
	}
	var bound params
	text := "SELECT n.key, " + sizeOf[kind] + " FROM " + tableOf(kind) + " n WHERE n.key > " + bound.bind(afterKey(window))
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
			kind.Name(), sizeOf[kind.Name()], tableOf(kind.Name()), kind))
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
