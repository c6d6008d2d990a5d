package resolvers

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/loaders"
	"interlock/store"
)

const maxStoryDepth = 3

// entityResolver resolves the fields that several kinds of entity share.
type entityResolver[T graph.Entity] struct{ *resolver }

func (r entityResolver[T]) Employments(ctx context.Context, entity T, status []domain.JobStatus, filter *domain.JobFilter, first int, after *string) (*graph.EmploymentConnection, error) {
	hop := store.Hop{Link: kinds.Employments, Statuses: kinds.Admitted(status)}
	if entity.ID().Kind == domain.KindCompany {
		hop.At = kinds.To
	}
	return loadPage(ctx, r.jobsPassing(filter), entity, hop, employmentList, first, after)
}

func (r entityResolver[T]) Stories(ctx context.Context, entity T, filter *domain.StoryFilter, first int, after *string) (*graph.StoryConnection, error) {
	hop := store.Hop{Link: kinds.StoryLinks, At: kinds.To, To: kinds.Stories, Where: store.Mentioning, Nodes: true}
	return loadPage(ctx, r.storiesPassing(filter), entity, hop, storyList, first, after)
}

func (r entityResolver[T]) ConnectionsThroughStories(ctx context.Context, entity T, depth int, types []domain.Kind, filter *domain.StoryFilter, first int, after *string) (*graph.CoMentionConnection, error) {
	if err := inRange("depth", depth, 1, maxStoryDepth); err != nil {
		return nil, err
	}
	return loadConnection(ctx, entity.Batch(), pageArgs{bySharedStory, first, after},
		func(ctx context.Context, ids []domain.ID, p paging) ([]sized[graph.Entity, *graph.CoMentionEdge], error) {
			stories, err := r.storyFilter(ctx, filter)
			if err != nil {
				return nil, err
			}
			return r.coMentions(ctx, ids, store.CoMentionQuery{Depth: depth, Kinds: types, Filter: stories, Via: p.via}, p)
		})
}

func (r *resolver) coMentions(ctx context.Context, starts []domain.ID, query store.CoMentionQuery, p paging) ([]sized[graph.Entity, *graph.CoMentionEdge], error) {
	pages, err := r.shown.Store.CoMentions(ctx, starts, query, p.Window)
	if err != nil {
		return nil, err
	}
	nodes, err := findItems(ctx, r.shown.Store, pages, func(item store.CoMention) []domain.ID {
		return append([]domain.ID{item.Entity}, item.Via...)
	})
	if err != nil {
		return nil, err
	}
	var pairs loaders.Set[[2]domain.ID]
	return shape[store.CoMention, graph.Entity, *graph.CoMentionEdge]{
		position: store.CoMention.Position,
		node:     func(item store.CoMention) graph.Entity { return pick[graph.Entity](nodes, item.Entity) },
		edge: func(page int, item store.CoMention, edge graph.Edge[graph.Entity]) *graph.CoMentionEdge {
			view := &graph.CoMentionEdge{Edge: edge, Depth: item.Depth, StoryCount: item.StoryCount, Via: pickAll[graph.Node](nodes, item.Via), Filter: &query.Filter}
			if item.StoryCount > 0 {
				view.Pair = pairs.Join([2]domain.ID{starts[page], item.Entity})
			}
			return view
		},
	}.connect(ctx, p, pages)
}

// findItems reads the nodes that the pages' items name, and drops the items of which one has been deleted meanwhile.
func findItems[T any](ctx context.Context, from store.RecordReader, pages []domain.Page[T], named func(T) []domain.ID) (found, error) {
	var ids []domain.ID
	for _, page := range pages {
		for _, item := range page.Items {
			ids = append(ids, named(item)...)
		}
	}
	ids = domain.Distinct(ids)
	if err := domain.MeterOf(ctx).Expect(len(ids)); err != nil {
		return nil, err
	}
	nodes, err := find(ctx, from, ids)
	if err == nil && len(nodes) < len(ids) {
		for i := range pages {
			pages[i].Items = slices.DeleteFunc(slices.Clone(pages[i].Items), func(item T) bool {
				return slices.ContainsFunc(named(item), func(id domain.ID) bool { return !nodes.has(id) })
			})
		}
	}
	return nodes, err
}

type coMentionResolver struct{ *resolver }

func (r coMentionResolver) Stories(ctx context.Context, edge *graph.CoMentionEdge, first int) ([]*graph.Story, error) {
	if edge.StoryCount == 0 {
		return nil, nil
	}
	return loadList(ctx, edge.Pair, func(ctx context.Context, pairs [][2]domain.ID) ([][]*graph.Story, error) {
		stories, err := r.Store.SharedStories(ctx, pairs, *edge.Filter, first)
		return views(ctx, stories, (*arrival).story), err
	})
}
