package resolvers

import (
	"context"

	"github.com/99designs/gqlgen/graphql"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/loaders"
	"interlock/store"
)

// The orders that a cursor can belong to, beside those of company and people searches.
const (
	byKey          = "key"
	byID           = "id"
	byStart        = "start"
	byNewest       = "newest"
	byShare        = "share"
	byPublished    = "published"
	byDistance     = "colleague"
	bySharedStory  = "co-mention"
	byStoryCount   = "story count"
	byTimeTogether = "introduction"
)

// paging is what the current connection field asks for, by its arguments and its selections.
type paging struct {
	domain.Window
	order string

	edges, cursors, pageInfo, via bool
	// copies is how often each node is put in the response.
	copies int
}

func newPaging(ctx context.Context, order string, first int, after *string) (p paging, err error) {
	p = paging{Window: domain.Window{First: first}, order: order}
	if after != nil {
		if p.After, err = domain.ParseCursor(order, *after); err != nil {
			return p, err
		}
	}
	return p.selecting(graphql.GetOperationContext(ctx), graphql.GetFieldContext(ctx).Field), nil
}

// selecting adds what is selected of a connection.
func (p paging) selecting(operation *graphql.OperationContext, connection graphql.CollectedField) paging {
	for _, field := range graphql.CollectFields(operation, connection.Selections, nil) {
		switch field.Name {
		case "totalCount":
			p.Count = true
		case "pageInfo":
			p.pageInfo = true
		case "nodes":
			p.copies++
		case "edges":
			p.edges = true
			nodes := 0
			for _, inner := range graphql.CollectFields(operation, field.Selections, nil) {
				p.via, p.cursors = p.via || inner.Name == "via", p.cursors || inner.Name == "cursor"
				if inner.Name == "node" {
					nodes++
				}
			}
			p.copies += max(nodes, 1)
		}
	}
	if p.copies == 0 && !p.pageInfo {
		p.First = 0
	}
	return p
}

// shape says how a list's items T become nodes N and edges E.
type shape[T, N, E any] struct {
	position func(T) domain.Position
	node     func(T) N
	// edge is also given the index of the item's page.
	edge func(page int, item T, edge graph.Edge[N]) E
}

// plain is the shape of a list whose edges have nothing of their own.
func plain[T, N any](ctx context.Context, position func(T) domain.Position, view func(*arrival, T) N) shape[T, N, *graph.Edge[N]] {
	arrived := arrive(ctx)
	return shape[T, N, *graph.Edge[N]]{
		position: position,
		node:     func(item T) N { return view(arrived, item) },
		edge:     func(_ int, _ T, edge graph.Edge[N]) *graph.Edge[N] { return &edge },
	}
}

// sized is a connection and the number of nodes that it puts in the response.
type sized[N, E any] struct {
	*graph.Connection[N, E]
	nodes int
}

// connect builds the selected parts of each page's connection.
func (s shape[T, N, E]) connect(ctx context.Context, p paging, pages []domain.Page[T]) ([]sized[N, E], error) {
	total := 0
	for _, page := range pages {
		total += len(page.Items) * p.copies
	}
	if err := domain.MeterOf(ctx).Load(total); err != nil {
		return nil, err
	}
	cursor := func(item T) string { return domain.Cursor(p.order, s.position(item)) }
	connections := make([]sized[N, E], len(pages))
	for i, page := range pages {
		connection := &graph.Connection[N, E]{Nodes: domain.Map(page.Items, s.node), TotalCount: page.Total}
		if p.edges {
			for j, item := range page.Items {
				edge := graph.Edge[N]{Node: connection.Nodes[j]}
				if p.cursors {
					edge.Cursor = cursor(item)
				}
				connection.Edges = append(connection.Edges, s.edge(i, item, edge))
			}
		}
		if p.pageInfo {
			connection.PageInfo = &graph.PageInfo{HasNextPage: page.More, HasPreviousPage: p.After != nil}
			if last := len(page.Items) - 1; last >= 0 {
				connection.PageInfo.StartCursor, connection.PageInfo.EndCursor = new(cursor(page.Items[0])), new(cursor(page.Items[last]))
			}
		}
		connections[i] = sized[N, E]{connection, len(page.Items) * p.copies}
	}
	return connections, nil
}

// pageArgs are a connection field's order and paging arguments.
type pageArgs struct {
	order string
	first int
	after *string
}

// loadConnection is load for a connection field.
func loadConnection[K comparable, N, E any](ctx context.Context, member loaders.Member[K], args pageArgs,
	fetch func(context.Context, []K, paging) ([]sized[N, E], error),
) (*graph.Connection[N, E], error) {
	result, err := load(ctx, member, func(ctx context.Context, keys []K) ([]sized[N, E], error) {
		p, err := newPaging(ctx, args.order, args.first, args.after)
		if err != nil {
			return nil, err
		}
		return fetch(ctx, keys, p)
	})
	return counted(ctx, result.Connection, result.nodes, err)
}

// listing describes a list with plain edges.
type listing[T, N any] struct {
	order    string
	position func(T) domain.Position
	view     func(*arrival, T) N
}

// loadPage is loadConnection for what a hop from a node leads to.
func loadPage[T kinds.Record, N any](ctx context.Context, from store.LinkReader, node graph.Node, hop store.Hop, list listing[T, N], first int, after *string) (*graph.PlainConnection[N], error) {
	return loadConnection(ctx, node.Batch(), pageArgs{list.order, first, after},
		func(ctx context.Context, ids []domain.ID, p paging) ([]sized[N, *graph.Edge[N]], error) {
			pages, err := from.Links(ctx, hop, ids, p.Window)
			if err != nil {
				return nil, err
			}
			return plain(ctx, list.position, list.view).connect(ctx, p, domain.Map(pages, typed[T]))
		})
}

func typed[T kinds.Record](page domain.Page[kinds.Record]) domain.Page[T] {
	return domain.MapPage(page, func(record kinds.Record) T { return record.(T) })
}

// findPage is rootPage for the nodes of a kind that pass a predicate.
func findPage[T kinds.Record, N any](ctx context.Context, r *resolver, kind *kinds.Kind, where store.Predicate, list listing[T, N], first int, after *string) (*graph.PlainConnection[N], error) {
	return rootPage(ctx, list, first, after, func(window domain.Window) (domain.Page[T], error) {
		page, err := r.Store.Find(ctx, kind, where, kind.Order(), window)
		return typed[T](page), err
	})
}

// rootPage is the connection of a field that has a single parent.
func rootPage[T, N any](ctx context.Context, list listing[T, N], first int, after *string,
	read func(domain.Window) (domain.Page[T], error),
) (*graph.PlainConnection[N], error) {
	p, err := newPaging(ctx, list.order, first, after)
	if err != nil {
		return nil, err
	}
	page, err := read(p.Window)
	if err != nil {
		return nil, err
	}
	connections, err := plain(ctx, list.position, list.view).connect(ctx, p, []domain.Page[T]{page})
	if err != nil {
		return nil, err
	}
	return counted(ctx, connections[0].Connection, connections[0].nodes, nil)
}
