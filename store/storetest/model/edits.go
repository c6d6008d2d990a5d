package model

import (
	"context"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Edits is what a writer asks for, without all that follows from it. Remove comes after Put.
type Edits struct {
	Put, Remove []kinds.Record
	Terms       []store.Terms
}

// Plan makes the edits through a store.Overlay, without opening anything first.
func (e Edits) Plan(ctx context.Context) store.Plan {
	return func(stored store.Reader) (*store.Changes, error) {
		overlay := store.NewOverlay(stored)
		overlay.Put(e.Put...)
		overlay.Remove(e.Remove...)
		changes, err := overlay.Changes(ctx)
		return &store.Changes{Records: changes, Terms: e.Terms}, err
	}
}

// Apply does what writing the edits' Plan should do.
func (g *Graph) Apply(e Edits) {
	before := map[domain.Kind]map[string]kinds.Record{}
	for kind, table := range g.tables {
		before[kind] = maps.Clone(table)
	}
	for _, record := range e.Put {
		g.set(record, record)
	}
	for _, record := range e.Remove {
		g.set(record, nil)
	}
	for _, record := range g.Records() {
		g.set(record, g.settled(before[kinds.Of(record).Name][kinds.KeyOf(record)], record))
	}
	linked := groupBy(Where[*kinds.TraitLink](g, kinds.TraitLinks, nil), func(link *kinds.TraitLink) domain.ID { return link.Trait })
	for _, trait := range g.IDs(domain.TraitKinds...) {
		if linked[trait] == nil {
			delete(g.tables[trait.Kind], trait.Key)
		}
	}
	for _, list := range e.Terms {
		g.Terms[list.Node] = list.Terms
	}
	maps.DeleteFunc(g.Terms, func(id domain.ID, terms []string) bool { return !g.has(id) || len(terms) == 0 })

	g.Companies, g.People = view[*kinds.Company](g, kinds.Companies), view[*kinds.Person](g, kinds.People)
	g.Ministers, g.Stories = view[*kinds.Minister](g, kinds.Ministers), view[*kinds.Story](g, kinds.Stories)
	g.Employments = view[*kinds.Employment](g, kinds.Employments)
}

// set puts a record, or nothing, in the place of another.
func (g *Graph) set(place, record kinds.Record) {
	if table, key := g.tables[kinds.Of(place).Name], kinds.KeyOf(place); IsEmpty(record) {
		delete(table, key)
	} else {
		table[key] = record
	}
}

// IsEmpty reports whether a record is nil, or holds nothing to store.
func IsEmpty(record kinds.Record) bool {
	hollow, may := record.(interface{ Empty() bool })
	return record == nil || may && hollow.Empty()
}

// settled takes back an edit that ties a link to a missing node. A link that has lost a node goes, unless it can do without.
func (g *Graph) settled(before, after kinds.Record) kinds.Record {
	ends := kinds.Of(after).Ends()
	lost := func(end *kinds.Field) bool { return end.Get(after) != nil && !g.has(end.Node(after)) }
	if slices.ContainsFunc(ends, func(end *kinds.Field) bool {
		return lost(end) && (before == nil || end.Node(before) != end.Node(after))
	}) {
		after = before
	}
	if after == nil || slices.ContainsFunc(ends, func(end *kinds.Field) bool { return end.Required && lost(end) }) {
		return nil
	}
	return Without(after, func(field *kinds.Field) bool { return field.Of != nil && lost(field) })
}
