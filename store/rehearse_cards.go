package store

import (
	"context"
	"slices"
	"strings"

	"interlock/domain"
)

// rehearsedCards are those that the plans on an Overlay have put, or as nil removed.
type rehearsedCards struct {
	byKey map[string]*Card
	// byTag has the keys of all that have had a tag in a place.
	byTag map[[2]int64][]string
}

func (r *rehearsedCards) change(changes *Changes) {
	if r.byKey == nil {
		r.byKey, r.byTag = map[string]*Card{}, map[[2]int64][]string{}
	}
	for _, card := range changes.Cards {
		r.byKey[card.Key] = &card
		for place, tag := range card.Tags {
			if at := [2]int64{int64(place), tag}; tag != 0 {
				r.byTag[at] = append(r.byTag[at], card.Key)
			}
		}
	}
	for _, key := range changes.RemoveCards {
		r.byKey[key] = nil
	}
}

// Cards implements CardReader.
func (o *Overlay) Cards(ctx context.Context, place int, tags []int64) ([][]Card, error) {
	lists, err := o.Reader.Cards(ctx, place, tags)
	if o.cards.byKey == nil {
		return lists, err
	}
	for i := range lists {
		lists[i] = slices.DeleteFunc(lists[i], func(card Card) bool {
			_, changed := o.cards.byKey[card.Key]
			return changed
		})
		for _, key := range domain.Distinct(o.cards.byTag[[2]int64{int64(place), tags[i]}]) {
			if card := o.cards.byKey[key]; card != nil && card.Tags[place] == tags[i] {
				lists[i] = append(lists[i], Card{Key: key, Body: card.Body})
			}
		}
	}
	return lists, err
}

// HasCards reports whether the key of any card begins with the prefix. It may count one that a plan has removed.
func (o *Overlay) HasCards(ctx context.Context, prefix string) (bool, error) {
	for key := range o.cards.byKey {
		if strings.HasPrefix(key, prefix) {
			return true, nil
		}
	}
	if below, rehearsed := o.Reader.(*Overlay); rehearsed {
		return below.HasCards(ctx, prefix)
	}
	page, err := o.CardKeys(ctx, prefix, domain.Window{First: 1})
	return page.Items != nil, err
}
