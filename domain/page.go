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

// Position is the job's place in "latest start first, undated last, then by key".
func (e *Employment) Position() Position { return Position{Key: e.Key, Text: string(e.Start)} }

// Position is the story's place in "newest first, undated last, then by key".
func (s *Story) Position() Position { return Position{Key: s.Key, Time: s.Published} }

// Position is the company's place in an order.
func (c *Company) Position(order CompanyOrder) Position {
	position := Position{Key: c.Key}
	switch order.Field {
	case OrderByName:
		position.Text = c.SortName()
	case OrderByHeadcount:
		position.Number = asNumber(c.Headcount)
	case OrderByRevenue:
		position.Number = c.Revenue
	case OrderByFounded:
		position.Number = asNumber(c.Founded)
	}
	return position
}

func asNumber(whole *int) *float64 {
	if whole == nil {
		return nil
	}
	return new(float64(*whole))
}
