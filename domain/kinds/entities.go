package kinds

import (
	"cmp"
	"slices"
	"strings"

	"interlock/domain"
)

// Entity is a *Company, *Person or *Minister.
type Entity interface {
	Record
	domain.Node
	Names() *Naming
}

// Naming is what every entity has.
type Naming struct {
	Key string `is:"key" use:"required"`
	// Name is empty for a placeholder, which a sync made from an id alone.
	Name    string   `is:"text"`
	Aliases []string `is:"list"`
	// Identifiers are each a domain.Identifier's text.
	Identifiers []string       `is:"identifiers" since:"4"`
	Linking     domain.Linking `is:"linking" since:"5"`
	// OtherNames are those that outranked datasets give. They are searched and linked like aliases.
	OtherNames []string `is:"list" use:"internal" since:"7"`
	Stamped
	Sourced
}

// Names implements Entity for the types that embed Naming.
func (n *Naming) Names() *Naming { return n }

// ParsedIdentifiers gives each with its scheme apart from its value.
func (n *Naming) ParsedIdentifiers() []domain.Identifier {
	return domain.Map(n.Identifiers, func(text string) domain.Identifier {
		scheme, value, _ := strings.Cut(text, ":")
		return domain.Identifier{Scheme: scheme, Value: value}
	})
}

// DisplayName is the name, or a placeholder's key.
func (n *Naming) DisplayName() string { return cmp.Or(n.Name, n.Key) }

// All returns the name, the aliases and the other names; nothing for a placeholder.
func (n *Naming) All() []string {
	if n.Name == "" {
		return nil
	}
	return slices.Concat([]string{n.Name}, n.Aliases, n.OtherNames)
}

// Company is any organisation.
type Company struct {
	Naming
	Domain      string   `is:"domain"`
	Country     string   `is:"country"`
	City        string   `is:"text"`
	Description string   `is:"longtext"`
	Headcount   *int     `is:"count"`
	Revenue     *float64 `is:"amount"`
	Founded     *int     `is:"year"`
}

// Companies declares Company.
var Companies = declare[Company](Kind{
	Name: domain.KindCompany, SQL: "company", Table: "companies",
	Derived: []*Field{
		derived("sortName", "text", func(c *Company) any { return c.SortName() }), keyOf("cityKey", (*Company).CityKey), wordsOf((*Company).Words),
	},
	Shorthands: []*Field{
		shorthand("industries", "industries", "labels", ""),
		shorthand("products", "products", "gathered labels", ""),
		shorthand("formerProducts", "former_products", "gathered labels", ""),
		shorthand("hashtags", "hashtags", "labels", ""),
		shorthand("technologies", "technologies", "labels", ""),
		shorthand("competitors", "", "keys", ""),
		shorthand("investments", "", "inputs", ""),
		ifVersion(),
	},
})

func (*Company) kind() *Kind { return Companies }

// ID implements domain.Node.
func (c *Company) ID() domain.ID { return domain.ID{Kind: domain.KindCompany, Key: c.Key} }

// SortName is the text by whose bytes companies are ordered by name.
// Only a name's start counts, as Neo4j cannot index a long value.
func (c *Company) SortName() string {
	return domain.FirstRunes(domain.Unaccented(c.DisplayName()), 256)
}

// Person is someone who can hold jobs.
type Person struct {
	Naming
	Email  string   `is:"email" scope:"contact"`
	Phone  string   `is:"text" scope:"contact"`
	Skills []string `is:"labels"`
}

// People declares Person.
var People = declare[Person](Kind{
	Name: domain.KindPerson, SQL: "person", Table: "people",
	Derived: []*Field{derived("emailKey", "text", func(p *Person) any { return domain.EmailKey(p.Email) })},
	Shorthands: []*Field{
		shorthand("maids", "", "maids", domain.ScopeIdentity),
		shorthand("addEmployer", "employer", "key", ""),
		ifVersion(),
	},
})

func (*Person) kind() *Kind { return People }

// ID implements domain.Node.
func (p *Person) ID() domain.ID { return domain.ID{Kind: domain.KindPerson, Key: p.Key} }

// PersonMaids is all of a person's mobile ad IDs, parsed and in order.
type PersonMaids struct {
	Person string   `end:"from" of:"Person"`
	Maids  []string `is:"maids" scope:"identity"`
	// Provenance has a name of its own, as it lies beside the person's.
	Provenance string `is:"provenance" use:"internal" since:"7" name:"maidsProvenance"`
}

// Maids declares PersonMaids.
var Maids = declare[PersonMaids](Kind{Name: "Maids", SQL: "maid"})

// MaidList is its one field of values.
var MaidList = Maids.Field("maids")

func (*PersonMaids) kind() *Kind { return Maids }

// Empty reports whether nothing is left to store.
func (m *PersonMaids) Empty() bool { return len(m.Maids) == 0 }

// Minister is a member of a government.
type Minister struct {
	Naming
	Portfolio string `is:"text"`
	Party     string `is:"text"`
}

// Ministers declares Minister.
var Ministers = declare[Minister](Kind{
	Name: domain.KindMinister, SQL: "minister", Table: "ministers", Derived: []*Field{keyOf("partyKey", (*Minister).PartyKey)},
	Shorthands: []*Field{shorthand("person", "person", "key", "").since(4), ifVersion()},
})

func (*Minister) kind() *Kind { return Ministers }

// ID implements domain.Node.
func (m *Minister) ID() domain.ID { return domain.ID{Kind: domain.KindMinister, Key: m.Key} }
