package edit

import (
	"context"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/store"
)

type traitSet map[domain.ID]domain.TraitLink

// traitBook holds companies' trait links as stored and as edited.
type traitBook struct {
	stored, edited map[string]traitSet
}

func setsTraits(input domain.CompanyInput) bool {
	return input.Industries.Set || input.Products.Set || input.FormerProducts.Set || input.Hashtags.Set || input.Technologies.Set
}

func (p *Plan) openTraits(ctx context.Context, inputs []domain.CompanyInput, companies *drafts[domain.Company]) (*traitBook, error) {
	var keys []string
	for _, input := range inputs {
		if setsTraits(input) && companies.stored[input.Key] != nil {
			keys = append(keys, input.Key)
		}
	}
	lists, err := p.reader.TraitLinks(ctx, keys, nil)
	book := &traitBook{stored: map[string]traitSet{}, edited: map[string]traitSet{}}
	for i, links := range lists {
		set := traitSet{}
		for _, link := range links {
			set[link.Trait.ID()] = link
		}
		book.stored[keys[i]] = set
	}
	return book, err
}

func cleanTraits(c *check, input domain.CompanyInput) domain.CompanyInput {
	input.Industries.Value = c.labels("industries", input.Industries.Value)
	input.Products.Value = c.gatheredLabels("products", input.Products.Value)
	input.FormerProducts.Value = c.gatheredLabels("formerProducts", input.FormerProducts.Value)
	input.Hashtags.Value = c.labels("hashtags", input.Hashtags.Value)
	input.Technologies.Value = c.labels("technologies", input.Technologies.Value)
	return input
}

func (b *traitBook) apply(input domain.CompanyInput, dropped domain.DroppedProducts) {
	if !setsTraits(input) {
		return
	}
	set := b.edited[input.Key]
	if set == nil {
		set = traitSet{}
		maps.Copy(set, b.stored[input.Key])
		b.edited[input.Key] = set
	}
	set.replace(input.Key, domain.KindIndustry, input.Industries, false)
	set.replace(input.Key, domain.KindHashtag, input.Hashtags, false)
	set.replace(input.Key, domain.KindTechnology, input.Technologies, false)

	// A given list of former products overrules the archive, or a second import
	// would undo the first; and a product in both lists is present.
	if input.Products.Set {
		set.dropLookalikes(input.Products.Value)
		set.dropProducts(dropped)
	}
	set.replace(input.Key, domain.KindProduct, input.FormerProducts, true)
	set.add(input.Key, domain.KindProduct, input.Products.Value, false)
}

func (s traitSet) replace(company string, kind domain.Kind, names domain.Field[[]string], former bool) {
	if names.Set {
		s.clear(kind, former)
		s.add(company, kind, names.Value, former)
	}
}

func (s traitSet) clear(kind domain.Kind, former bool) {
	maps.DeleteFunc(s, func(id domain.ID, link domain.TraitLink) bool { return id.Kind == kind && link.Former == former })
}

func (s traitSet) add(company string, kind domain.Kind, names []string, former bool) {
	for _, name := range names {
		trait := domain.NewTrait(kind, name)
		s[trait.ID()] = domain.TraitLink{Company: company, Trait: trait, Former: former}
	}
}

// dropLookalikes removes the products that are among the names but for invisible characters, lest they pass for former ones.
func (s traitSet) dropLookalikes(names []string) {
	maps.DeleteFunc(s, func(id domain.ID, _ domain.TraitLink) bool {
		visible := domain.Visible(id.Key)
		return id.Kind == domain.KindProduct && visible != id.Key && slices.Contains(domain.TraitKeys(names), domain.TraitKey(visible))
	})
}

func (s traitSet) dropProducts(policy domain.DroppedProducts) {
	switch policy {
	case domain.KeepDropped:
	case domain.DeleteDropped:
		s.clear(domain.KindProduct, false)
	default:
		for id, link := range s {
			link.Former = id.Kind == domain.KindProduct
			s[id] = link
		}
	}
}

// write records one company's differences, and reports whether there are any.
func (b *traitBook) write(company string, changes *store.Changes) bool {
	before, after := b.stored[company], b.edited[company]
	if after == nil {
		return false
	}
	written := len(changes.TraitLinks) + len(changes.RemoveTraitLinks)
	for _, id := range slices.SortedFunc(maps.Keys(after), domain.ID.Compare) {
		if link, ok := before[id]; !ok || link.Former != after[id].Former {
			changes.TraitLinks = append(changes.TraitLinks, after[id])
		}
	}
	for id, link := range before {
		if _, ok := after[id]; !ok {
			changes.RemoveTraitLinks = append(changes.RemoveTraitLinks, link)
		}
	}
	return len(changes.TraitLinks)+len(changes.RemoveTraitLinks) > written
}
