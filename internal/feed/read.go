package feed

import (
	"cmp"
	"context"
	"math"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// Head is the cursor of the newest change. The graph shows all changes up to it to every later read.
func Head(ctx context.Context, from store.LogReader) (Cursor, error) {
	marks, err := from.LogMarks(ctx, 0)
	return Cursor(marks.Head), err
}

// Page is some of the changes that pass a filter.
type Page struct {
	Changes []*Change
	More    bool
	// Next is where to go on. Without More it is the log's head, past the changes that the filter left out.
	Next Cursor
}

// Read gives the first changes after a cursor, or for nil from the oldest that is kept.
// It fails with CodeCursorExpired if any that came after the cursor is gone.
func Read(ctx context.Context, from store.LogReader, filter Filter, after *Cursor, first int) (Page, error) {
	for {
		page, err := read(ctx, from, filter, after, first)
		// The oldest may be dropped while they are read.
		if after != nil || domain.CodeOf(err) != domain.CodeCursorExpired {
			return page, err
		}
	}
}

func read(ctx context.Context, from store.LogReader, filter Filter, after *Cursor, first int) (Page, error) {
	start := *cmp.Or(after, &Cursor{})
	marks, err := from.LogMarks(ctx, start.Seq)
	if err != nil {
		return Page{}, err
	} else if after == nil {
		start, marks.Asked = Cursor(marks.Floor), marks.Floor
	}
	head := Cursor(marks.Head)
	if err := start.check(marks); err != nil || start.Seq >= head.Seq {
		return Page{Next: start}, err
	}
	entries, err := from.Entries(ctx, filter.query(start.Seq, head.Seq, first+1))
	if err == nil {
		// Only a look afterwards shows that none was dropped meanwhile.
		marks, err = from.LogMarks(ctx, start.Seq)
	}
	if err != nil {
		return Page{}, err
	} else if err := start.check(marks); err != nil {
		return Page{}, err
	}
	page := Page{More: len(entries) > first, Next: head}
	if page.More {
		if entries, page.Next = entries[:first], start; first > 0 {
			page.Next = Cursor(entries[first-1].Mark)
		}
	}
	page.Changes, err = passing(entries, filter)
	return page, err
}

// At reads one change again, as erasures have left it. It gives nil if the log no longer has it.
func At(ctx context.Context, from store.LogReader, cursor Cursor) (*Change, error) {
	entries, err := from.Entries(ctx, store.LogQuery{After: cursor.Seq - 1, Through: cursor.Seq, Limit: 1})
	if err != nil || len(entries) == 0 || !entries[0].At.Equal(cursor.At) {
		return nil, err
	}
	changes, err := decode(entries)
	if err != nil {
		return nil, err
	}
	return changes[0], nil
}

// passing decodes entries. It applies the filter again, since two nodes may share a tag.
func passing(entries []store.Entry, filter Filter) ([]*Change, error) {
	changes, err := decode(entries)
	return slices.DeleteFunc(changes, func(c *Change) bool { return !filter.Passes(c) }), err
}

// History gives each node's changes and those of its links, newest first: from the newest, or from behind a cursor.
func History(ctx context.Context, from store.LogReader, nodes []domain.ID, behind *Cursor, first int) ([]domain.Page[*Change], error) {
	lists, err := from.EntriesBefore(ctx, domain.Map(nodes, tagOf), cmp.Or(behind, &Cursor{Seq: math.MaxInt}).Seq, first+1)
	if err != nil {
		return nil, err
	}
	pages := make([]domain.Page[*Change], len(lists))
	for i, entries := range lists {
		page := domain.Cut(entries, domain.Window{First: first}, 0)
		pages[i].More = page.More
		if pages[i].Items, err = passing(page.Items, Filter{About: nodes[i : i+1]}); err != nil {
			return nil, err
		}
	}
	return pages, nil
}
