package store

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Changes is Settle and then Changed.
func (o *Overlay) Changes(ctx context.Context) ([]Change, error) {
	if err := o.Settle(ctx); err != nil {
		return nil, err
	}
	return o.Changed(), nil
}

// Settle adds all that follows from the edits: a link needs its nodes, and a trait needs a link.
func (o *Overlay) Settle(ctx context.Context) error {
	// However many links a node has, no limit may stand in the way of its removal.
	ctx = domain.WithoutMeter(ctx)
	for _, settle := range []func(context.Context, *sheet) error{o.lookUnderBlind, o.dropDangling, o.cascade, o.dropLoneTraits} {
		for _, kind := range kinds.All {
			if err := settle(ctx, o.sheet(kind)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Changed lists what the settled edits change.
func (o *Overlay) Changed() (changes []Change) {
	for _, kind := range kinds.All {
		changes = slices.Grow(changes, len(o.sheet(kind).order))
		for change, changed := range o.Opened(kind) {
			if changed {
				changes = append(changes, change)
			}
		}
	}
	return changes
}

// OpenEdited reads what is stored in the place of every edit, so that Opened tells which change anything.
func (o *Overlay) OpenEdited(ctx context.Context) error {
	for _, kind := range kinds.All {
		if err := o.lookUnderBlind(ctx, o.sheet(kind)); err != nil {
			return err
		}
	}
	return nil
}

// lookUnderBlind reads what is stored in the place of the records that were edited without being opened.
func (o *Overlay) lookUnderBlind(ctx context.Context, s *sheet) error {
	blind := slices.DeleteFunc(slices.Clone(s.order), func(d *draft) bool { return !d.blind })
	return o.Open(ctx, s.kind, domain.Map(blind, func(d *draft) string { return d.Key }))
}

// dropDangling takes back the edits that name a node which does not exist, as the linker's may once it has been deleted.
func (o *Overlay) dropDangling(ctx context.Context, s *sheet) error {
	put, keys := make([]*draft, 0, len(s.order)), make([]string, 0, len(s.order))
	for _, end := range s.kind.Ends() {
		for _, kind := range end.Of {
			put, keys = put[:0], keys[:0]
			for _, d := range s.order {
				if d.changed && d.After != nil {
					if node := end.Node(d.After); node.Kind == kind && (d.Before == nil || node != end.Node(d.Before)) {
						put, keys = append(put, d), append(keys, node.Key)
					}
				}
			}
			exist, err := o.Exist(ctx, kinds.Named(kind), keys)
			if err != nil {
				return err
			}
			for i, d := range put {
				if !exist[i] {
					s.set(d, d.Before)
				}
			}
		}
	}
	return nil
}

// cascade detaches the removed nodes.
func (o *Overlay) cascade(ctx context.Context, s *sheet) error {
	if !s.kind.IsNode() {
		return nil
	}
	var removed []string
	for change := range o.Opened(s.kind) {
		if change.After == nil {
			removed = append(removed, change.Key)
		}
	}
	return o.Detach(ctx, domain.IDs(s.kind.Name, removed))
}

// Detach removes the nodes' links and attachments. A link that can do without the node only loses it.
func (o *Overlay) Detach(ctx context.Context, nodes []domain.ID) error {
	return o.EachAt(ctx, nodes, func(end *kinds.Field, record kinds.Record) {
		if end.Required {
			o.Remove(record)
		} else {
			record = end.Kind.Copy(record)
			end.SetNode(record, domain.ID{})
			o.Put(record)
		}
	})
}

// EachAt opens all links and attachments of the nodes, and visits each with the end at which it has one.
func (o *Overlay) EachAt(ctx context.Context, nodes []domain.ID, visit func(end *kinds.Field, record kinds.Record)) error {
	if len(nodes) == 0 {
		return nil
	}
	for _, kind := range kinds.All {
		for side, end := range kind.Ends() {
			admitted := slices.DeleteFunc(slices.Clone(nodes), func(node domain.ID) bool { return !slices.Contains(end.Of, node.Kind) })
			var err error
			if kind.IsLink() {
				err = o.OpenLinks(ctx, kind, kinds.Side(side), admitted)
			} else {
				err = o.Open(ctx, kind, domain.KeysOf(end.Of[0], admitted))
			}
			if err != nil {
				return err
			}
			for _, node := range admitted {
				for _, record := range o.At(kind, kinds.Side(side), node) {
					visit(end, record)
				}
			}
		}
	}
	return nil
}

// dropLoneTraits removes the traits that are left without a link.
func (o *Overlay) dropLoneTraits(ctx context.Context, s *sheet) error {
	if !s.kind.Name.IsTrait() {
		return nil
	}
	lost, linked := map[string]int{}, map[string]bool{}
	var doubtful []string
	for change := range o.Opened(kinds.TraitLinks) {
		if trait := change.Record().(*kinds.TraitLink).Trait; trait.Kind == s.kind.Name && change.After != nil {
			linked[trait.Key] = true
		} else if trait.Kind == s.kind.Name {
			lost[trait.Key], doubtful = lost[trait.Key]+1, append(doubtful, trait.Key)
		}
	}
	for change := range o.Opened(s.kind) {
		if change.Before == nil && !linked[change.Key] {
			o.Remove(change.After)
		}
	}
	doubtful = slices.DeleteFunc(domain.Distinct(doubtful), func(key string) bool { return linked[key] })
	stored, err := o.Reader.Links(ctx, Hop{Link: kinds.TraitLinks, At: kinds.To}, domain.IDs(s.kind.Name, doubtful), domain.Window{Count: true})
	if err != nil {
		return err
	}
	for i, key := range doubtful {
		if stored[i].Total == lost[key] {
			o.Remove(&kinds.Trait{Kind: s.kind.Name, Key: key})
		}
	}
	return o.lookUnderBlind(ctx, s)
}
