package domain

import (
	"math"
	"time"
)

// Position is a place in a list's order. Each list uses Key and at most the
// fields that its order names; nil or "" there stands for an unknown value.
type Position struct {
	Key    string     `json:"k"`
	Text   string     `json:"t,omitempty"`
	Number *float64   `json:"n,omitempty"`
	Time   *time.Time `json:"at,omitempty"`
	Depth  int        `json:"d,omitempty"`
	Count  int        `json:"c,omitempty"`
	Kind   Kind       `json:"y,omitempty"`
}

// Window asks for part of a list.
type Window struct {
	// First is how many items to return. It may be 0.
	First int
	// After is the position to start behind; nil for the list's start.
	After *Position
	// Count asks for Page.Total.
	Count bool
}

// OnlyCounts reports whether the list's length is all that it takes to answer.
func (w Window) OnlyCounts() bool { return w.Count && w.First == 0 && w.After == nil }

// Everything is the window onto a whole list.
var Everything = Window{First: math.MaxInt32 - 1}

// Page is what a Window shows.
type Page[T any] struct {
	Items []T
	// More says that the list goes on behind Items.
	More bool
	// Total is the whole list's length, whatever After is; 0 unless it was asked for.
	Total int
}

// Cut makes a page from items that already start behind the window's position,
// and of which at least First+1 were fetched if there are so many.
func Cut[T any](items []T, window Window, total int) Page[T] {
	page := Page[T]{Items: items, More: len(items) > window.First}
	if page.More {
		page.Items = items[:window.First]
	}
	if len(page.Items) == 0 {
		page.Items = nil
	}
	if window.Count {
		page.Total = total
	}
	return page
}

// PageOf shows a window onto a whole, ordered list. behind reports whether an item comes after a position.
func PageOf[T any](all []T, window Window, behind func(T, Position) bool) Page[T] {
	rest := all
	for window.After != nil && len(rest) > 0 && !behind(rest[0], *window.After) {
		rest = rest[1:]
	}
	return Cut(rest, window, len(all))
}

// MapPage converts a page's items.
func MapPage[T, R any](page Page[T], convert func(T) R) Page[R] {
	return Page[R]{Map(page.Items, convert), page.More, page.Total}
}
