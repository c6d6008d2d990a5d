package feed

import (
	"cmp"
	"context"
	"math"
	"slices"

	"interlock/domain"
	"interlock/internal/claims"
	"interlock/store"
)

// History gives each node's changes and those of its links, under all its keys, newest first: from the newest, or from behind a cursor.
func History(ctx context.Context, from Source, nodes []domain.ID, behind *Cursor, first int) ([]domain.Page[*Change], error) {
	merged, err := claims.MergedKeys(ctx, from, nodes)
	if err != nil {
		return nil, err
	}
	keys := make([][]domain.ID, len(nodes))
	for i, node := range nodes {
		keys[i] = append(domain.IDs(node.Kind, merged[i]), node)
	}
	lists, err := from.EntriesBefore(ctx, domain.Map(slices.Concat(keys...), tagOf), cmp.Or(behind, &Cursor{Seq: math.MaxInt}).Seq, first+1)
	if err != nil {
		return nil, err
	}
	pages := make([]domain.Page[*Change], len(nodes))
	for i, own := range keys {
		page := domain.Cut(newestFirst(lists[:len(own)]), domain.Window{First: first}, 0)
		pages[i].More, lists = page.More, lists[len(own):]
		if pages[i].Items, err = passing(page.Items, Filter{About: own}); err != nil {
			return nil, err
		}
	}
	return pages, nil
}

// Recent gives the changes that pass a filter, newest first: from the newest, or from behind a cursor.
func Recent(ctx context.Context, from store.LogReader, filter Filter, behind *Cursor, first int) (domain.Page[*Change], error) {
	if len(filter.About) > 0 {
		return domain.Page[*Change]{}, domain.Invalid("newestFirst: it takes no filter by about: read the node's history")
	}
	head, err := Head(ctx, from)
	if err != nil {
		return domain.Page[*Change]{}, err
	}
	query := filter.query(0, head.Seq, first+1)
	if query.NewestFirst = true; behind != nil {
		query.Through = min(head.Seq, behind.Seq-1)
	}
	entries, err := from.Entries(ctx, query)
	if err != nil {
		return domain.Page[*Change]{}, err
	}
	changes, err := decode(entries[:min(first, len(entries))])
	return domain.Page[*Change]{Items: changes, More: len(entries) > first}, err
}

func newestFirst(lists [][]store.Entry) []store.Entry {
	entries := slices.Concat(lists...)
	slices.SortFunc(entries, func(a, b store.Entry) int { return b.Seq - a.Seq })
	return slices.CompactFunc(entries, func(a, b store.Entry) bool { return a.Seq == b.Seq })
}

// Deletion is the change that deleted a node, if nothing but the parting of its keys has happened to it since. Else it is nil.
func Deletion(ctx context.Context, from Source, node domain.ID) (*Change, error) {
	for behind, first := (*Cursor)(nil), 1; ; first = min(4*first, entriesAtOnce) {
		pages, err := History(ctx, from, []domain.ID{node}, behind, first)
		if err != nil {
			return nil, err
		}
		for _, c := range pages[0].Items {
			if c.Kind == Deleted && c.Type == string(node.Kind) {
				return c, nil
			} else if behind = &c.Cursor; !c.Moves() {
				return nil, nil
			}
		}
		if !pages[0].More || len(pages[0].Items) == 0 {
			return nil, nil
		}
	}
}
