package store

import (
	"context"

	"interlock/domain"
)

// Finder lists the nodes that pass a filter. An unfiltered page costs the same
// anywhere in the list, so that paging is also the way to read a whole table.
type Finder interface {
	// FindCompanies orders as Company.Position does.
	FindCompanies(ctx context.Context, scope CompanyScope, order domain.CompanyOrder, window domain.Window) (domain.Page[*domain.Company], error)
	// Facets counts the present traits of all companies in scope: commonest first, then by key.
	Facets(ctx context.Context, scope CompanyScope, kind domain.Kind, first int) ([]Facet, error)
	FindPeople(ctx context.Context, scope PersonScope, window domain.Window) (domain.Page[*domain.Person], error)
	FindMinisters(ctx context.Context, window domain.Window) (domain.Page[*domain.Minister], error)
	// FindStories orders as Story.Position does.
	FindStories(ctx context.Context, filter domain.StoryFilter, window domain.Window) (domain.Page[*domain.Story], error)
	// FindTraits lists the traits of a kind whose key begins with prefix.
	FindTraits(ctx context.Context, kind domain.Kind, prefix string, window domain.Window) (domain.Page[*domain.Trait], error)
	// Topics and Skills list the keys in use.
	Topics(ctx context.Context) ([]string, error)
	Skills(ctx context.Context) ([]string, error)
}

// CompanyScope is a set of companies.
type CompanyScope struct {
	// Filter's Name is not for stores: search turns it into Among.
	Filter domain.CompanyFilter
	// Among, unless nil, admits only these keys. Empty but not nil, it admits none.
	Among []string
}

// PersonScope is a set of people, as CompanyScope is of companies.
type PersonScope struct {
	Filter domain.PersonFilter
	Among  []string
}

// Facet is how many companies have a trait.
type Facet struct {
	Trait domain.Trait
	Count int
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

// KeyPosition is a node's place in a list that goes by key.
func KeyPosition[T domain.Node](node T) domain.Position { return domain.Position{Key: node.ID().Key} }
