// Package paged holds a list for each of millions of ids, in pages that never change once they are written.
// So a copy is a snapshot, which needs no lock, and a change costs only the pages that it replaces.
package paged

import (
	"cmp"
	"reflect"
	"slices"
)

const idsPerPage = 128

type page[T any] struct {
	items []T
	// bounds has the start of each id's list, and the end of the last.
	bounds [idsPerPage + 1]uint32
}

func (p *page[T]) of(place uint32) []T {
	if p == nil {
		return nil
	}
	return p.items[p.bounds[place]:p.bounds[place+1]:p.bounds[place+1]]
}

func (p *page[T]) bytes() int {
	if p == nil {
		return 0
	}
	return int(reflect.TypeFor[page[T]]().Size()) + cap(p.items)*int(reflect.TypeFor[T]().Size())
}

// Lists is empty at first. Items should hold no pointers, so that they cost the garbage collector nothing.
type Lists[T any] struct {
	pages  []*page[T]
	bytes  int
	staged []list[T]
}

type list[T any] struct {
	id    uint32
	items []T
}

// Of gives an id's list, which must not be changed.
func (l *Lists[T]) Of(id uint32) []T {
	if int(id/idsPerPage) >= len(l.pages) {
		return nil
	}
	return l.pages[id/idsPerPage].of(id % idsPerPage)
}

// One gives the first item of an id's list, or else the zero value.
func (l *Lists[T]) One(id uint32) (item T) {
	if items := l.Of(id); len(items) > 0 {
		return items[0]
	}
	return item
}

// Bytes is the memory that the pages take.
func (l *Lists[T]) Bytes() int { return l.bytes }

// Set replaces an id's list at the next Flush. Copies are taken only after that.
func (l *Lists[T]) Set(id uint32, items ...T) { l.staged = append(l.staged, list[T]{id, items}) }

// Flush applies the calls of Set, of which an id's last counts.
func (l *Lists[T]) Flush() {
	staged := l.staged
	slices.SortStableFunc(staged, func(a, b list[T]) int { return cmp.Compare(a.id, b.id) })
	ids := make([]uint32, len(staged))
	for i := range staged {
		ids[i] = staged[i].id
	}
	l.staged = nil
	l.Rewrite(ids, func(id uint32, _, into []T) []T {
		var last []T
		for ; len(staged) > 0 && staged[0].id == id; staged = staged[1:] {
			last = staged[0].items
		}
		return append(into, last...)
	})
}

// Rewrite replaces the lists of some ids, which it sorts. fill is called once for each, in order, and appends the new list.
func (l *Lists[T]) Rewrite(ids []uint32, fill func(id uint32, old, into []T) []T) {
	if len(ids) == 0 {
		return
	}
	slices.Sort(ids)
	ids = slices.Compact(ids)
	pages := make([]*page[T], max(len(l.pages), int(ids[len(ids)-1]/idsPerPage)+1))
	copy(pages, l.pages)
	var items []T
	for len(ids) > 0 {
		number := ids[0] / idsPerPage
		old, fresh := pages[number], new(page[T])
		items = items[:0]
		for place := range uint32(idsPerPage) {
			if id := number*idsPerPage + place; len(ids) > 0 && ids[0] == id {
				items, ids = fill(id, old.of(place), items), ids[1:]
			} else {
				items = append(items, old.of(place)...)
			}
			fresh.bounds[place+1] = uint32(len(items))
		}
		if fresh.items = slices.Clone(items); len(items) == 0 {
			fresh = nil
		}
		pages[number], l.bytes = fresh, l.bytes+fresh.bytes()-old.bytes()
	}
	l.pages = pages
}
