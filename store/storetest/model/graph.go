// Package model is a naive in-memory graph, written from the API's contract,
// against which tests check the stores' answers. It prefers being plainly right
// to being fast, and answers with whole lists, which an Order cuts into pages.
package model

import (
	"maps"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Graph is a store's records and terms.
type Graph struct {
	// These are views by key, for reading only.
	Companies   map[string]*kinds.Company
	People      map[string]*kinds.Person
	Ministers   map[string]*kinds.Minister
	Stories     map[string]*kinds.Story
	Employments map[string]*kinds.Employment

	Terms map[domain.ID][]string

	tables map[domain.Kind]map[string]kinds.Record
	day    *domain.Day
}

// New makes the graph that the records leave in an empty store.
func New(records ...kinds.Record) *Graph {
	g := &Graph{Terms: map[domain.ID][]string{}, tables: map[domain.Kind]map[string]kinds.Record{}}
	for _, kind := range kinds.All {
		g.tables[kind.Name] = map[string]kinds.Record{}
	}
	g.Apply(Edits{Put: records})
	return g
}

// Get is the whole record with the key, or nil.
func (g *Graph) Get(kind *kinds.Kind, key string) kinds.Record { return g.tables[kind.Name][key] }

// Keys lists those of a kind's records, in byte order.
func (g *Graph) Keys(kind *kinds.Kind) []string { return Keys(g.tables[kind.Name]) }

// Records lists the whole records of some kinds, or else of all, kind after kind and by key.
func (g *Graph) Records(of ...*kinds.Kind) (records []kinds.Record) {
	for _, kind := range kinds.All {
		if domain.AllowsAny(of, kind) {
			records = append(records, domain.Map(g.Keys(kind), func(key string) kinds.Record { return g.Get(kind, key) })...)
		}
	}
	return records
}

// Node is the node with the id as lists show it, or nil.
func (g *Graph) Node(id domain.ID) kinds.Record {
	return Without(g.tables[id.Kind][id.Key], func(field *kinds.Field) bool { return field.Apart })
}

func (g *Graph) has(id domain.ID) bool { return g.tables[id.Kind][id.Key] != nil }

// Without clears some fields, in a copy if that changes anything. A nil stays nil.
func Without(record kinds.Record, cleared func(*kinds.Field) bool) kinds.Record {
	if record == nil {
		return nil
	}
	for _, field := range kinds.Of(record).Fields {
		if cleared(field) && field.Get(record) != nil {
			record = field.Kind.Copy(record)
			_ = field.Set(record, nil)
		}
	}
	return record
}

// IDs lists those of all nodes of the kinds.
func (g *Graph) IDs(of ...domain.Kind) (ids []domain.ID) {
	for _, kind := range of {
		ids = append(ids, domain.IDs(kind, Keys(g.tables[kind]))...)
	}
	return ids
}

// Entities lists the ids of all entities, in order.
func (g *Graph) Entities() []domain.ID { return g.IDs(domain.EntityKinds...) }

// Counts is the size of the graph.
func (g *Graph) Counts() store.Counts {
	return store.Counts{
		Companies: len(g.Companies), People: len(g.People), Ministers: len(g.Ministers), Stories: len(g.Stories),
		Employments: len(g.Employments), Mentions: len(g.mentions(domain.StoryFilter{IncludeCited: true})),
	}
}

// Keys lists a table's keys in byte order.
func Keys[T any](table map[string]T) []string { return slices.Sorted(maps.Keys(table)) }

// Where lists the records of a kind that pass a test, or all for nil, as lists show them and in their order.
func Where[T kinds.Record](g *Graph, kind *kinds.Kind, passes func(T) bool) []T {
	var found []kinds.Record
	for key, record := range g.tables[kind.Name] {
		if passes == nil || passes(record.(T)) {
			found = append(found, g.Node(domain.ID{Kind: kind.Name, Key: key}))
		}
	}
	return kinds.As[T](RecordOrder.Sort(found))
}

func view[T kinds.Record](g *Graph, kind *kinds.Kind) map[string]T {
	typed := map[string]T{}
	for key, record := range g.tables[kind.Name] {
		typed[key] = record.(T)
	}
	return typed
}

// intersect reports whether two lists have a value in common.
func intersect(a, b []string) bool {
	return slices.ContainsFunc(a, func(value string) bool { return slices.Contains(b, value) })
}
