package sqlite

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/store"
)

// reader implements store.Reader, on the read pool or inside a transaction.
type reader struct {
	conns interface {
		use(context.Context, func(*conn) error) error
		view(context.Context, func(*conn) error) error
	}
}

func readerOn(c *conn) reader { return reader{&pinned{conn: c}} }

func (r reader) query(ctx context.Context, s statement, visit func(*row)) error {
	return r.conns.use(ctx, func(c *conn) error { return c.query(ctx, s, visit) })
}

// consistently runs several reads on one view.
func (r reader) consistently(ctx context.Context, read func(reader) error) error {
	return r.conns.view(ctx, func(c *conn) error { return read(readerOn(c)) })
}

// all reads one value from each row.
func all[T any](ctx context.Context, r reader, s statement, scan func(*row) T) ([]T, error) {
	var items []T
	err := r.query(ctx, s, func(row *row) { items = append(items, scan(row)) })
	return items, err
}

// one reads the value in a statement's only row; the zero value if there is none.
func one[T any](ctx context.Context, r reader, s statement, scan func(*row) T) (T, error) {
	var item T
	err := r.query(ctx, s, func(row *row) { item = scan(row) })
	return item, err
}

// placed answers a list of keys from a statement whose first column is a place in that list.
func placed[T any](ctx context.Context, r reader, keys int, s statement, put func(*T, *row)) ([]T, error) {
	if keys == 0 {
		return nil, nil
	}
	answers := make([]T, keys)
	if err := r.query(ctx, s, func(row *row) { put(&answers[row.int()], row) }); err != nil {
		return nil, err
	}
	return answers, nil
}

// onePerKey is placed for at most one row for each key.
func onePerKey[T any](ctx context.Context, r reader, keys int, s statement, scan func(*row) T) ([]T, error) {
	return placed(ctx, r, keys, s, func(answer *T, row *row) { *answer = scan(row) })
}

// manyPerKey is placed for a list for each key, sorted unless compare is nil.
func manyPerKey[T any](ctx context.Context, r reader, keys int, s statement, scan func(*row) T, compare func(a, b T) int) ([][]T, error) {
	lists, err := placed(ctx, r, keys, s, func(answer *[]T, row *row) { *answer = append(*answer, scan(row)) })
	if compare != nil {
		for _, items := range lists {
			slices.SortFunc(items, compare)
		}
	}
	return lists, err
}

// keyed is a FROM clause that joins the keys in ?1, as k, to a table's rows.
// k.key is the place in the list. CROSS JOIN holds SQLite to the written order.
func keyed(table, alias string) string {
	return " FROM json_each(?1) k CROSS JOIN " + table + " " + alias + " ON " + alias + ".key = k.value "
}

// byKeys reads a record for each key.
func byKeys[T any](ctx context.Context, r reader, name string, of shape[T], keys []string) ([]T, error) {
	return onePerKey(ctx, r, len(keys), statement{name, "SELECT k.key, " + of.columns + keyed(of.table, "n"), args(list(keys))}, of.scan)
}

// byIDs gives a record for each row id. It reads each only once, since walks from many starts meet the same rows.
func byIDs[T any](ctx context.Context, r reader, name string, of shape[T], ids []uint32) ([]T, error) {
	text := "SELECT k.key, " + of.columns + " FROM json_each(?1) k CROSS JOIN " + of.table + " n ON n.id = k.value"
	distinct := slices.Compact(slices.Sorted(slices.Values(ids)))
	records, err := onePerKey(ctx, r, len(distinct), statement{name, text, args(list(distinct))}, of.scan)
	if err != nil {
		return nil, err
	}
	return domain.Map(ids, func(id uint32) T {
		place, _ := slices.BinarySearch(distinct, id)
		return records[place]
	}), nil
}

// nested describes a list that each of many parents has.
type nested[T any] struct {
	name string
	// parents is a FROM clause that has k as keyed does.
	parents string
	count   int
	of      shape[T]
	// ids selects the row ids in one parent's window, and total counts its whole list.
	ids, total string
	// by is "key" if ids selects keys instead.
	by      string
	args    params
	compare func(a, b T) int
}

func (n nested[T]) pages(ctx context.Context, r reader, window domain.Window) ([]domain.Page[T], error) {
	text := "SELECT k.key, " + n.of.columns + n.parents + "CROSS JOIN " + n.of.table + " n ON n." + cmp.Or(n.by, "id") + " IN (" + n.ids + ")"
	lists, err := manyPerKey(ctx, r, n.count, statement{n.name, text, n.args}, n.of.scan, n.compare)
	if err != nil || n.count == 0 {
		return nil, err
	}
	totals := make([]int, n.count)
	if window.Count {
		counting := statement{n.name + "-count", "SELECT k.key, (" + n.total + ")" + n.parents, n.args}
		if totals, err = onePerKey(ctx, r, n.count, counting, (*row).int); err != nil {
			return nil, err
		}
	}
	pages := make([]domain.Page[T], n.count)
	for i, items := range lists {
		pages[i] = domain.Cut(items, window, totals[i])
	}
	return pages, store.ChargeTotals(ctx, pages...)
}

// page reads a window onto a top-level list, and its total if the window asks.
func page[T any](ctx context.Context, r reader, items statement, scan func(*row) T, total string, window domain.Window) (domain.Page[T], error) {
	found, err := all(ctx, r, items, scan)
	count := 0
	if err == nil && window.Count {
		count, err = one(ctx, r, statement{items.name + "-count", total, items.args}, (*row).int)
	}
	if err == nil && !strings.HasPrefix(total, readCounter) {
		err = domain.MeterOf(ctx).Count(count)
	}
	return domain.Cut(found, window, count), err
}

// afterKey is the key that a window starts behind. No key is empty.
func afterKey(window domain.Window) string {
	if window.After == nil {
		return ""
	}
	return window.After.Key
}

func compareKeys[T domain.Node](a, b T) int { return strings.Compare(a.ID().Key, b.ID().Key) }

func compareStories(a, b *domain.Story) int {
	return cmp.Or(cmp.Compare(storyRecency(a.Published), storyRecency(b.Published)), strings.Compare(a.Key, b.Key))
}

func compareEmployments(a, b *domain.Employment) int {
	return cmp.Or(cmp.Compare(b.Start, a.Start), strings.Compare(a.Key, b.Key))
}
