package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/internal/access"
	"interlock/store"
)

func (r queryResolver) ResolveMaid(ctx context.Context, maid string) (*graph.Maid, error) {
	id, err := parseMaidID(ctx, maid)
	if err != nil {
		return nil, err
	}
	return findOne[*graph.Maid](ctx, r.resolver, id.Kind, id.Key)
}

func (r queryResolver) ResolveMaids(ctx context.Context, maids []string) ([]*graph.Maid, error) {
	if err := access.Require(ctx, domain.ScopeIdentity); err != nil {
		return nil, err
	}
	return lookUpEach[*graph.Maid](ctx, r.resolver, maids, parseMaidID)
}

// parseMaidID reads an ad ID, if the caller may look one up.
func parseMaidID(ctx context.Context, text string) (domain.ID, error) {
	if err := access.Require(ctx, domain.ScopeIdentity); err != nil {
		return domain.ID{}, err
	}
	key, err := domain.ParseMaid(text)
	return domain.ID{Kind: domain.KindMaid, Key: key}, err
}

// findMaids adds the ad IDs that someone holds to nodes.
func (r *resolver) findMaids(ctx context.Context, keys []string, nodes found) error {
	if len(keys) == 0 {
		return nil
	}
	holders, err := r.maidHolders(ctx, keys)
	arrived := arrive(ctx)
	for i, people := range holders {
		if len(people) > 0 {
			maid := arrived.maid(keys[i])
			maid.Holders = people
			nodes[maid.ID()] = maid
		}
	}
	return err
}

func (r *resolver) maidHolders(ctx context.Context, keys []string) ([][]*graph.Person, error) {
	holders, err := audited(ctx, r.Audit, keys, r.Store.MaidHolders)
	return views(ctx, holders, (*arrival).person), err
}

// audited runs a lookup between ad IDs and people. Nothing is disclosed unless its record was written.
func audited[T any](ctx context.Context, audit *access.Audit, keys []string, lookUp func(context.Context, []string) ([][]T, error)) ([][]T, error) {
	lists, err := lookUp(ctx, keys)
	if err != nil {
		return nil, err
	}
	answered := 0
	for _, list := range lists {
		answered += min(len(list), 1)
	}
	if err := audit.Lookup(ctx, len(keys), answered); err != nil {
		return nil, err
	}
	return lists, nil
}

func (r personResolver) Maids(ctx context.Context, person *graph.Person) ([]*graph.Maid, error) {
	if err := access.Require(ctx, domain.ScopeIdentity); err != nil {
		return nil, err
	}
	return loadList(ctx, person.Member, func(ctx context.Context, ids []domain.ID) ([][]*graph.Maid, error) {
		maids, err := audited(ctx, r.Audit, keysOf(ids), func(ctx context.Context, keys []string) ([][]string, error) {
			lists, err := store.Read[*kinds.PersonMaids](ctx, r.Store, kinds.Maids, keys)
			return domain.Map(lists, func(list *kinds.PersonMaids) []string { return valueOf(list).Maids }), err
		})
		return domain.Map(views(ctx, maids, (*arrival).maid), nonNil), err
	})
}

type maidResolver struct{ *resolver }

func (r maidResolver) People(ctx context.Context, maid *graph.Maid) ([]*graph.Person, error) {
	if maid.Holders != nil {
		return counted(ctx, maid.Holders, len(maid.Holders), nil)
	}
	return loadList(ctx, maid.Member, func(ctx context.Context, ids []domain.ID) ([][]*graph.Person, error) {
		return r.maidHolders(ctx, keysOf(ids))
	})
}
