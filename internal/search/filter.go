package search

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Found is a node with its place in the list that it was found in.
type Found[T domain.Node] struct {
	Node     T
	Position domain.Position
}

// CompanyScope turns a filter, its name included, into a predicate.
func (s *Service) CompanyScope(ctx context.Context, filter *domain.CompanyFilter) (store.Predicate, error) {
	where, name := store.CompanyFilter(filter), filter.Normalized().Name
	if name == "" {
		return where, nil
	}
	keys, err := s.KeysNamed(ctx, domain.KindCompany, name)
	return store.Among(kinds.Companies, keys, where), err
}

// KeysNamed lists the entities that pass a filter's name.
func (s *Service) KeysNamed(ctx context.Context, kind domain.Kind, name string) ([]string, error) {
	hits, err := s.named(ctx, kind, name)
	return keysOf(hits), err
}

// Companies lists the companies that pass a filter. Without an order: best name match first, else by key.
func (s *Service) Companies(ctx context.Context, filter *domain.CompanyFilter, order *domain.CompanyOrder, window domain.Window) (domain.Page[Found[*kinds.Company]], error) {
	if order == nil {
		return byScore[*kinds.Company](ctx, s, kinds.Companies, filter.Normalized().Name, store.CompanyFilter(filter), window)
	}
	where, err := s.CompanyScope(ctx, filter)
	if err != nil {
		return domain.Page[Found[*kinds.Company]]{}, err
	}
	return inOrder[*kinds.Company](ctx, s.store, kinds.Companies, where, store.CompanyOrder(*order), window)
}

// People lists the people who pass a filter: best name match first, else by key.
func (s *Service) People(ctx context.Context, filter *domain.PersonFilter, window domain.Window) (domain.Page[Found[*kinds.Person]], error) {
	return byScore[*kinds.Person](ctx, s, kinds.People, filter.Normalized().Name, store.PersonFilter(filter), window)
}

// Ministers is People for ministers.
func (s *Service) Ministers(ctx context.Context, filter *domain.MinisterFilter, window domain.Window) (domain.Page[Found[*kinds.Minister]], error) {
	return byScore[*kinds.Minister](ctx, s, kinds.Ministers, filter.Normalized().Name, store.MinisterFilter(filter), window)
}

// named returns every entity that reaches filterScore, best first.
func (s *Service) named(ctx context.Context, kind domain.Kind, text string) ([]Hit, error) {
	if err := CheckLength(text); err != nil {
		return nil, err
	}
	typed := ParseName(kind, text)
	if typed.Core == "" {
		return nil, nil
	}
	answers, err := s.index.MatchEntities(ctx, everyMatch(typed))
	if err != nil {
		return nil, err
	}
	candidates := slices.Concat(answers...)
	if err := domain.MeterOf(ctx).Visit(len(candidates)); err != nil {
		return nil, err
	}
	return rank(candidates, typed, filterScore), nil
}

func keysOf(hits []Hit) []string {
	return domain.Map(hits, func(hit Hit) string { return hit.Entity.ID().Key })
}

// byScore pages through the entities that fit a name and pass the rest of a filter. Without a name it goes by key.
func byScore[T kinds.Entity](ctx context.Context, s *Service, kind *kinds.Kind, name string, rest store.Predicate, window domain.Window) (domain.Page[Found[T]], error) {
	if name == "" {
		return inOrder[T](ctx, s.store, kind, rest, kind.Order(), window)
	}
	hits, err := s.named(ctx, kind.Name, name)
	if err != nil || len(hits) == 0 {
		return domain.Page[Found[T]]{}, err
	}
	passed, err := s.store.Find(ctx, kind, store.Among(kind, keysOf(hits), rest), kind.Order(), domain.Everything)
	if err != nil {
		return domain.Page[Found[T]]{}, err
	}
	nodes := make(map[domain.ID]T, len(passed.Items))
	for _, node := range kinds.As[T](passed.Items) {
		nodes[node.ID()] = node
	}
	var all []Found[T]
	for _, hit := range hits {
		if node, ok := nodes[hit.Entity.ID()]; ok {
			all = append(all, Found[T]{node, domain.Position{Key: node.ID().Key, Number: &hit.Score}})
		}
	}
	return domain.PageOf(all, window, func(found Found[T], after domain.Position) bool {
		score := *found.Position.Number
		return after.Number != nil && (score < *after.Number || score == *after.Number && found.Position.Key > after.Key)
	}), nil
}

func inOrder[T kinds.Entity](ctx context.Context, from store.Finder, kind *kinds.Kind, where store.Predicate, order kinds.Order, window domain.Window) (domain.Page[Found[T]], error) {
	page, err := from.Find(ctx, kind, where, order, window)
	return domain.MapPage(page, func(node kinds.Record) Found[T] { return Found[T]{node.(T), order.Position(node)} }), err
}
