package store

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// An Overlay is also a Reader and a Writer, so that a dry run can plan on it as on a store.
// The reads in this file see its edits. The others see only what is stored.

// Records implements RecordReader.
func (o *Overlay) Records(ctx context.Context, kind *kinds.Kind, keys []string) ([]kinds.Record, error) {
	records, err := o.Reader.Records(ctx, kind, keys)
	for i := range records {
		if d := o.sheet(kind).drafts[keys[i]]; d != nil {
			records[i] = d.After
		}
	}
	return records, err
}

// Exist implements RecordReader. It asks the store only once about each node.
func (o *Overlay) Exist(ctx context.Context, kind *kinds.Kind, keys []string) ([]bool, error) {
	s := o.sheet(kind)
	var unknown []string
	for _, key := range keys {
		if _, asked := s.exists[key]; !asked && s.drafts[key] == nil {
			s.exists[key], unknown = false, append(unknown, key)
		}
	}
	stored, err := o.Reader.Exist(ctx, kind, unknown)
	for i, exists := range stored {
		s.exists[unknown[i]] = exists
	}
	return domain.Map(keys, func(key string) bool {
		if d := s.drafts[key]; d != nil {
			return d.After != nil
		}
		return s.exists[key]
	}), err
}

// Links implements LinkReader for what a plan asks: hops that set only Link and At.
func (o *Overlay) Links(ctx context.Context, hop Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
	pages, err := o.Reader.Links(ctx, hop, of, domain.Everything)
	drafts, order := o.sheet(hop.Link).drafts, hop.Link.Order()
	for i, page := range pages {
		links := slices.DeleteFunc(page.Items, func(link kinds.Record) bool { return drafts[kinds.KeyOf(link)] != nil })
		links = append(links, o.At(hop.Link, hop.At, of[i])...)
		order.Sort(links)
		pages[i] = domain.PageOf(links, window, order.Behind)
	}
	return pages, err
}

// Suppressed implements SettingReader.
func (o *Overlay) Suppressed(ctx context.Context, suppressions []domain.Suppression) ([]bool, error) {
	found, err := o.Reader.Suppressed(ctx, suppressions)
	for i := range found {
		found[i] = found[i] || o.suppressions[suppressions[i]]
	}
	return found, err
}

// Suppressions implements SettingReader for what a plan asks: whether there are any.
func (o *Overlay) Suppressions(ctx context.Context, kind domain.SuppressionKind, window domain.Window) (domain.Page[domain.Suppression], error) {
	for one := range o.suppressions {
		if one.Kind == kind {
			return domain.Page[domain.Suppression]{Items: []domain.Suppression{one}}, nil
		}
	}
	return o.Reader.Suppressions(ctx, kind, window)
}

// Write keeps a plan's records, cards and suppressions as edits. It leaves out long texts, on which no later plan's fate depends.
func (o *Overlay) Write(_ context.Context, plan Plan) error {
	changes, err := plan(o)
	if err != nil || changes == nil {
		return err
	}
	for _, change := range changes.Records {
		if change.After == nil {
			o.Remove(change.Before)
			continue
		}
		kept := change.Kind.Copy(change.After)
		for _, field := range change.Kind.Fields {
			if field.Type == kinds.LongText {
				err = field.Set(kept, nil)
			}
		}
		o.Put(kept)
	}
	o.cards.change(changes)
	for _, suppression := range changes.Suppressions {
		o.suppressions[suppression] = true
	}
	return err
}

// Load is Write.
func (o *Overlay) Load(ctx context.Context, plan Plan) error { return o.Write(ctx, plan) }
