package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/internal/edit"
	"interlock/internal/owners"
	"interlock/loaders"
	"interlock/store"
)

var ownershipList = listOf(byShare, (*arrival).ownership)

func (a *arrival) ownership(stake *kinds.Ownership) *graph.Ownership {
	stake, place := link(a, stake)
	return &graph.Ownership{Ownership: stake, Linked: place}
}

type ownershipResolver struct{ *resolver }

func (r ownershipResolver) Owner(ctx context.Context, stake *graph.Ownership) (graph.Entity, error) {
	return loadEnd[graph.Entity](ctx, r.Store, stake.Linked, kinds.Ownerships.From)
}

func (r ownershipResolver) Company(ctx context.Context, stake *graph.Ownership) (*graph.Company, error) {
	return loadEnd[*graph.Company](ctx, r.Store, stake.Linked, kinds.Ownerships.To)
}

func (r companyResolver) Owners(ctx context.Context, company *graph.Company, asOf *domain.PartialDate, first int, after *string) (*graph.OwnershipConnection, error) {
	return loadPage(ctx, store.AsOf(r.Store, asOf), company, store.Hop{Link: kinds.Ownerships, At: kinds.To}, ownershipList, first, after)
}

func (r entityResolver[T]) Holdings(ctx context.Context, owner T, asOf *domain.PartialDate, first int, after *string) (*graph.OwnershipConnection, error) {
	return loadPage(ctx, store.AsOf(r.Store, asOf), owner, store.Hop{Link: kinds.Ownerships}, ownershipList, first, after)
}

func (r companyResolver) UltimateOwners(ctx context.Context, company *graph.Company, asOf *domain.PartialDate, minShare float64, first int) ([]*graph.UltimateOwner, error) {
	return loadList(ctx, company.Member, func(ctx context.Context, ids []domain.ID) ([][]*graph.UltimateOwner, error) {
		lists, err := owners.Find(ctx, r.Store, ids, owners.Query{AsOf: valueOf(asOf), MinShare: minShare, First: first})
		if err != nil {
			return nil, err
		}
		pages := domain.Map(lists, func(list []*owners.Ultimate) domain.Page[*owners.Ultimate] {
			return domain.Page[*owners.Ultimate]{Items: list}
		})
		nodes, err := findItems(ctx, r.Store, pages, func(top *owners.Ultimate) []domain.ID { return []domain.ID{top.Owner} })
		var tops loaders.Set[*owners.Ultimate]
		return domain.Map(pages, func(page domain.Page[*owners.Ultimate]) []*graph.UltimateOwner {
			return nonNil(domain.Map(page.Items, func(top *owners.Ultimate) *graph.UltimateOwner {
				return &graph.UltimateOwner{Owner: pick[graph.Entity](nodes, top.Owner), Share: top.Share, Member: tops.Join(top)}
			}))
		}), err
	})
}

type ultimateResolver struct{ *resolver }

func (r ultimateResolver) Via(ctx context.Context, top *graph.UltimateOwner) ([]*graph.Ownership, error) {
	return loadList(ctx, top.Member, func(ctx context.Context, tops []*owners.Ultimate) ([][]*graph.Ownership, error) {
		stakes := 0
		for _, top := range tops {
			stakes += top.Depth()
		}
		if err := domain.MeterOf(ctx).Expect(stakes); err != nil {
			return nil, err
		}
		return views(ctx, domain.Map(tops, (*owners.Ultimate).Via), (*arrival).ownership), nil
	})
}

func (r mutationResolver) UpsertOwnerships(ctx context.Context, inputs []kinds.Values, dataset *string) ([]*graph.Ownership, error) {
	return upsert(ctx, r.resolver, dataset, kinds.Ownerships, inputs, edit.Manner{}, (*arrival).ownership)
}

func (r mutationResolver) DeleteOwnerships(ctx context.Context, keys []string, dataset *string) (int, error) {
	return mutateAs(ctx, r.resolver, dataset, func(editor *edit.Editor) (int, error) { return editor.Delete(ctx, kinds.Ownerships, keys) })
}
