package store

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Finder lists the nodes that pass a predicate, and jobs.
type Finder interface {
	// Find takes the kind's own Order, the zero one, or for companies one from CompanyOrder. Without a predicate, a page costs
	// the same anywhere in the list, so that paging is also the way to read a whole table.
	Find(ctx context.Context, kind *kinds.Kind, where Predicate, order kinds.Order, window domain.Window) (domain.Page[kinds.Record], error)
	// Employments lists jobs by key, as they were written. A page costs the same anywhere in the list.
	Employments(ctx context.Context, query JobQuery, window domain.Window) (domain.Page[kinds.Record], error)
	// Facets counts the present traits of a kind over the companies that pass: commonest first, then by key.
	Facets(ctx context.Context, where Predicate, kind *kinds.Kind, first int) ([]Facet, error)
	// Labels lists the folded items that are in use in people's skills, or in stories' topics.
	Labels(ctx context.Context, field *kinds.Field) ([]string, error)
}

// KeyLister serves a walk that tests nodes in memory.
type KeyLister interface {
	// Keys lists those of the nodes that pass a predicate, which has a condition, in no order.
	Keys(ctx context.Context, kind *kinds.Kind, where Predicate) ([]string, error)
}

// Counting is the window by which to plan a search that reads all its matches.
var Counting = domain.Window{Count: true}

// Facet is how many companies have a trait.
type Facet struct {
	Trait *kinds.Trait
	Count int
}

// Passing reports which of these nodes pass. Without a condition it reads nothing, and all do.
func Passing(ctx context.Context, from Finder, kind *kinds.Kind, keys []string, where Predicate) ([]bool, error) {
	if PassesAll(where) || len(keys) == 0 {
		return slices.Repeat([]bool{true}, len(keys)), nil
	}
	page, err := from.Find(ctx, kind, Among(kind, domain.Distinct(keys), where), kind.Order(), domain.Everything)
	passed := domain.SetOf(domain.Map(page.Items, kinds.KeyOf))
	return domain.Map(keys, func(key string) bool { return passed[key] }), err
}

// Walk calls visit with each page of a list, from first to last.
func Walk[T any](size int, read func(domain.Window) (domain.Page[T], error), position func(T) domain.Position, visit func([]T) error) error {
	window := domain.Window{First: size}
	for {
		page, err := read(window)
		if err != nil || len(page.Items) == 0 {
			return err
		}
		if err := visit(page.Items); err != nil || !page.More {
			return err
		}
		window.After = new(position(page.Items[len(page.Items)-1]))
	}
}

// WalkKind calls visit with each page of the nodes of a kind.
func WalkKind(ctx context.Context, from Finder, kind *kinds.Kind, size int, visit func([]kinds.Record) error) error {
	read := func(window domain.Window) (domain.Page[kinds.Record], error) {
		return from.Find(ctx, kind, nil, kind.Order(), window)
	}
	return Walk(size, read, kinds.Position, visit)
}

// WalkSuppressions calls visit with each page of the suppressions of a kind.
func WalkSuppressions(ctx context.Context, from SettingReader, kind domain.SuppressionKind, size int, visit func([]domain.Suppression) error) error {
	read := func(window domain.Window) (domain.Page[domain.Suppression], error) {
		return from.Suppressions(ctx, kind, window)
	}
	return Walk(size, read, func(one domain.Suppression) domain.Position { return domain.Position{Key: one.Hash} }, visit)
}
