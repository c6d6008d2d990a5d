// Package owners finds who is at the top of the chains of ownership above a company.
package owners

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Query holds the arguments of Company.ultimateOwners.
type Query struct {
	// AsOf is "" for the stakes that may be held today.
	AsOf     domain.PartialDate
	MinShare float64
	First    int
}

// Ultimate is an owner whom nobody is known to own.
type Ultimate struct {
	Owner domain.ID
	// Share is in per cent; nil if a stake on one of the chains is unknown.
	Share *float64
	best  *chain
}

// Via is the chain that carries most, from the owner down.
func (u *Ultimate) Via() []*kinds.Ownership {
	via := make([]*kinds.Ownership, 0, u.Depth())
	for link := u.best; link.stake != nil; link = link.below {
		via = append(via, link.stake)
	}
	return via
}

// Depth is the length of Via. Many owners may share a long chain, so that is only listed on demand.
func (u *Ultimate) Depth() int { return u.best.length }

// stakes lists those in each company.
type stakes map[domain.ID][]*kinds.Ownership

// Find lists each company's, largest share first. It reads one statement for each level of owners, and charges the
// context's meter for every step along a chain.
func Find(ctx context.Context, from store.LinkReader, companies []domain.ID, query Query) ([][]*Ultimate, error) {
	held, err := readAbove(ctx, from, companies, query.AsOf)
	if err != nil {
		return nil, err
	}
	lists := make([][]*Ultimate, len(companies))
	for i, company := range companies {
		tops, err := climb(ctx, held, company)
		if err != nil {
			return nil, err
		}
		lists[i] = rank(tops, query)
	}
	return lists, nil
}

func readAbove(ctx context.Context, from store.LinkReader, level []domain.ID, asOf domain.PartialDate) (stakes, error) {
	held, today := stakes{}, domain.Today(ctx)
	for len(level) > 0 {
		lists, err := store.Follow[*kinds.Ownership](ctx, from, store.Hop{Link: kinds.Ownerships, At: kinds.To}, level)
		if err != nil {
			return nil, err
		}
		var above []domain.ID
		for i, company := range level {
			held[company] = slices.DeleteFunc(lists[i], func(stake *kinds.Ownership) bool {
				return asOf == "" && !stake.MayHold(today) || asOf != "" && !stake.Touches(asOf, today)
			})
			for _, stake := range held[company] {
				above = append(above, stake.Owner)
			}
		}
		level = slices.DeleteFunc(domain.Distinct(above), func(owner domain.ID) bool {
			_, read := held[owner]
			return read || owner.Kind != domain.KindCompany
		})
	}
	return held, nil
}

func rank(tops map[domain.ID]*flow, query Query) []*Ultimate {
	var found []*Ultimate
	for owner, total := range tops {
		if share := percent(total.sum); total.unknown {
			found = append(found, &Ultimate{owner, nil, total.best})
		} else if share >= query.MinShare {
			found = append(found, &Ultimate{owner, &share, total.best})
		}
	}
	size := func(u *Ultimate) float64 { return *cmp.Or(u.Share, new(-1.0)) }
	slices.SortFunc(found, func(a, b *Ultimate) int { return cmp.Or(cmp.Compare(size(b), size(a)), a.Owner.Compare(b.Owner)) })
	return slices.Clone(found[:min(len(found), query.First)])
}

// percent keeps twelve digits, so that half of 58 is 29 and not 28.999999999999996.
func percent(fraction float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(100*fraction, 'g', 12, 64), 64)
	return rounded
}
