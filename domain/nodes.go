package domain

import (
	"cmp"
	"time"
)

// Node is a *Company, *Person, *Minister, *Story or *Trait.
// In all of them "" and nil mean unknown, and an empty list is nil.
type Node interface {
	ID() ID
}

// Entity is a *Company, *Person or *Minister.
type Entity interface {
	Node
	Names() *Naming
}

// Naming is what every entity has.
type Naming struct {
	Key string
	// Name is empty for a placeholder, which a sync made from an id alone.
	Name    string
	Aliases []string
}

// Names implements Entity for the types that embed Naming.
func (n *Naming) Names() *Naming { return n }

// DisplayName is the name, or a placeholder's key.
func (n *Naming) DisplayName() string { return cmp.Or(n.Name, n.Key) }

// All returns the name and then the aliases; nothing for a placeholder.
func (n *Naming) All() []string {
	if n.Name == "" {
		return nil
	}
	return append([]string{n.Name}, n.Aliases...)
}

// Company is any organisation.
type Company struct {
	Naming
	Domain      string
	Country     string
	City        string
	Description string
	Headcount   *int
	Revenue     *float64
	Founded     *int
}

// ID implements Node.
func (c *Company) ID() ID { return ID{KindCompany, c.Key} }

// SortName is the text by whose bytes companies are ordered by name.
// Only a name's start counts, as Neo4j cannot index a long value.
func (c *Company) SortName() string { return FirstRunes(Fold(c.DisplayName()), 256) }

// Person is someone who can hold jobs.
type Person struct {
	Naming
	// Email keeps its spelling; filters match on EmailKey.
	Email string
	Phone string
	// Skills keep their spelling and order; filters match on TraitKey.
	Skills []string
}

// ID implements Node.
func (p *Person) ID() ID { return ID{KindPerson, p.Key} }

// Minister is a member of a government.
type Minister struct {
	Naming
	Portfolio string
	Party     string
}

// ID implements Node.
func (m *Minister) ID() ID { return ID{KindMinister, m.Key} }

// Story is a news story without its body, which most reads do not need.
type Story struct {
	Key   string
	Title string
	URL   string
	// Published is in UTC, whole microseconds, in the years 1 to 9999.
	Published *time.Time
	// Topics keep their spelling and order; filters match on TraitKey.
	Topics []string
}

// ID implements Node.
func (s *Story) ID() ID { return ID{KindStory, s.Key} }

// Article is a story with its body.
type Article struct {
	Story
	Body string
}

// Trait is an industry, product, hashtag or technology.
type Trait struct {
	Kind Kind
	Key  string
	Name string
}

// NewTrait makes the trait that a name stands for.
func NewTrait(kind Kind, name string) Trait {
	return Trait{Kind: kind, Key: TraitKey(name), Name: CollapseSpace(name)}
}

// ID implements Node.
func (t *Trait) ID() ID { return ID{t.Kind, t.Key} }
