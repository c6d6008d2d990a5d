package domain

import "slices"

// Map returns convert of each item; nil for no items.
func Map[T, R any](items []T, convert func(T) R) []R {
	if len(items) == 0 {
		return nil
	}
	converted := make([]R, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// Distinct returns the items without repeats, each at its first place.
func Distinct[T comparable](items []T) []T {
	return DistinctBy(items, func(item T) T { return item })
}

// DistinctBy returns the first item for each key, in order; nil for no items.
func DistinctBy[T any, K comparable](items []T, key func(T) K) []T {
	if len(items) == 0 {
		return nil
	}
	seen := make(map[K]struct{}, len(items))
	distinct := make([]T, 0, len(items))
	for _, item := range items {
		k := key(item)
		if _, repeated := seen[k]; !repeated {
			seen[k] = struct{}{}
			distinct = append(distinct, item)
		}
	}
	return distinct
}

// AllowsAny reports whether a list filter, in which empty means no condition, lets the value pass.
func AllowsAny[T comparable](allowed []T, value T) bool {
	return len(allowed) == 0 || slices.Contains(allowed, value)
}

// Least keeps the least few of the items that it is offered, without sorting the others.
type Least[T any] struct {
	Keep    int
	Compare func(a, b T) int
	items   []T
	// full says that items[Keep-1] is a bar that a later offer must pass.
	full bool
}

// Offer adds an item.
func (l *Least[T]) Offer(item T) {
	if l.Keep == 0 || l.full && l.Compare(item, l.items[l.Keep-1]) > 0 {
		return
	}
	if l.items = append(l.items, item); len(l.items)/2 >= l.Keep {
		l.items, l.full = l.Sorted(), true
	}
}

// Sorted returns those that are kept.
func (l *Least[T]) Sorted() []T {
	slices.SortFunc(l.items, l.Compare)
	return l.items[:min(l.Keep, len(l.items))]
}

// SetOf answers whether a value is among the items.
func SetOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}
