package store

import (
	"context"
	"iter"
	"reflect"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Overlay holds edits over a store, and shows them to whoever makes them. A plan opens the records that it
// needs, edits them in memory, and asks for the Changes. It is for one goroutine.
type Overlay struct {
	Reader
	sheets       map[*kinds.Kind]*sheet
	suppressions map[domain.Suppression]bool
	cards        rehearsedCards
	// partial says that the reader may have links at a node that it lacks.
	partial bool
}

// NewOverlay starts without edits.
func NewOverlay(stored Reader) *Overlay {
	return &Overlay{Reader: stored, sheets: map[*kinds.Kind]*sheet{}, suppressions: map[domain.Suppression]bool{}}
}

// NewPartialOverlay is for a part of the graph, whose links may end at nodes outside it. It cannot Settle.
func NewPartialOverlay(part Reader) *Overlay {
	o := NewOverlay(part)
	o.partial = true
	return o
}

// sheet is what an overlay knows of one kind.
type sheet struct {
	kind   *kinds.Kind
	drafts map[string]*draft
	order  []*draft
	// exists answers for the nodes that have no draft.
	exists map[string]bool
	// By side: the links at each node, once somebody has asked, and the nodes whose stored links are all among the drafts.
	at     [2]map[domain.ID][]*draft
	listed [2]map[domain.ID]bool
}

type draft struct {
	Change
	// filed is the record by whose ends the draft stands in the sheet's lists.
	filed kinds.Record
	// blind says that Before is not known yet.
	blind, changed bool
}

func (o *Overlay) sheet(kind *kinds.Kind) *sheet {
	if o.sheets[kind] == nil {
		o.sheets[kind] = &sheet{kind: kind, drafts: map[string]*draft{}, exists: map[string]bool{}, listed: [2]map[domain.ID]bool{{}, {}}}
	}
	return o.sheets[kind]
}

func (s *sheet) draft(key string) *draft {
	d := s.drafts[key]
	if d == nil {
		exists, asked := s.exists[key]
		d = &draft{Change: Change{Kind: s.kind, Key: key}, blind: exists || !asked}
		s.drafts[key], s.order = d, append(s.order, d)
	}
	return d
}

// learn takes in what is stored under a key, unless that is known.
func (s *sheet) learn(key string, stored kinds.Record) {
	d := s.draft(key)
	if !d.blind {
		return
	}
	if d.Before, d.blind = stored, false; d.changed {
		stored = d.After
	}
	s.set(d, stored)
}

func (s *sheet) set(d *draft, after kinds.Record) {
	d.After, d.changed = after, d.blind || after != d.Before && !reflect.DeepEqual(after, d.Before)
	if after == nil {
		return
	}
	for side, at := range s.at {
		if at == nil {
			continue
		}
		end := s.kind.End(kinds.Side(side))
		if node := end.Node(after); d.filed == nil {
			at[node] = append(at[node], d)
		} else if left := end.Node(d.filed); left != node {
			at[left], at[node] = slices.DeleteFunc(at[left], func(other *draft) bool { return other == d }), append(at[node], d)
		}
	}
	d.filed = after
}

// Open reads the records with these keys, so that Get knows them.
func (o *Overlay) Open(ctx context.Context, kind *kinds.Kind, keys []string) error {
	s := o.sheet(kind)
	keys = domain.Distinct(slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return s.drafts[key] != nil && !s.drafts[key].blind }))
	if kind.Key == nil {
		err := o.OpenLinks(ctx, kind, kinds.From, domain.Map(keys, func(key string) domain.ID { return kind.From.Node(kind.Blank(key)) }))
		for _, key := range keys {
			s.learn(key, nil)
		}
		return err
	}
	records, err := o.Reader.Records(ctx, kind, keys)
	for i, record := range records {
		s.learn(keys[i], record)
	}
	return err
}

// OpenNodes is Open for nodes of any kinds.
func (o *Overlay) OpenNodes(ctx context.Context, nodes []domain.ID) error {
	for _, kind := range kinds.All {
		if keys := domain.KeysOf(kind.Name, nodes); keys != nil {
			if err := o.Open(ctx, kind, keys); err != nil {
				return err
			}
		}
	}
	return nil
}

// OpenLinks reads the nodes' links at one side, so that At and Get know them.
func (o *Overlay) OpenLinks(ctx context.Context, kind *kinds.Kind, side kinds.Side, nodes []domain.ID) error {
	s := o.sheet(kind)
	var unread []domain.ID
	for _, node := range nodes {
		if !s.listed[side][node] && (o.partial || !o.isNew(node)) {
			s.listed[side][node], unread = true, append(unread, node)
		}
	}
	pages, err := o.Reader.Links(ctx, Hop{Link: kind, At: side}, unread, domain.Everything)
	for _, page := range pages {
		for _, link := range page.Items {
			s.learn(kinds.KeyOf(link), link)
		}
	}
	return err
}

// isNew reports whether the node is known not to be stored.
func (o *Overlay) isNew(node domain.ID) bool {
	d := o.sheet(kinds.Named(node.Kind)).drafts[node.Key]
	return d != nil && !d.blind && d.Before == nil
}

// Get is an opened or edited record as it now stands, or nil.
func (o *Overlay) Get(kind *kinds.Kind, key string) kinds.Record { return o.Change(kind, key).After }

// Change is an opened record as it is stored and as it now stands, which may be the same.
func (o *Overlay) Change(kind *kinds.Kind, key string) Change {
	if d := o.sheet(kind).drafts[key]; d != nil {
		return d.Change
	}
	return Change{Kind: kind, Key: key}
}

// Opened yields the Change of each opened or edited record of a kind, and whether it changes anything.
func (o *Overlay) Opened(kind *kinds.Kind) iter.Seq2[Change, bool] {
	return func(yield func(Change, bool) bool) {
		for _, d := range o.sheet(kind).order {
			if (d.Before != nil || d.After != nil) && !yield(d.Change, d.changed) {
				return
			}
		}
	}
}

// Count is at least how many records of a kind Opened yields.
func (o *Overlay) Count(kind *kinds.Kind) int { return len(o.sheet(kind).order) }

// At lists the opened or edited links that now have the node at one side.
func (o *Overlay) At(kind *kinds.Kind, side kinds.Side, node domain.ID) (links []kinds.Record) {
	s := o.sheet(kind)
	if s.at[side] == nil {
		s.at[side] = map[domain.ID][]*draft{}
		for _, d := range s.order {
			if d.filed != nil {
				end := kind.End(side).Node(d.filed)
				s.at[side][end] = append(s.at[side][end], d)
			}
		}
	}
	for _, d := range s.at[side][node] {
		if d.After != nil {
			links = append(links, d.After)
		}
	}
	return links
}

// Put replaces records whole, and removes those that are Empty.
func (o *Overlay) Put(records ...kinds.Record) {
	for _, record := range records {
		if hollow, may := record.(interface{ Empty() bool }); may && hollow.Empty() {
			o.Remove(record)
		} else {
			s := o.sheet(kinds.Of(record))
			s.set(s.draft(kinds.KeyOf(record)), record)
		}
	}
}

// Remove removes the records that have the same keys as these. Removing what is not stored is no error.
func (o *Overlay) Remove(records ...kinds.Record) {
	for _, record := range records {
		s := o.sheet(kinds.Of(record))
		s.set(s.draft(kinds.KeyOf(record)), nil)
	}
}
