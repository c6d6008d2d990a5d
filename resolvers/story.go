package resolvers

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/store"
)

type storyResolver struct{ *resolver }

func (r storyResolver) Body(ctx context.Context, story *graph.Story) (*string, error) {
	return load(ctx, story.Member, func(ctx context.Context, ids []domain.ID) ([]*string, error) {
		stories, err := store.Read[*kinds.Story](domain.Showing(ctx), r.Store, kinds.Stories, keysOf(ids))
		return domain.Map(stories, func(story *kinds.Story) *string { return orNull(valueOf(story).Body) }), err
	})
}

func (r storyResolver) Mentions(ctx context.Context, story *graph.Story, types []domain.Kind, first int, after *string) (*graph.MentionConnection, error) {
	return loadConnection(ctx, story.Member, pageArgs{byID, first, after},
		func(ctx context.Context, ids []domain.ID, p paging) ([]sized[graph.Entity, *graph.MentionEdge], error) {
			pages, nodes, err := r.linkPages(ctx, ids, p.Window, func(link *kinds.StoryLink) bool {
				return link.Mentions() && domain.AllowsAny(types, link.Entity.Kind)
			})
			if err != nil {
				return nil, err
			}
			arrived := arrive(ctx)
			return shape[*kinds.StoryLink, graph.Entity, *graph.MentionEdge]{
				position: func(link *kinds.StoryLink) domain.Position {
					return domain.Position{Kind: link.Entity.Kind, Key: link.Entity.Key}
				},
				node: func(link *kinds.StoryLink) graph.Entity { return pick[graph.Entity](nodes, link.Entity) },
				edge: func(_ int, link *kinds.StoryLink, edge graph.Edge[graph.Entity]) *graph.MentionEdge {
					return &graph.MentionEdge{Edge: edge, Mention: arrived.mention(link)}
				},
			}.connect(ctx, p, pages)
		})
}

func (r storyResolver) BlockedMentions(ctx context.Context, story *graph.Story) ([]graph.Entity, error) {
	return loadList(ctx, story.Member, func(ctx context.Context, ids []domain.ID) ([][]graph.Entity, error) {
		pages, nodes, err := r.linkPages(ctx, ids, domain.Everything, func(link *kinds.StoryLink) bool { return link.Verdict == domain.VerdictBlocked })
		return domain.Map(pages, func(page domain.Page[*kinds.StoryLink]) []graph.Entity {
			return domain.Map(page.Items, func(link *kinds.StoryLink) graph.Entity { return pick[graph.Entity](nodes, link.Entity) })
		}), err
	})
}

func (r storyResolver) SettledNames(ctx context.Context, story *graph.Story) ([]*graph.SettledName, error) {
	return loadList(ctx, story.Member, func(ctx context.Context, ids []domain.ID) ([][]*graph.SettledName, error) {
		lists, err := store.Follow[*kinds.Settlement](ctx, r.Store, store.Hop{Link: kinds.Settlements}, ids)
		if err != nil {
			return nil, err
		}
		entities := domain.Map(slices.Concat(lists...), func(s *kinds.Settlement) domain.ID { return s.Entity })
		nodes, err := find(ctx, r.Store, slices.DeleteFunc(entities, func(id domain.ID) bool { return id.Key == "" }))
		return views(ctx, lists, func(_ *arrival, s *kinds.Settlement) *graph.SettledName {
			return &graph.SettledName{Text: s.Name, Entity: pick[graph.Entity](nodes, s.Entity)}
		}), err
	})
}

// linkPages shows a window onto each story's wanted links, and reads their entities.
func (r storyResolver) linkPages(ctx context.Context, stories []domain.ID, window domain.Window, wanted func(*kinds.StoryLink) bool) ([]domain.Page[*kinds.StoryLink], found, error) {
	lists, err := r.storyLinks(ctx, stories)
	if err != nil {
		return nil, nil, err
	}
	pages := domain.Map(lists, func(links []*kinds.StoryLink) domain.Page[*kinds.StoryLink] {
		links = slices.DeleteFunc(links, func(link *kinds.StoryLink) bool { return !wanted(link) })
		return domain.PageOf(links, window, func(link *kinds.StoryLink, position domain.Position) bool {
			return link.Entity.Compare(domain.ID{Kind: position.Kind, Key: position.Key}) > 0
		})
	})
	nodes, err := findItems(ctx, r.Store, pages, func(link *kinds.StoryLink) []domain.ID { return []domain.ID{link.Entity} })
	return pages, nodes, err
}

func (r *resolver) storyLinks(ctx context.Context, stories []domain.ID) ([][]*kinds.StoryLink, error) {
	return store.Follow[*kinds.StoryLink](ctx, r.Store, store.Hop{Link: kinds.StoryLinks}, stories)
}
