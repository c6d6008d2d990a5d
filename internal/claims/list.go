package claims

import (
	"cmp"
	"context"
	"slices"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/resolve"
	"interlock/store"
)

// Listed is what one dataset says of one field.
type Listed struct {
	Field string
	// Values are none where the default dataset has cleared the field.
	Values  []string
	Dataset resolve.Dataset
	Key     string
	Shown   bool
	Since   *time.Time

	mark resolve.Mark
}

// List gives the claims on the wanted fields of each record, under all its keys, by field and then by rank.
func List(ctx context.Context, from store.Reader, kind *kinds.Kind, keys []string, wanted func(field string) bool) ([][]*Listed, *Catalog, error) {
	l := NewLedger(store.NewOverlay(from))
	entries, err := l.Open(ctx, kind, keys)
	if err != nil {
		return nil, nil, err
	}
	all := l.Households(entries)
	parts, err := l.OpenParts(ctx, domain.Map(all, (*Entry).ID), wanted)
	if err != nil {
		return nil, nil, err
	}
	for _, some := range parts {
		all = append(all, some...)
	}
	if err := l.openTraits(ctx, all); err != nil {
		return nil, nil, err
	}
	dater, err := DaterOf(ctx, from, slices.Concat(domain.Map(all, func(e *Entry) []*resolve.Claim { return e.Claims })...))
	if err != nil {
		return nil, nil, err
	}
	catalog, err := l.Catalog(ctx)
	if err = cmp.Or(err, l.LearnEnds(ctx, all)); err != nil {
		return nil, nil, err
	}
	return domain.Map(entries, func(e *Entry) []*Listed {
		var all []*Listed
		for _, member := range l.Household(e) {
			listed := append(l.fieldsOf(member), l.partsOf(parts[member.ID()])...)
			listed = slices.DeleteFunc(listed, func(one *Listed) bool { return !wanted(one.Field) || catalog.Rank(one.Dataset) == 0 })
			for _, one := range listed {
				one.Key, one.Since = member.Key, dater.Since(one.mark)
			}
			all = append(all, gathered(listed, catalog)...)
		}
		slices.SortStableFunc(all, byFieldAndRank(catalog))
		return all
	}), catalog, nil
}

// openTraits lets the claims on the entries be spelled.
func (l *Ledger) openTraits(ctx context.Context, entries []*Entry) error {
	var traits []domain.ID
	for _, e := range entries {
		if e.Kind == kinds.TraitLinks {
			traits = append(traits, e.Kind.To.Node(e.Kind.Blank(e.Key)))
		}
	}
	return l.Graph.OpenNodes(ctx, traits)
}

// fieldsOf counts a value as shown if it agrees with the record, whichever dataset that has it from.
func (l *Ledger) fieldsOf(e *Entry) (listed []*Listed) {
	heard, shown := resolve.Heard(e.Claims), e.Kind.Copy(l.HomeOf(e).Stored)
	for _, c := range e.Claims {
		for _, f := range resolve.Fields(e.Kind) {
			if !c.Says(f) {
				continue
			}
			one := &Listed{Field: f.Name, Values: resolve.Texts(f, c.Record), Dataset: c.Dataset, mark: c.MarkOf(f)}
			one.Shown = slices.Contains(heard, c) && resolve.Agree(f, l.AtSurvivors(c.Record, e.Key), shown) || one.Values == nil && f.Get(shown) == nil
			listed = append(listed, one)
		}
	}
	return listed
}

// partsOf has a Listed for each item, and one without values for each that an editor has hidden.
func (l *Ledger) partsOf(entries []*Entry) (listed []*Listed) {
	for _, e := range entries {
		if e.Kind == kinds.Maids {
			listed = append(listed, l.fieldsOf(e)...)
			continue
		}
		shown := l.HomeOf(e).Stored
		for _, c := range e.Claims {
			for _, field := range FieldsOfPart(c) {
				one := &Listed{Field: field, Dataset: c.Dataset, Shown: shown == nil, mark: c.Made}
				if !c.Silent {
					one.Values = []string{cmp.Or(l.spelled(c).Spelling, e.Kind.To.Node(c.Record).Key)}
					one.Shown = shown != nil && slices.Contains(resolve.Heard(e.Claims), c) && resolve.SameValues(l.AtSurvivors(c.Record, e.Key), shown)
				}
				listed = append(listed, one)
			}
		}
	}
	return listed
}

func byFieldAndRank(catalog *Catalog) func(a, b *Listed) int {
	return func(a, b *Listed) int {
		return cmp.Or(cmp.Compare(a.Field, b.Field), catalog.Rank(a.Dataset)-catalog.Rank(b.Dataset))
	}
}

// gathered joins the items of one dataset's list, which dates from the latest of them, and shows if any does.
func gathered(listed []*Listed, catalog *Catalog) (joined []*Listed) {
	order := byFieldAndRank(catalog)
	slices.SortStableFunc(listed, func(a, b *Listed) int { return cmp.Or(order(a, b), len(b.Values)-len(a.Values)) })
	for _, one := range listed {
		if len(joined) == 0 || order(joined[len(joined)-1], one) != 0 {
			joined = append(joined, one)
			continue
		}
		list := joined[len(joined)-1]
		list.Values, list.Shown = append(list.Values, one.Values...), list.Shown || one.Shown && one.Values != nil
		if list.Since == nil || one.Since != nil && one.Since.After(*list.Since) {
			list.Since = one.Since
		}
	}
	return joined
}

// Speakers lists the datasets whose claims on each record count, the highest first.
func Speakers(ctx context.Context, from store.Reader, kind *kinds.Kind, keys []string) ([][]resolve.Dataset, *Catalog, error) {
	l := NewLedger(store.NewOverlay(from))
	entries, err := l.Open(ctx, kind, keys)
	if err != nil {
		return nil, nil, err
	}
	catalog, err := l.Catalog(ctx)
	if err != nil {
		return nil, nil, err
	}
	return domain.Map(entries, func(e *Entry) (speakers []resolve.Dataset) {
		heard := l.Heard(e)
		for _, dataset := range catalog.Datasets {
			if resolve.Of(heard, dataset.ID) != nil {
				speakers = append(speakers, dataset.ID)
			}
		}
		return speakers
	}), catalog, nil
}
