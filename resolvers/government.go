package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/internal/edit"
	"interlock/store"
)

var postList = listOf(byStart, (*arrival).post)

func (a *arrival) post(post *kinds.Post) *graph.Post {
	post, place := link(a, post)
	return &graph.Post{Post: post, Linked: place}
}

type postResolver struct{ *resolver }

func (r postResolver) Minister(ctx context.Context, post *graph.Post) (*graph.Minister, error) {
	return loadEnd[*graph.Minister](ctx, r.Store, post.Linked, kinds.Posts.From)
}

func (r postResolver) Organisation(ctx context.Context, post *graph.Post) (*graph.Company, error) {
	if post.Organisation == "" {
		return nil, nil
	}
	return loadEnd[*graph.Company](ctx, r.Store, post.Linked, kinds.Posts.To)
}

type ministerResolver struct {
	entityResolver[*graph.Minister]
}

func (r ministerResolver) Posts(ctx context.Context, minister *graph.Minister, asOf *domain.PartialDate, first int, after *string) (*graph.PostConnection, error) {
	return loadPage(ctx, store.AsOf(r.Store, asOf), minister, store.Hop{Link: kinds.Posts}, postList, first, after)
}

func (r ministerResolver) Person(ctx context.Context, minister *graph.Minister) (*graph.Person, error) {
	return loadOnly(ctx, r.Store, minister, store.Hop{Link: kinds.SamePeople, To: kinds.People, Nodes: true}, (*arrival).person)
}

func (r personResolver) Minister(ctx context.Context, person *graph.Person) (*graph.Minister, error) {
	return loadOnly(ctx, r.Store, person, store.Hop{Link: kinds.SamePeople, At: kinds.To, To: kinds.Ministers, Nodes: true}, (*arrival).minister)
}

// loadOnly loads the one node that a hop leads to, or nil.
func loadOnly[T kinds.Record, N any](ctx context.Context, from store.LinkReader, node graph.Node, hop store.Hop, view func(*arrival, T) N) (none N, err error) {
	found, err := loadList(ctx, node.Batch(), func(ctx context.Context, ids []domain.ID) ([][]N, error) {
		lists, err := store.Follow[T](ctx, from, hop, ids)
		return views(ctx, lists, view), err
	})
	if len(found) == 0 {
		return none, err
	}
	return found[0], err
}

func (r mutationResolver) UpsertPosts(ctx context.Context, inputs []kinds.Values, dataset *string) ([]*graph.Post, error) {
	return upsert(ctx, r.resolver, dataset, kinds.Posts, inputs, edit.Manner{}, (*arrival).post)
}

func (r mutationResolver) DeletePosts(ctx context.Context, keys []string, dataset *string) (int, error) {
	return mutateAs(ctx, r.resolver, dataset, func(editor *edit.Editor) (int, error) { return editor.Delete(ctx, kinds.Posts, keys) })
}
