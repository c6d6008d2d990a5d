package resolvers

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/graph"
	"interlock/internal/claims"
	"interlock/internal/similar"
	"interlock/loaders"
)

func (r queryResolver) SimilarCompanies(ctx context.Context, to, exclude []string, filter *domain.CompanyFilter, first int) ([]*graph.SimilarCompany, error) {
	scope, err := r.companyScope(ctx, filter)
	if err != nil {
		return nil, err
	}
	survivors, err := claims.Survivors(ctx, r.Store, domain.IDs(domain.KindCompany, slices.Concat(to, exclude)))
	if err != nil {
		return nil, err
	}
	matches, err := r.Similar.ToAny(ctx, keysOf(survivors[:len(to)]), keysOf(survivors[len(to):]), scope, first)
	if err != nil {
		return nil, err
	}
	lists, err := r.similarViews(ctx, [][]similar.Match{matches})
	if err != nil {
		return nil, err
	}
	return counted(ctx, lists[0], len(lists[0]), nil)
}

func (r companyResolver) SimilarCompanies(ctx context.Context, company *graph.Company, filter *domain.CompanyFilter, first int) ([]*graph.SimilarCompany, error) {
	return loadList(ctx, company.Member, func(ctx context.Context, ids []domain.ID) ([][]*graph.SimilarCompany, error) {
		scope, err := r.companyScope(ctx, filter)
		if err != nil {
			return nil, err
		}
		matches, err := r.Similar.ToEach(ctx, keysOf(ids), scope, first)
		if err != nil {
			return nil, err
		}
		return r.similarViews(ctx, matches)
	})
}

func (r *resolver) similarViews(ctx context.Context, lists [][]similar.Match) ([][]*graph.SimilarCompany, error) {
	pages := domain.Map(lists, func(list []similar.Match) domain.Page[similar.Match] { return domain.Page[similar.Match]{Items: list} })
	nodes, err := findItems(ctx, r.Store, pages, func(match similar.Match) []domain.ID {
		return []domain.ID{companyID(match.Company), companyID(match.SimilarTo)}
	})
	var pairs loaders.Set[[2]string]
	return domain.Map(pages, func(page domain.Page[similar.Match]) []*graph.SimilarCompany {
		return nonNil(domain.Map(page.Items, func(match similar.Match) *graph.SimilarCompany {
			return &graph.SimilarCompany{
				Company:        pick[*graph.Company](nodes, companyID(match.Company)),
				SimilarTo:      pick[*graph.Company](nodes, companyID(match.SimilarTo)),
				Score:          match.Score,
				CloseInMeaning: match.CloseInMeaning,
				Pair:           pairs.Join([2]string{match.Company, match.SimilarTo}),
			}
		}))
	}), err
}

type similarResolver struct{ *resolver }

func (r similarResolver) SharedTraits(ctx context.Context, match *graph.SimilarCompany) ([]graph.Trait, error) {
	return loadList(ctx, match.Pair, func(ctx context.Context, pairs [][2]string) ([][]graph.Trait, error) {
		traits, err := r.Similar.SharedTraits(ctx, pairs)
		return views(ctx, traits, (*arrival).trait), err
	})
}

func (r similarResolver) SharedWords(ctx context.Context, match *graph.SimilarCompany) ([]string, error) {
	return loadList(ctx, match.Pair, r.Similar.SharedWords)
}
