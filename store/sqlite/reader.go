package sqlite

import (
	"context"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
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

// recordsPerKey is placed for a list of records for each key, which it puts in their kind's order.
func (r reader) recordsPerKey(ctx context.Context, keys int, s statement, of *table) ([][]kinds.Record, error) {
	lists, err := placed(ctx, r, keys, s, func(answer *[]kinds.Record, row *row) { *answer = append(*answer, of.brief.scan(row)) })
	for _, records := range lists {
		of.kind.Order().Sort(records)
	}
	return lists, err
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
