package claims

import (
	"context"
	"slices"
	"strconv"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/resolve"
	"interlock/store"
)

// cardsAtOnce is how many keys of cards are read at a time.
const cardsAtOnce = 10_000

// A Walk calls visit with the keys of some subjects of a kind, some at a time. visit may write.
type Walk func(ctx context.Context, from store.CardReader, kind *kinds.Kind, visit func(keys []string) error) error

// OnCards walks the subjects on which a dataset's claim is a card: those of which others speak too, or that do not show.
func OnCards(dataset resolve.Dataset) Walk { return ReplacedBy(0, dataset) }

// ReplacedBy walks the subjects on which an import has replaced or withdrawn a dataset's claim.
func ReplacedBy(undo int, dataset resolve.Dataset) Walk {
	return func(ctx context.Context, from store.CardReader, kind *kinds.Kind, visit func([]string) error) error {
		return walkCards(ctx, from, shelf(undo, dataset, kind), func(cards []string) error {
			return visit(slices.Compact(domain.Map(cards, func(key string) string {
				_, subject := parseKey(key)
				return subject.Key
			})))
		})
	}
}

// SpokenBy walks all subjects on which a dataset has a claim.
func SpokenBy(dataset resolve.Dataset) Walk { return ownedOrOnCards(dataset, "") }

// MadeBy walks the subjects on which an import began a dataset's claim, and some others.
func MadeBy(undo int, dataset resolve.Dataset) Walk {
	return ownedOrOnCards(dataset, strconv.Itoa(undo))
}

// ownedOrOnCards takes the cards last, since a visit may turn a record into one.
func ownedOrOnCards(dataset resolve.Dataset, mark string) Walk {
	return func(ctx context.Context, from store.CardReader, kind *kinds.Kind, visit func([]string) error) error {
		if err := from.WalkOwned(ctx, kind, ownerOf(dataset)+"."+mark, visit); err != nil {
			return err
		}
		return OnCards(dataset)(ctx, from, kind, visit)
	}
}

// Unclaimed walks the nodes that are there only for their links.
func Unclaimed(ctx context.Context, from store.CardReader, kind *kinds.Kind, visit func([]string) error) error {
	if !kind.IsNode() {
		return nil
	}
	return from.WalkOwned(ctx, kind, unclaimed, visit)
}

func walkCards(ctx context.Context, from store.CardReader, prefix string, visit func([]string) error) error {
	read := func(window domain.Window) (domain.Page[string], error) { return from.CardKeys(ctx, prefix, window) }
	return store.Walk(cardsAtOnce, read, func(key string) domain.Position { return domain.Position{Key: key} }, visit)
}

// DropReplaced forgets the claims that an import replaced.
func DropReplaced(ctx context.Context, st store.ReadWriter, undo int) error {
	return walkCards(ctx, st, undoShelf(undo), func(keys []string) error { return store.Apply(ctx, st, &store.Changes{RemoveCards: keys}) })
}

// isPart reports whether the API shows the kind's records as a field of a node, and so does not count them.
func isPart(kind *kinds.Kind) bool {
	return kind == kinds.TraitLinks || kind == kinds.SamePeople || kind == kinds.Maids
}

// CountRecords counts the nodes and links of which each dataset says something. It passes over the whole graph.
func CountRecords(ctx context.Context, from store.CardReader, datasets []*Dataset) (map[resolve.Dataset]int, error) {
	counts := map[resolve.Dataset]int{}
	for _, kind := range slices.DeleteFunc(slices.Clone(kinds.Claimed), isPart) {
		some, err := countOf(ctx, from, kind, datasets)
		if err != nil {
			return nil, err
		}
		for id, claims := range some {
			counts[id] += claims
		}
	}
	return counts, nil
}

// countOf leaves out the datasets that have no claim of the kind.
func countOf(ctx context.Context, from store.CardReader, kind *kinds.Kind, datasets []*Dataset) (map[resolve.Dataset]int, error) {
	if len(datasets) == 0 {
		return nil, nil
	}
	owned, err := from.CountOwned(ctx, kind)
	if err != nil {
		return nil, err
	}
	counts := map[resolve.Dataset]int{}
	for _, dataset := range datasets {
		cards, err := from.CardKeys(ctx, shelf(0, dataset.ID, kind), domain.Window{Count: true})
		if err != nil {
			return nil, err
		} else if claims := owned[ownerOf(dataset.ID)] + cards.Total; claims > 0 {
			counts[dataset.ID] = claims
		}
	}
	return counts, nil
}
