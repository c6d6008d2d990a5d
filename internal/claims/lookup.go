package claims

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/resolve"
	"interlock/store"
)

// These are for reads. Each takes ids of any kinds, and a number of statements that does not depend on them.

func readPlaces(ctx context.Context, from store.CardReader, ids []domain.ID) ([]place, error) {
	places := make([]place, len(ids))
	var asked []int
	var tags []int64
	for i, id := range ids {
		if id.Kind.IsEntity() || id.Kind.IsTrait() || slices.Contains(resolve.Twinned, kinds.Named(id.Kind)) {
			asked, tags = append(asked, i), append(tags, placeTagOf(Subject{kinds.Named(id.Kind), id.Key}))
		}
	}
	lists, err := from.Cards(ctx, placeTag, tags)
	for n, cards := range lists {
		i := asked[n]
		for _, card := range cards {
			if err == nil && card.Key == placeShelf(kinds.Named(ids[i].Kind))+ids[i].Key {
				err = places[i].read(card)
			}
		}
	}
	return places, err
}

// Survivors gives the id of the record that each now names, which is itself unless it has been merged or is a twin. It takes one statement.
func Survivors(ctx context.Context, from store.CardReader, ids []domain.ID) ([]domain.ID, error) {
	places, err := readPlaces(ctx, from, ids)
	survivors := slices.Clone(ids)
	for i, p := range places {
		if p.Home != "" {
			survivors[i].Key = p.Home
		}
	}
	return survivors, err
}

// MergedKeys lists the other keys of each survivor, in order. It takes one statement.
func MergedKeys(ctx context.Context, from store.CardReader, survivors []domain.ID) ([][]string, error) {
	places, err := readPlaces(ctx, from, survivors)
	return domain.Map(places, func(p place) []string { return p.Guests }), err
}

// AllIDs lists all ids of the node that each names, the surviving one first.
func AllIDs(ctx context.Context, from store.CardReader, ids []domain.ID) ([][]domain.ID, error) {
	survivors, err := Survivors(ctx, from, ids)
	if err != nil {
		return nil, err
	}
	merged, err := MergedKeys(ctx, from, survivors)
	lists := make([][]domain.ID, len(ids))
	for i, keys := range merged {
		lists[i] = append([]domain.ID{survivors[i]}, domain.IDs(ids[i].Kind, keys)...)
	}
	return lists, err
}

// placesOfAll reads those of all the ids in some lists.
func placesOfAll(ctx context.Context, from store.CardReader, lists [][]domain.ID) (map[domain.ID]place, error) {
	ids := domain.Distinct(slices.Concat(lists...))
	places, err := readPlaces(ctx, from, ids)
	byID := make(map[domain.ID]place, len(ids))
	for i, p := range places {
		byID[ids[i]] = p
	}
	return byID, err
}

// TraitAliases lists the names of the traits that were merged into each.
func TraitAliases(ctx context.Context, from store.CardReader, survivors []domain.ID) ([][]string, error) {
	merged, err := MergedKeys(ctx, from, survivors)
	if err != nil {
		return nil, err
	}
	guests := make([][]domain.ID, len(survivors))
	for i, keys := range merged {
		guests[i] = domain.IDs(survivors[i].Kind, keys)
	}
	places, err := placesOfAll(ctx, from, guests)
	return domain.Map(guests, func(ids []domain.ID) []string {
		return domain.Map(ids, func(id domain.ID) string { return places[id].Name })
	}), err
}

// AreDifferent reports of each pair whether it is marked as different, under any of its keys.
func AreDifferent(ctx context.Context, from store.CardReader, pairs [][2]domain.ID) ([]bool, error) {
	sides, err := AllIDs(ctx, from, slices.Concat(domain.Map(pairs, func(pair [2]domain.ID) []domain.ID { return pair[:] })...))
	if err != nil {
		return nil, err
	}
	places, err := placesOfAll(ctx, from, sides)
	different := make([]bool, len(pairs))
	for i := range pairs {
		for _, a := range sides[2*i] {
			for _, b := range sides[2*i+1] {
				_, marked := places[a].Different[b.String()]
				different[i] = different[i] || marked
			}
		}
	}
	return different, err
}
