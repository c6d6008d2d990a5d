package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/graph"
	"interlock/internal/unknown"
)

const maxAliasCandidates = 5

var unknownNameList = listing[unknown.Name, *graph.UnknownName]{byStoryCount, unknown.Name.Position, func(a *arrival, name unknown.Name) *graph.UnknownName {
	return &graph.UnknownName{Name: name, Member: a.unknownNames.Join(name)}
}}

func (r queryResolver) UnknownNames(ctx context.Context, minStories, first int, after *string) (*graph.UnknownNameConnection, error) {
	if minStories < 0 {
		return nil, domain.Invalid("minStories must not be negative")
	}
	return rootPage(ctx, unknownNameList, first, after, func(window domain.Window) (domain.Page[unknown.Name], error) {
		return r.Unknown.Names(ctx, minStories, window)
	})
}

type unknownNameResolver struct{ *resolver }

func (r unknownNameResolver) Stories(ctx context.Context, name *graph.UnknownName, first int) ([]*graph.Story, error) {
	return loadList(ctx, name.Member, func(ctx context.Context, names []unknown.Name) ([][]*graph.Story, error) {
		keys, err := r.Unknown.Stories(ctx, domain.Map(names, func(name unknown.Name) string { return name.Key }), first)
		if err != nil {
			return nil, err
		}
		pages := domain.Map(keys, func(keys []string) domain.Page[domain.ID] {
			return domain.Page[domain.ID]{Items: domain.IDs(domain.KindStory, keys)}
		})
		nodes, err := findItems(ctx, r.Store, pages, func(story domain.ID) []domain.ID { return []domain.ID{story} })
		return domain.Map(pages, func(page domain.Page[domain.ID]) []*graph.Story { return pickAll[*graph.Story](nodes, page.Items) }), err
	})
}

func (r unknownNameResolver) Candidates(ctx context.Context, name *graph.UnknownName) ([]*graph.SearchHit, error) {
	return loadList(ctx, name.Member, func(ctx context.Context, names []unknown.Name) ([][]*graph.SearchHit, error) {
		hits, err := r.Search.Resembling(ctx, domain.Map(names, func(name unknown.Name) string { return name.Text }), maxAliasCandidates)
		return views(ctx, hits, (*arrival).hit), err
	})
}
