// Package graph is the executable schema: gqlgen's generated code, the scalars,
// and the API's view of domain values, each with the set that it arrived in.
package graph

import (
	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/loaders"
)

// Node is the API's interface of that name.
type Node interface {
	ID() domain.ID
	Batch() loaders.Member[domain.ID]
}

// Entity is a *Company, *Person or *Minister.
type Entity interface {
	Node
	Names() *kinds.Naming
}

// Trait is an *Industry, *Product, *Hashtag or *Technology.
type Trait interface {
	Node
	isTrait()
}

// Keyed places a node among others of its kind.
type Keyed struct{ Member loaders.Member[domain.ID] }

// Batch is the node's place in its set.
func (k Keyed) Batch() loaders.Member[domain.ID] { return k.Member }

// Company is the API's view of a company.
type Company struct {
	*kinds.Company
	Keyed
}

// Person is the API's view of a person.
type Person struct {
	*kinds.Person
	Keyed
}

// Minister is the API's view of a minister.
type Minister struct {
	*kinds.Minister
	Keyed
}

// Story is the API's view of a story.
type Story struct {
	*kinds.Story
	Keyed
}

// Maid is a mobile ad ID.
type Maid struct {
	Keyed
	Key string
	// Holders are the people behind it, where they have been read already.
	Holders []*Person
}

// ID implements Node.
func (m *Maid) ID() domain.ID { return domain.ID{Kind: domain.KindMaid, Key: m.Key} }

// TraitView is what the four kinds of trait share.
type TraitView struct {
	*kinds.Trait
	Keyed
}

func (TraitView) isTrait() {}

// The kinds of trait differ only in their GraphQL type, which gqlgen tells from their Go type.
type (
	// Industry is a trait.
	Industry struct{ TraitView }
	// Product is a trait.
	Product struct{ TraitView }
	// Hashtag is a trait.
	Hashtag struct{ TraitView }
	// Technology is a trait.
	Technology struct{ TraitView }
)
