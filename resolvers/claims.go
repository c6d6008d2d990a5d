package resolvers

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/internal/access"
	"interlock/internal/claims"
	"interlock/internal/edit"
	"interlock/internal/resolve"
	"interlock/loaders"
)

const maidsField = "maids"

// scopesOf lists those that guard the named fields of a kind.
func scopesOf(kind *kinds.Kind, fields ...string) (scopes []domain.Scope) {
	for _, name := range fields {
		if f := kind.Field(name); f != nil && f.Scope != "" {
			scopes = append(scopes, f.Scope)
		}
	}
	return scopes
}

// loadClaims leaves out the fields whose scope the caller lacks.
func loadClaims[K comparable](ctx context.Context, r *resolver, kind *kinds.Kind, member loaders.Member[K], keyOf func(K) string, fields []string) ([]*graph.Claim, error) {
	if err := claims.CheckFields(kind, fields); err != nil {
		return nil, err
	}
	wanted := func(field string) bool {
		return domain.AllowsAny(fields, field) && access.CallerOf(ctx).Has(scopesOf(kind, field)...)
	}
	return loadList(ctx, member, func(ctx context.Context, members []K) ([][]*graph.Claim, error) {
		lists, catalog, err := claims.List(ctx, r.Store, kind, domain.Map(members, keyOf), wanted)
		if err == nil && kind == kinds.People && wanted(maidsField) {
			withMaids := slices.DeleteFunc(slices.Clone(lists), func(list []*claims.Listed) bool {
				return !slices.ContainsFunc(list, func(one *claims.Listed) bool { return one.Field == maidsField })
			})
			err = r.Audit.Lookup(ctx, len(lists), len(withMaids))
		}
		all := viewsOf(catalog)
		return views(ctx, lists, func(_ *arrival, one *claims.Listed) *graph.Claim {
			return &graph.Claim{Listed: one, Dataset: all[one.Dataset]}
		}), err
	})
}

func (r *resolver) nodeClaims(ctx context.Context, node graph.Node, fields []string) ([]*graph.Claim, error) {
	return loadClaims(ctx, r, kinds.Named(node.ID().Kind), node.Batch(), func(id domain.ID) string { return id.Key }, fields)
}

func (r *resolver) nodeDatasets(ctx context.Context, node graph.Node) ([]*graph.Dataset, error) {
	return loadList(ctx, node.Batch(), func(ctx context.Context, ids []domain.ID) ([][]*graph.Dataset, error) {
		lists, catalog, err := claims.Speakers(ctx, r.Store, kinds.Named(node.ID().Kind), keysOf(ids))
		all := viewsOf(catalog)
		return domain.Map(lists, func(ids []resolve.Dataset) []*graph.Dataset { return domain.Map(ids, all.of) }), err
	})
}

func (r entityResolver[T]) Claims(ctx context.Context, entity T, fields []string) ([]*graph.Claim, error) {
	return r.nodeClaims(ctx, entity, fields)
}

func (r entityResolver[T]) Datasets(ctx context.Context, entity T) ([]*graph.Dataset, error) {
	return r.nodeDatasets(ctx, entity)
}

func (r storyResolver) Claims(ctx context.Context, story *graph.Story, fields []string) ([]*graph.Claim, error) {
	return r.nodeClaims(ctx, story, fields)
}

func (r storyResolver) Datasets(ctx context.Context, story *graph.Story) ([]*graph.Dataset, error) {
	return r.nodeDatasets(ctx, story)
}

func (r employmentResolver) Claims(ctx context.Context, job *graph.Employment, fields []string) ([]*graph.Claim, error) {
	return loadClaims(ctx, r.resolver, kinds.Employments, job.Member, kinds.KeyOf, fields)
}

func (r investmentResolver) Claims(ctx context.Context, investment *graph.Investment, fields []string) ([]*graph.Claim, error) {
	return loadClaims(ctx, r.resolver, kinds.Investments, investment.Member, kinds.KeyOf, fields)
}

func (r ownershipResolver) Claims(ctx context.Context, stake *graph.Ownership, fields []string) ([]*graph.Claim, error) {
	return loadClaims(ctx, r.resolver, kinds.Ownerships, stake.Member, kinds.KeyOf, fields)
}

func (r postResolver) Claims(ctx context.Context, post *graph.Post, fields []string) ([]*graph.Claim, error) {
	return loadClaims(ctx, r.resolver, kinds.Posts, post.Member, kinds.KeyOf, fields)
}

func (r mutationResolver) WithdrawClaims(ctx context.Context, globalID string, fields []string, dataset *string) (graph.Node, error) {
	return mutateAs(ctx, r.resolver, dataset, func(editor *edit.Editor) (graph.Node, error) {
		id, err := domain.ParseID(globalID)
		if kind := kinds.Named(id.Kind); err == nil && kind != nil {
			err = permit(ctx, scopesOf(kind, fields...)...)
		}
		if err != nil {
			return nil, err
		}
		node, err := editor.WithdrawClaims(ctx, id, fields)
		if err != nil {
			return nil, err
		}
		return counted(ctx, arrive(ctx).node(node), 1, nil)
	})
}
