package claims

import (
	"cmp"
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/resolve"
)

// seat is the two ends of a link, by their surviving keys.
type seat struct{ from, to domain.ID }

func (l *Ledger) seatOf(link kinds.Record) seat {
	kind := kinds.Of(link)
	return seat{l.Survivor(kind.From.Node(link)), l.Survivor(kind.To.Node(link))}
}

// MayHaveTwins is false for a store in which no two keys can name one record.
func (l *Ledger) MayHaveTwins() bool {
	return l.catalog != nil && (l.catalog.Merges || l.catalog.LastDataset > resolve.Default)
}

func (l *Ledger) pairAllTwins(ctx context.Context) (err error) {
	for _, kind := range resolve.Twinned {
		if err == nil && l.MayHaveTwins() {
			err = l.pairTwins(ctx, kind)
		}
	}
	return err
}

// pairTwins decides anew which links show as one, at each seat that a pending one takes or leaves.
func (l *Ledger) pairTwins(ctx context.Context, kind *kinds.Kind) error {
	keys, err := l.keysToPair(ctx, kind)
	if err != nil {
		return err
	}
	entries, err := l.Open(ctx, kind, keys)
	if err != nil {
		return err
	}
	entries = domain.Distinct(l.Households(entries))
	if err := l.RankWithEnds(ctx, entries); err != nil {
		return err
	}
	bySeat, homes := map[seat][][]*resolve.Claim{}, map[string]string{}
	for _, e := range entries {
		if heard := resolve.Heard(e.Claims); len(heard) > 0 {
			where := l.seatOf(heard[0].Record)
			bySeat[where] = append(bySeat[where], e.Claims)
		}
	}
	for _, links := range bySeat {
		for _, twins := range resolve.Twins(links, l.catalog.Rank) {
			for _, key := range twins {
				homes[key] = twins[0]
			}
		}
	}
	for _, e := range entries {
		l.move(e, cmp.Or(homes[e.Key], e.Key))
	}
	return nil
}

// keysToPair leaves out the links that are alone at their seats, as most are.
func (l *Ledger) keysToPair(ctx context.Context, kind *kinds.Kind) (keys []string, err error) {
	pending := slices.DeleteFunc(slices.Clone(l.pending), func(e *Entry) bool { return e.Kind != kind })
	if err := l.Rank(ctx, pending); err != nil {
		return nil, err
	}
	// first has the key of one link at each seat.
	first := map[seat]string{}
	meet := func(where seat, key string) {
		if other := first[where]; other == "" {
			first[where] = key
		} else if other != key {
			keys = append(keys, other, key)
		}
	}
	var holders []domain.ID
	for _, e := range pending {
		if heard := resolve.Heard(e.Claims); len(heard) > 0 {
			meet(l.seatOf(heard[0].Record), e.Key)
		}
		if stored := l.HomeOf(e).Stored; stored != nil {
			meet(l.seatOf(stored), e.Home())
		}
		if !e.Alone() {
			keys = append(keys, e.Key)
		}
	}
	for where := range first {
		holders = append(holders, where.from)
	}
	slices.SortFunc(holders, domain.ID.Compare)
	holders = slices.Compact(holders)
	err = l.Graph.OpenLinks(ctx, kind, kinds.From, holders)
	for _, holder := range holders {
		for _, link := range l.Graph.At(kind, kinds.From, holder) {
			if where := l.seatOf(link); first[where] != "" {
				meet(where, kinds.KeyOf(link))
			}
		}
	}
	return keys, err
}
