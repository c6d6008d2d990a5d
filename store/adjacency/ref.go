// Package adjacency holds a graph's links in memory, as lists of ids, and walks them. The projection
// holds the whole graph so, and the embedded store reads the part that a walk needs.
package adjacency

import (
	"slices"

	"interlock/domain"
)

// Kind numbers a kind of node, in id order. The numbers are part of the embedded store's format.
type Kind uint8

// The kinds, entities first. Kinds is their number.
const (
	Company Kind = iota
	Minister
	Person
	Story
	Kinds
)

var kindNames = []domain.Kind{domain.KindCompany, domain.KindMinister, domain.KindPerson, domain.KindStory}

// KindOf numbers a kind of entity, or stories.
func KindOf(name domain.Kind) (Kind, bool) {
	kind := slices.Index(kindNames, name)
	return Kind(kind), kind >= 0
}

// Name is the inverse of KindOf.
func (k Kind) Name() domain.Kind { return kindNames[k] }

// Ref names a node of any kind. Ids begin at 1, so the zero Ref is no node.
type Ref int64

// Ref names the node of this kind with the id.
func (k Kind) Ref(id uint32) Ref { return Ref(k)<<32 | Ref(id) }

// Kind is the node's kind.
func (r Ref) Kind() Kind { return Kind(r >> 32) }

// ID is the node's id among those of its kind.
func (r Ref) ID() uint32 { return uint32(r) }
