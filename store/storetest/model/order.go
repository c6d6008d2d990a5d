package model

import (
	"cmp"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Order is the order of one kind of list.
type Order[T any] struct {
	Position func(T) domain.Position
	// descending turns round the order of a position's text, number or time.
	descending bool
}

// The orders of the lists that do not go by key alone.
var (
	// RecordOrder is that in which the records of any one kind are listed.
	RecordOrder    = Order[kinds.Record]{kinds.Position[kinds.Record], true}
	ColleagueOrder = Order[store.Colleague]{Position: store.Colleague.Position}
	CoMentionOrder = Order[store.CoMention]{Position: store.CoMention.Position}
)

// KeyOrder goes by the bytes of a key.
func KeyOrder[T any](key func(T) string) Order[T] {
	return Order[T]{Position: func(item T) domain.Position { return domain.Position{Key: key(item)} }}
}

// CompanyOrder is the order that Query.companies was asked for.
func CompanyOrder(order domain.CompanyOrder) Order[kinds.Record] {
	fields := map[domain.CompanyOrderField]string{"NAME": "sortName", "HEADCOUNT": "headcount", "REVENUE": "revenue", "FOUNDED": "founded"}
	return Order[kinds.Record]{kinds.Order{By: kinds.Companies.Field(fields[order.Field])}.Position, order.Descending}
}

// compare puts unknown values last either way.
func (o Order[T]) compare(a, b domain.Position) int {
	values := strings.Compare(a.Text, b.Text)
	if a.Number != nil && b.Number != nil {
		values = cmp.Compare(*a.Number, *b.Number)
	} else if a.Time != nil && b.Time != nil {
		values = a.Time.Compare(*b.Time)
	}
	if o.descending {
		values = -values
	}
	return cmp.Or(unknown(a)-unknown(b), values, a.Depth-b.Depth, b.Count-a.Count, cmp.Compare(a.Kind, b.Kind), strings.Compare(a.Key, b.Key))
}

func unknown(p domain.Position) int {
	if p.Text == "" && p.Number == nil && p.Time == nil {
		return 1
	}
	return 0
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
