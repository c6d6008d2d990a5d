package model

import (
	"cmp"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/store"
)

// Order is the order of one kind of list.
type Order[T any] struct {
	Position func(T) domain.Position
	// before compares two positions by everything that counts ahead of their keys.
	before func(a, b domain.Position) int
}

// The orders of the lists that do not go by key.
var (
	EmploymentOrder = Order[*domain.Employment]{(*domain.Employment).Position, func(a, b domain.Position) int {
		return strings.Compare(b.Text, a.Text)
	}}
	StoryOrder = Order[*domain.Story]{(*domain.Story).Position, func(a, b domain.Position) int {
		if a.Time == nil || b.Time == nil {
			return unknownLast(a.Time, b.Time)
		}
		return b.Time.Compare(*a.Time)
	}}
	ColleagueOrder = Order[store.Colleague]{store.Colleague.Position, func(a, b domain.Position) int {
		return a.Depth - b.Depth
	}}
	CoMentionOrder = Order[store.CoMention]{store.CoMention.Position, func(a, b domain.Position) int {
		return cmp.Or(a.Depth-b.Depth, b.Count-a.Count, cmp.Compare(a.Kind, b.Kind))
	}}
	InvestmentOrder = KeyOrder(func(i *domain.Investment) string { return i.Key })
)

// KeyOrder goes by the bytes of a key.
func KeyOrder[T any](key func(T) string) Order[T] {
	return Order[T]{
		Position: func(item T) domain.Position { return domain.Position{Key: key(item)} },
		before:   func(_, _ domain.Position) int { return 0 },
	}
}

// NodeOrder is KeyOrder for nodes.
func NodeOrder[T domain.Node]() Order[T] {
	return KeyOrder(func(node T) string { return node.ID().Key })
}

// CompanyOrder is the order that Query.companies was asked for.
func CompanyOrder(order domain.CompanyOrder) Order[*domain.Company] {
	direction := 1
	if order.Descending {
		direction = -1
	}
	return Order[*domain.Company]{
		Position: func(company *domain.Company) domain.Position { return company.Position(order) },
		before: func(a, b domain.Position) int {
			if a.Number == nil || b.Number == nil {
				return cmp.Or(unknownLast(a.Number, b.Number), direction*strings.Compare(a.Text, b.Text))
			}
			return direction * cmp.Compare(*a.Number, *b.Number)
		},
	}
}

func unknownLast[T any](a, b *T) int {
	switch {
	case a == nil && b != nil:
		return 1
	case a != nil && b == nil:
		return -1
	}
	return 0
}

func (o Order[T]) compare(a, b domain.Position) int {
	return cmp.Or(o.before(a, b), strings.Compare(a.Key, b.Key))
}

// Sort orders the items in place and returns them.
func (o Order[T]) Sort(items []T) []T {
	slices.SortFunc(items, func(a, b T) int { return o.compare(o.Position(a), o.Position(b)) })
	return items
}

// Page is what the window shows of a whole, ordered list.
func (o Order[T]) Page(all []T, window domain.Window) domain.Page[T] {
	return domain.PageOf(all, window, func(item T, after domain.Position) bool {
		return o.compare(o.Position(item), after) > 0
	})
}

// nodesWhere lists the nodes that pass the test, by key.
func nodesWhere[K comparable, T domain.Node](table map[K]T, passes func(T) bool) []T {
	return NodeOrder[T]().Sort(where(table, passes))
}
