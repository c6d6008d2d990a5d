package claims

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Mergeable lists the kinds of entity and of trait.
var Mergeable = domain.Map(slices.Concat(domain.EntityKinds, domain.TraitKinds), kinds.Named)

// OpenNodes is Open for entities and traits of any kinds.
func (l *Ledger) OpenNodes(ctx context.Context, nodes []domain.ID) ([]*Entry, error) {
	for _, kind := range Mergeable {
		if _, err := l.Open(ctx, kind, domain.KeysOf(kind.Name, nodes)); err != nil {
			return nil, err
		}
	}
	return domain.Map(nodes, func(node domain.ID) *Entry { return l.entries[Subject{kinds.Named(node.Kind), node.Key}] }), nil
}

// Merge makes a survivor, with all that was merged into it, one with another node. Their links are left to TouchLinks.
func (l *Ledger) Merge(into, other *Entry) {
	home := l.HomeOf(into)
	for _, a := range l.Household(home) {
		for _, b := range l.Household(other) {
			l.unmark(a, b)
		}
	}
	for _, e := range l.Household(other) {
		l.move(e, home.Key)
	}
	other.place.Into, other.place.Import = into.Key, l.Mark.Import
	for _, e := range []*Entry{home, other} {
		if trait, is := e.Stored.(*kinds.Trait); is {
			e.place.Name = trait.Name
		}
	}
	l.catalog.Merges, l.judged = true, true
}

// Part takes back a guest's merge, and lists it with all that leave with it: those that had been merged into it.
func (l *Ledger) Part(guest *Entry) []*Entry {
	household, leaving := l.Household(guest), []*Entry{guest}
	for i := 0; i < len(leaving); i++ {
		leaving = append(leaving, slices.DeleteFunc(slices.Clone(household), func(e *Entry) bool { return e.place.Into != leaving[i].Key })...)
	}
	for _, e := range leaving {
		l.move(e, guest.Key)
	}
	guest.place.Into, guest.place.Import = "", 0
	return leaving
}

// Confirm makes a guest's merge the writer's own, so that no undo of an earlier import takes it back.
func (l *Ledger) Confirm(e *Entry) {
	if e.IsGuest() && !l.Importing {
		e.place.Import = 0
		l.Note(e)
	}
}

// Dissolve parts all of a household, whose links are gone.
func (l *Ledger) Dissolve(e *Entry) {
	for _, guest := range l.Household(e)[1:] {
		l.move(guest, guest.Key)
		guest.place.Into, guest.place.Import = "", 0
	}
}

// Into is the entry that a guest was merged into.
func (l *Ledger) Into(guest *Entry) *Entry { return l.entries[Subject{guest.Kind, guest.place.Into}] }

// TraitName is the name that a merged trait had; "" for any other. It must be learnt or open.
func (l *Ledger) TraitName(trait domain.ID) string {
	if e := l.entries[Subject{kinds.Named(trait.Kind), trait.Key}]; e != nil {
		return e.place.Name
	}
	return ""
}

// Name gives a merged trait the name that an export has for it, unless it has one.
func (l *Ledger) Name(trait *Entry, name string) {
	trait.place.Name = cmp.Or(trait.place.Name, name)
	l.Note(trait)
}

// TouchLinks has all that is claimed of the links and attachments of some nodes shown anew.
func (l *Ledger) TouchLinks(ctx context.Context, nodes []domain.ID) error {
	keys := map[*kinds.Kind][]string{}
	err := l.Graph.EachAt(ctx, nodes, func(end *kinds.Field, link kinds.Record) {
		if IsStated(link) {
			keys[end.Kind] = append(keys[end.Kind], kinds.KeyOf(link))
		}
	})
	if err != nil {
		return err
	}
	entries, err := l.openTaggedAt(ctx, known(nodes))
	if err != nil {
		return err
	}
	for _, kind := range kinds.Claimed {
		shown, err := l.Open(ctx, kind, keys[kind])
		if err != nil {
			return err
		}
		entries = append(entries, shown...)
	}
	for _, e := range entries {
		l.Touch(e)
	}
	return nil
}

// TouchTiesTo has every minister's claim to be one of some people shown anew.
func (l *Ledger) TouchTiesTo(ctx context.Context, people []domain.ID) error {
	entries, err := l.OpenNodes(ctx, people)
	if err != nil {
		return err
	}
	ties, err := l.openAt(ctx, kinds.SamePeople, kinds.To, domain.Map(l.Households(entries), (*Entry).ID))
	for _, e := range ties {
		l.Touch(e)
	}
	return err
}

// Differ reports whether any key of one node is marked as different from any of another's.
func (l *Ledger) Differ(a, b *Entry) bool {
	for _, one := range l.Household(a) {
		for _, other := range l.Household(b) {
			if _, marked := one.place.Different[other.ID().String()]; marked {
				return true
			}
		}
	}
	return false
}

// MarkDifferent marks two nodes, or takes back the marks between all their keys.
func (l *Ledger) MarkDifferent(a, b *Entry, different bool) {
	if different {
		l.mark(a, b)
		l.mark(b, a)
		return
	}
	for _, one := range l.Household(a) {
		for _, other := range l.Household(b) {
			l.unmark(one, other)
		}
	}
}

func (l *Ledger) mark(e, other *Entry) {
	if _, marked := e.place.Different[other.ID().String()]; marked {
		return
	} else if e.place.Different == nil {
		e.place.Different = map[string]int{}
	}
	e.place.Different[other.ID().String()], l.judged = l.Mark.Import, true
	l.Note(e)
}

func (l *Ledger) unmark(a, b *Entry) {
	if _, marked := a.place.Different[b.ID().String()]; marked {
		delete(a.place.Different, b.ID().String())
		delete(b.place.Different, a.ID().String())
		l.Note(a)
		l.Note(b)
	}
}

// Unmark takes back those of the entries' marks that pass, which is told the import that made each.
func (l *Ledger) Unmark(ctx context.Context, entries []*Entry, passes func(importNumber int) bool) error {
	for _, e := range entries {
		others, err := l.OpenNodes(ctx, e.differentFrom())
		if err != nil {
			return err
		}
		for _, other := range others {
			if passes(e.place.Different[other.ID().String()]) {
				l.unmark(e, other)
			}
		}
	}
	return nil
}

func (e *Entry) differentFrom() []domain.ID {
	return domain.Map(slices.Sorted(maps.Keys(e.place.Different)), func(text string) domain.ID {
		id, _ := domain.ParseID(text) // it was one when it was stored
		return id
	})
}

// MergedBy is the import that merged a guest; 0 for none.
func (e *Entry) MergedBy() int { return e.place.Import }

// JudgedBy reports whether an import that passes has merged the node, or marked it.
func (e *Entry) JudgedBy(passes func(importNumber int) bool) bool {
	return e.IsGuest() && passes(e.place.Import) || slices.ContainsFunc(slices.Collect(maps.Values(e.place.Different)), passes)
}

// WalkJudged calls visit with the entries of all nodes that are merged or marked, some of one kind at a time. visit may write.
func WalkJudged(ctx context.Context, from store.Reader, visit func(*Ledger, []*Entry) error) error {
	for _, kind := range Mergeable {
		err := walkCards(ctx, from, placeShelf(kind), func(cards []string) error {
			l := NewLedger(store.NewOverlay(from))
			entries, err := l.Open(ctx, kind, domain.Map(cards, func(key string) string { return key[len(placeShelf(kind)):] }))
			if err != nil {
				return err
			}
			return visit(l, entries)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
