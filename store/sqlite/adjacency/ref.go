// Package adjacency holds the graph's links in memory, as lists of row ids, and walks them.
// The lists hold no pointers, so they cost the garbage collector nothing.
package adjacency

import (
	"slices"

	"interlock/domain"
)

// Kind numbers a kind of node, in id order. The numbers are part of the file's format.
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

// Ref names a node of any kind. Row ids begin at 1, so the zero Ref is no node.
type Ref int64

// Ref names the node of this kind with the row id.
func (k Kind) Ref(id uint32) Ref { return Ref(k)<<32 | Ref(id) }

// Kind is the node's kind.
func (r Ref) Kind() Kind { return Kind(r >> 32) }

// ID is the node's row id.
func (r Ref) ID() uint32 { return uint32(r) }
