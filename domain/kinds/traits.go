package kinds

import "interlock/domain"

// Trait is an industry, product, hashtag or technology. It lives as long as it has
// a link, a former one included, and keeps the spelling that it was created with.
type Trait struct {
	Kind domain.Kind
	Key  string `is:"key"`
	Name string `is:"text"`
}

// The kinds of Trait share a table, whose column kind has the Name.
var (
	Hashtags     = declareTrait(domain.KindHashtag)
	Industries   = declareTrait(domain.KindIndustry)
	Products     = declareTrait(domain.KindProduct)
	Technologies = declareTrait(domain.KindTechnology)
)

func declareTrait(name domain.Kind) *Kind {
	return declare[Trait](Kind{Name: name, SQL: "trait", Derived: []*Field{wordsOf((*Trait).Words)}})
}

// NewTrait makes the trait that a name stands for.
func NewTrait(kind domain.Kind, name string) *Trait {
	return &Trait{Kind: kind, Key: domain.TraitKey(name), Name: domain.CollapseSpace(name)}
}

func (t *Trait) kind() *Kind { return Named(t.Kind) }

// ID implements domain.Node.
func (t *Trait) ID() domain.ID { return domain.ID{Kind: t.Kind, Key: t.Key} }

// TraitLink ties a company to a trait.
type TraitLink struct {
	Company string    `end:"from" of:"Company"`
	Trait   domain.ID `end:"to" of:"Hashtag Industry Product Technology"`
	// Former marks an archived product.
	Former bool `is:"boolean"`
	Sourced
}

// TraitLinks declares TraitLink.
var TraitLinks = declare[TraitLink](Kind{
	Name: "TraitLink", SQL: "company_trait", TypeFlag: "former",
	Types: []Relationship{
		{"IN_INDUSTRY", domain.KindIndustry, false}, {"HAS_PRODUCT", domain.KindProduct, false}, {"HAD_PRODUCT", domain.KindProduct, true},
		{"HAS_HASHTAG", domain.KindHashtag, false}, {"USES", domain.KindTechnology, false},
	},
})

func (*TraitLink) kind() *Kind { return TraitLinks }

// TraitList is the part of a company's trait links that one of its shorthands names.
type TraitList struct {
	Name   string
	Of     *Kind
	Former bool
}

// TraitLists has the former products before the present ones, since a product in both lists is present.
var TraitLists = []TraitList{
	{"industries", Industries, false}, {"formerProducts", Products, true}, {"products", Products, false},
	{"hashtags", Hashtags, false}, {"technologies", Technologies, false},
}
