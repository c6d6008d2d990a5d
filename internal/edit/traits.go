package edit

import (
	"context"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
)

var traitFields = domain.Map(kinds.TraitLists, func(list kinds.TraitList) string { return list.Name })

// traits links each company to those that its input lists.
func (p *Plan) traits(ctx context.Context, updates []*update) (steps, error) {
	updates = giving(updates, traitFields...)
	for _, list := range kinds.TraitLists {
		var keys []string
		for _, u := range updates {
			keys = append(keys, domain.TraitKeys(u.in.List(list.Name))...)
		}
		if err := p.graph.Open(ctx, list.Of, keys); err != nil {
			return steps{}, err
		}
	}
	return steps{apply: p.putTraits}, p.graph.OpenLinks(ctx, kinds.TraitLinks, kinds.From, domain.IDs(domain.KindCompany, keysOf(updates)))
}

// traitSet says of each of a company's traits whether it is a former one.
type traitSet map[domain.ID]bool

func (p *Plan) putTraits(u *update) {
	if !slices.ContainsFunc(traitFields, u.in.Has) {
		return
	}
	set, stored := traitSet{}, p.graph.At(kinds.TraitLinks, kinds.From, companyID(u.key))
	for _, link := range kinds.As[*kinds.TraitLink](stored) {
		set[link.Trait] = link.Former
	}
	// This comes first: a given list of former products overrules the archive, or a second import would undo the first.
	if u.in.Has("products") {
		set.dropLookalikes(u.in.List("products"))
		set.dropProducts(p.options.Dropped)
	}
	for _, list := range kinds.TraitLists {
		if u.in.Has(list.Name) && list.Name != "products" {
			set.clear(list.Of.Name, list.Former)
		}
		for _, name := range u.in.List(list.Name) {
			trait := kinds.NewTrait(list.Of.Name, name)
			if set[trait.ID()] = list.Former; p.graph.Get(list.Of, trait.Key) == nil {
				p.graph.Put(trait)
			}
		}
	}
	p.graph.Remove(stored...)
	for _, trait := range slices.SortedFunc(maps.Keys(set), domain.ID.Compare) {
		p.graph.Put(&kinds.TraitLink{Company: u.key, Trait: trait, Former: set[trait]})
	}
}

func (s traitSet) clear(kind domain.Kind, former bool) {
	maps.DeleteFunc(s, func(id domain.ID, isFormer bool) bool { return id.Kind == kind && isFormer == former })
}

// dropLookalikes removes the products that are among the names but for invisible characters, lest they pass for former ones.
func (s traitSet) dropLookalikes(names []string) {
	maps.DeleteFunc(s, func(id domain.ID, _ bool) bool {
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
		for id := range s {
			s[id] = id.Kind == domain.KindProduct
		}
	}
}
