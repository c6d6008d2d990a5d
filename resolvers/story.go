package resolvers

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/graph"
)

type storyResolver struct{ *resolver }

func (r storyResolver) Body(ctx context.Context, story *graph.Story) (*string, error) {
	return load(ctx, story.Member, func(ctx context.Context, keys []string) ([]*string, error) {
		articles, err := r.Store.Articles(domain.Showing(ctx), keys)
		return domain.Map(articles, func(article *domain.Article) *string { return graph.OrNull(valueOf(article).Body) }), err
	})
}

func (r storyResolver) Mentions(ctx context.Context, story *graph.Story, types []domain.Kind, first int, after *string) (*graph.MentionConnection, error) {
	return loadConnection(ctx, story.Member, pageArgs{byID, first, after},
		func(ctx context.Context, keys []string, p paging) ([]sized[graph.Entity, *graph.MentionEdge], error) {
			pages, nodes, err := r.linkPages(ctx, keys, p.Window, func(link domain.StoryLink) bool {
				return link.Mentions() && domain.AllowsAny(types, link.Entity.Kind)
			})
			if err != nil {
				return nil, err
			}
			return shape[domain.StoryLink, graph.Entity, *graph.MentionEdge]{
				position: func(link domain.StoryLink) domain.Position {
					return domain.Position{Kind: link.Entity.Kind, Key: link.Entity.Key}
				},
				node: func(link domain.StoryLink) graph.Entity { return pick[graph.Entity](nodes, link.Entity) },
				edge: func(_ int, link domain.StoryLink, edge graph.Edge[graph.Entity]) *graph.MentionEdge {
					return &graph.MentionEdge{Edge: edge, Origin: link.Origin(), Spans: link.Spans}
				},
			}.connect(ctx, p, pages)
		})
}

func (r storyResolver) BlockedMentions(ctx context.Context, story *graph.Story) ([]graph.Entity, error) {
	return loadList(ctx, story.Member, func(ctx context.Context, keys []string) ([][]graph.Entity, error) {
		pages, nodes, err := r.linkPages(ctx, keys, domain.Everything, func(link domain.StoryLink) bool { return link.Verdict == domain.VerdictBlocked })
		return domain.Map(pages, func(page domain.Page[domain.StoryLink]) []graph.Entity {
			return domain.Map(page.Items, func(link domain.StoryLink) graph.Entity { return pick[graph.Entity](nodes, link.Entity) })
		}), err
	})
}

// linkPages shows a window onto each story's wanted links, and reads their entities.
func (r storyResolver) linkPages(ctx context.Context, stories []string, window domain.Window, wanted func(domain.StoryLink) bool) ([]domain.Page[domain.StoryLink], found, error) {
	lists, err := r.Store.StoryLinks(ctx, stories)
	if err != nil {
		return nil, nil, err
	}
	pages := domain.Map(lists, func(links []domain.StoryLink) domain.Page[domain.StoryLink] {
		links = slices.DeleteFunc(links, func(link domain.StoryLink) bool { return !wanted(link) })
		return domain.PageOf(links, window, func(link domain.StoryLink, position domain.Position) bool {
			return link.Entity.Compare(domain.ID{Kind: position.Kind, Key: position.Key}) > 0
		})
	})
	nodes, err := findItems(ctx, r.Store, pages, func(link domain.StoryLink) []domain.ID { return []domain.ID{link.Entity} })
	return pages, nodes, err
}
