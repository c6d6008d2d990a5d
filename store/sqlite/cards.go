package sqlite

import (
	"context"
	"fmt"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

func (r reader) Cards(ctx context.Context, place int, tags []int64) ([][]store.Card, error) {
	text := fmt.Sprintf("SELECT k.key, c.key, c.body FROM json_each(?1) k CROSS JOIN card c ON c.tag%d = k.value", place)
	return placed(ctx, r, len(tags), statement{"cards", text, args(list(tags))}, func(cards *[]store.Card, row *row) {
		*cards = append(*cards, store.Card{Key: row.text(), Body: row.text()})
	})
}

func (r reader) CardKeys(ctx context.Context, prefix string, window domain.Window) (domain.Page[string], error) {
	last := len(prefix) - 1
	beyond := prefix[:last] + string(prefix[last]+1)
	// No key holds a NUL, so this is the least that comes after the position.
	from := max(prefix, afterKey(window)+"\x01")
	keys, err := all(ctx, r, statement{"card-keys", "SELECT key FROM card WHERE key >= ?1 AND key < ?2 ORDER BY key LIMIT ?3 + 0", args(from, beyond, window.First+1)}, (*row).text)
	total := 0
	if err == nil && window.Count {
		total, err = one(ctx, r, statement{"count-cards", "SELECT count(*) FROM card WHERE key >= ?1 AND key < ?2", args(prefix, beyond)}, (*row).int)
	}
	return domain.Cut(keys, window, total), err
}

func (w *writer) changeCards(changes *store.Changes) {
	const replacing = "ON CONFLICT DO UPDATE SET (tag0, tag1, tag2, body) = (excluded.tag0, excluded.tag1, excluded.tag2, excluded.body)"
	insert(w, into("card", "key, tag0, tag1, tag2, body", replacing), changes.Cards, func(add adder, c store.Card) {
		add(c.Key, c.TagAt(0), c.TagAt(1), c.TagAt(2), c.Body)
	})
	deleteWhere(w, "card", "key", changes.RemoveCards)
}

// owned is SQL for the provenance of a row n, and a FROM clause for the rows that have one.
func (t *table) owned() (provenance, rows string) {
	provenance, test := "n.provenance", "TRUE"
	switch t.kind {
	case kinds.Maids:
		provenance = t.parts[slices.IndexFunc(t.parts, func(p part) bool { return p.field == t.kind.Provenance })].read
		test = "EXISTS (SELECT 1 FROM maid WHERE person = n.id)"
	case kinds.StoryLinks:
		test = "(n.synced OR n.verdict IS NOT NULL)"
	}
	return "coalesce(" + provenance + ", '.')", " FROM " + t.name + " n WHERE " + test
}

// idsAtOnce is the stretch of a table that WalkOwned reads at a time.
const idsAtOnce = 20_000

// WalkOwned goes by the number that leads the table's primary key.
func (r reader) WalkOwned(ctx context.Context, kind *kinds.Kind, prefix string, visit func([]string) error) error {
	t := tables[kind]
	id, key := "n.id", shape{"n.key", nil}
	if kind.Key == nil {
		id = "n." + kind.From.SQL
		key = shapeOf(kind, slices.DeleteFunc(slices.Clone(t.cells), func(c cell) bool { return c.field == nil || c.field.Of == nil }))
	}
	provenance, rows := t.owned()
	last, err := one(ctx, r, statement{name: "last-id", text: "SELECT max(" + id + ") FROM " + t.name + " n"}, (*row).int)
	text := fmt.Sprintf("SELECT %s%s AND %s BETWEEN ?1 AND ?2 AND instr(%s, ?3) = 1", key.columns, rows, id, provenance)
	for first := 0; err == nil && first <= last; first += idsAtOnce {
		var keys []string
		keys, err = all(ctx, r, statement{"owned", text, args(first, first+idsAtOnce-1, prefix)}, func(row *row) string {
			if key.scan == nil {
				return row.text()
			}
			return kinds.KeyOf(key.scan(row))
		})
		if err == nil && keys != nil {
			err = visit(keys)
		}
	}
	return err
}

func (r reader) CountOwned(ctx context.Context, kind *kinds.Kind) (map[string]int, error) {
	provenance, rows := tables[kind].owned()
	text := fmt.Sprintf("SELECT substr(%[1]s, 1, instr(%[1]s, '.') - 1), count(*)%s GROUP BY 1", provenance, rows)
	counts := map[string]int{}
	return counts, r.query(ctx, statement{name: "count-owned", text: text}, func(row *row) {
		owner := row.text()
		counts[owner] = row.int()
	})
}
