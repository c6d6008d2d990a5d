package feed

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// personField is a minister's.
const personField = "person"

// listsOf gives, by node, the changes to what is stored beside it and shown as its fields: traits, ad IDs and a minister's person.
func listsOf(ctx context.Context, graph *store.Overlay, records []store.Change) (map[domain.ID]*Change, error) {
	lists := map[domain.ID]*Change{}
	var companies []domain.ID
	for _, record := range records {
		if !slices.Contains([]*kinds.Kind{kinds.TraitLinks, kinds.Maids, kinds.SamePeople}, record.Kind) {
			continue
		}
		owner := record.Kind.From.Node(record.Record())
		if lists[owner] == nil {
			lists[owner] = &Change{}
		}
		switch own := lists[owner]; record.Kind {
		case kinds.TraitLinks:
			companies = append(companies, owner)
		case kinds.Maids:
			own.Fields = []FieldChange{{Field: "maids"}}
		default:
			own.addTie(record)
		}
	}
	return lists, addTraits(ctx, graph, domain.Distinct(companies), lists)
}

// addTie notes a minister's person, who comes or goes.
func (c *Change) addTie(tie store.Change) {
	if c.Fields == nil {
		c.Fields = []FieldChange{{Field: personField}}
	}
	person := tie.Kind.To.Node(tie.Record())
	if tie.After == nil {
		c.Fields[0].Before, c.About = []string{person.Key}, append(c.About, person)
	} else {
		c.Fields[0].After, c.About = []string{person.Key}, slices.Insert(c.About, 0, person)
	}
}

// maxListBytes bounds a list's values, before and after together. Products pile up without end, and each change would hold them all twice.
const maxListBytes = 1 << 20

// addTraits tells each list that differs whole, or only names it.
func addTraits(ctx context.Context, graph *store.Overlay, companies []domain.ID, lists map[domain.ID]*Change) error {
	if err := graph.OpenLinks(ctx, kinds.TraitLinks, kinds.From, companies); err != nil {
		return err
	}
	links := map[domain.ID][]store.Change{}
	var traits []domain.ID
	for link := range graph.Opened(kinds.TraitLinks) {
		if company := link.Kind.From.Node(link.Record()); lists[company] != nil {
			links[company], traits = append(links[company], link), append(traits, link.Kind.To.Node(link.Record()))
		}
	}
	if err := graph.OpenNodes(ctx, traits); err != nil {
		return err
	}
	for _, company := range companies {
		slices.SortFunc(links[company], func(a, b store.Change) int { return cmp.Compare(a.Key, b.Key) })
		for _, list := range kinds.TraitLists {
			var before, after []string
			for _, link := range links[company] {
				before, after = withTrait(before, graph, list, link.Before), withTrait(after, graph, list, link.After)
			}
			fields := differing(nil, list.Name, before, after)
			if fields != nil && len(strings.Join(before, ""))+len(strings.Join(after, "")) > maxListBytes {
				fields = []FieldChange{{Field: list.Name}}
			}
			lists[company].Fields = append(lists[company].Fields, fields...)
		}
	}
	return nil
}

// withTrait adds the name of a link's trait, if there is a link and it belongs to the list.
func withTrait(names []string, graph *store.Overlay, list kinds.TraitList, record kinds.Record) []string {
	link, exists := record.(*kinds.TraitLink)
	if !exists || link.Trait.Kind != list.Of.Name || link.Former != list.Former {
		return names
	}
	return append(names, graph.Change(list.Of, link.Trait.Key).Record().(*kinds.Trait).Name)
}
