package search

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// Found is a node with its place in the list that it was found in.
type Found[T domain.Node] struct {
	Node     T
	Position domain.Position
}

// CompanyScope turns a filter into the set of companies that a store can read.
func (s *Service) CompanyScope(ctx context.Context, filter *domain.CompanyFilter) (store.CompanyScope, error) {
	scope, _, err := s.companyScope(ctx, filter)
	return scope, err
}

func (s *Service) companyScope(ctx context.Context, filter *domain.CompanyFilter) (store.CompanyScope, []Hit, error) {
	scope := store.CompanyScope{Filter: filter.Normalized()}
	if scope.Filter.Name == "" {
		return scope, nil, nil
	}
	hits, err := s.named(ctx, domain.KindCompany, scope.Filter.Name)
	scope.Filter.Name, scope.Among = "", keysOf(hits)
	return scope, hits, err
}

// Companies lists the companies that pass a filter. Without an order: best name match first, else by key.
func (s *Service) Companies(ctx context.Context, filter *domain.CompanyFilter, order *domain.CompanyOrder, window domain.Window) (domain.Page[Found[*domain.Company]], error) {
	scope, hits, err := s.companyScope(ctx, filter)
	if err != nil {
		return domain.Page[Found[*domain.Company]]{}, err
	}
	if order == nil && scope.Among != nil {
		return byScore(hits, window, func(keys []string) (domain.Page[*domain.Company], error) {
			return s.store.FindCompanies(ctx, store.CompanyScope{Filter: scope.Filter, Among: keys}, domain.CompanyOrder{}, domain.Everything)
		})
	}
	if order == nil {
		order = &domain.CompanyOrder{}
	}
	page, err := s.store.FindCompanies(ctx, scope, *order, window)
	return placed(page, func(company *domain.Company) domain.Position { return company.Position(*order) }), err
}

// People lists the people who pass a filter: best name match first, else by key.
func (s *Service) People(ctx context.Context, filter *domain.PersonFilter, window domain.Window) (domain.Page[Found[*domain.Person]], error) {
	rest := filter.Normalized()
	if rest.Name == "" {
		page, err := s.store.FindPeople(ctx, store.PersonScope{Filter: rest}, window)
		return placed(page, store.KeyPosition), err
	}
	hits, err := s.named(ctx, domain.KindPerson, rest.Name)
	if err != nil {
		return domain.Page[Found[*domain.Person]]{}, err
	}
	rest.Name = ""
	return byScore(hits, window, func(keys []string) (domain.Page[*domain.Person], error) {
		return s.store.FindPeople(ctx, store.PersonScope{Filter: rest, Among: keys}, domain.Everything)
	})
}

// named returns every entity that reaches filterScore, best first.
func (s *Service) named(ctx context.Context, kind domain.Kind, text string) ([]Hit, error) {
	if err := checkLength(text); err != nil {
		return nil, err
	}
	typed := parseName(kind, text)
	if typed.core == "" {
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

// keysOf is never nil, which in a scope would admit every key.
func keysOf(hits []Hit) []string {
	keys := make([]string, len(hits))
	for i, hit := range hits {
		keys[i] = hit.Entity.ID().Key
	}
	return keys
}

// byScore pages through the hits that pass the rest of a filter, which passing applies.
func byScore[T domain.Node](hits []Hit, window domain.Window, passing func(keys []string) (domain.Page[T], error)) (domain.Page[Found[T]], error) {
	if len(hits) == 0 {
		return domain.Page[Found[T]]{}, nil
	}
	passed, err := passing(keysOf(hits))
	if err != nil {
		return domain.Page[Found[T]]{}, err
	}
	nodes := make(map[domain.ID]T, len(passed.Items))
	for _, node := range passed.Items {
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

func placed[T domain.Node](page domain.Page[T], position func(T) domain.Position) domain.Page[Found[T]] {
	items := domain.Map(page.Items, func(node T) Found[T] { return Found[T]{node, position(node)} })
	return domain.Page[Found[T]]{Items: items, More: page.More, Total: page.Total}
}
