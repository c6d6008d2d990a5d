package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/graph"
	"interlock/internal/access"
	"interlock/internal/feed"
)

func (r queryResolver) Changes(ctx context.Context, given *graph.ChangeFilter, newestFirst bool, first int, after *string) (*graph.ChangeConnection, error) {
	filter, err := changeFilter(given)
	if err != nil {
		return nil, err
	}
	cursor, err := changeCursor(after)
	if err != nil {
		return nil, err
	}
	if newestFirst {
		return r.recentChanges(ctx, filter, cursor, first, after)
	}
	page, err := feed.Read(ctx, r.Store, filter, cursor, first)
	if err != nil {
		return nil, err
	}
	connections, err := connectChanges(ctx, after, []domain.Page[*feed.Change]{{Items: page.Changes, More: page.More}})
	if err != nil {
		return nil, err
	}
	if info := connections[0].PageInfo; info != nil && info.EndCursor == nil {
		info.EndCursor = new(page.Next.String())
	}
	return counted(ctx, connections[0].Connection, connections[0].nodes, nil)
}

func (r queryResolver) recentChanges(ctx context.Context, filter feed.Filter, behind *feed.Cursor, first int, after *string) (*graph.ChangeConnection, error) {
	page, err := feed.Recent(ctx, r.Store, filter, behind, first)
	if err != nil {
		return nil, err
	}
	connections, err := connectChanges(ctx, after, []domain.Page[*feed.Change]{page})
	if err != nil {
		return nil, err
	}
	return counted(ctx, connections[0].Connection, connections[0].nodes, nil)
}

func (r entityResolver[T]) History(ctx context.Context, entity T, first int, after *string) (*graph.ChangeConnection, error) {
	return r.history(ctx, entity, first, after)
}

func (r storyResolver) History(ctx context.Context, story *graph.Story, first int, after *string) (*graph.ChangeConnection, error) {
	return r.history(ctx, story, first, after)
}

func (r *resolver) history(ctx context.Context, node graph.Node, first int, after *string) (*graph.ChangeConnection, error) {
	result, err := load(ctx, node.Batch(), func(ctx context.Context, ids []domain.ID) ([]sized[*graph.Change, *graph.ChangeEdge], error) {
		cursor, err := changeCursor(after)
		if err != nil {
			return nil, err
		}
		pages, err := feed.History(ctx, r.Store, ids, cursor, first)
		if err != nil {
			return nil, err
		}
		return connectChanges(ctx, after, pages)
	})
	return counted(ctx, result.Connection, result.nodes, err)
}

func connectChanges(ctx context.Context, after *string, pages []domain.Page[*feed.Change]) ([]sized[*graph.Change, *graph.ChangeEdge], error) {
	p, err := newPaging(ctx, feed.CursorOrder, 0, after)
	if err != nil {
		return nil, err
	}
	position := func(change *feed.Change) domain.Position { return change.Cursor.Position() }
	return plain(ctx, position, func(_ *arrival, change *feed.Change) *graph.Change { return &graph.Change{Change: change} }).connect(ctx, p, pages)
}

func changeFilter(given *graph.ChangeFilter) (feed.Filter, error) {
	filter := valueOf(given)
	return feed.ParseFilter(filter.Kinds.Value(), filter.Types.Value(), filter.About.Value())
}

func changeCursor(text *string) (*feed.Cursor, error) {
	if text == nil {
		return nil, nil
	}
	cursor, err := feed.ParseCursor(*text)
	return &cursor, err
}

type changeResolver struct{}

func (changeResolver) Fields(ctx context.Context, change *graph.Change) ([]*feed.FieldChange, error) {
	return domain.Map(change.FieldsFor(access.CallerOf(ctx).Scopes), func(field feed.FieldChange) *feed.FieldChange { return &field }), nil
}

func (changeResolver) Caller(ctx context.Context, change *graph.Change) (*string, error) {
	if err := permit(ctx, feed.CallerScope); err != nil {
		return nil, err
	}
	return orNull(change.Caller), nil
}

func (changeResolver) Hash(ctx context.Context, change *graph.Change) (*string, error) {
	if err := permit(ctx, change.HashScope()); err != nil {
		return nil, err
	}
	return orNull(change.Hash), nil
}
