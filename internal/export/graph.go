package export

import (
	"cmp"
	"context"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/layout"
	"interlock/store"
)

// graph is the form with a file for each label, and for each type of link between two labels.
type graph struct {
	model Model
	files map[slot]*table
	// tagged holds the skills and topics that have their node.
	tagged map[domain.ID]bool
	// key spells a key for the database that loads the files.
	key func(string) string
	// terms gives a node's entries in the text index, where the files carry them.
	terms func(kinds.Record) []string
	// typeOf names a link's relationship.
	typeOf func(*kinds.Kind, kinds.Record) string
}

// open begins a slot's file, and returns its name. That has the labels only of the ends which admit several.
func (g graph) open(out *folder, s shape, at slot, of fileType, columns []layout.Column) string {
	name := s.name
	if len(s.from) > 1 {
		name += "_" + string(at.from)
	}
	if len(s.to) > 1 {
		name += "_" + string(at.to)
	}
	g.files[at] = out.table(name, of, columns)
	return g.files[at].Name
}

func (graph) holds(*kinds.Kind) bool { return true }

func (g graph) node(label domain.Kind, key string, values record) {
	values["key"] = g.key(key)
	g.files[slot{name: string(label)}].add(nil, values)
}

func (g graph) link(name string, from, to domain.ID, values record) {
	values["from"], values["to"] = g.key(from.Key), g.key(to.Key)
	g.files[slot{name, from.Kind, to.Kind}].add(nil, values)
}

func (g graph) nodes(_ context.Context, _ store.Reader, page []bundle) error {
	for _, b := range page {
		id, parts := b.node.(domain.Node).ID(), domain.Map(b.attached, func(part kinds.Record) any { return part })
		g.node(id.Kind, id.Key, g.model.Properties(append(parts, b.node, store.Terms{Node: id, Terms: g.terms(b.node)})...))
		for _, link := range b.links {
			kind, values := kinds.Of(link), g.model.Properties(link)
			if kind.Key != nil {
				values["key"] = g.key(kinds.KeyOf(link))
			}
			g.link(g.typeOf(kind, link), id, cmp.Or(kind.To.Node(link), id), values)
		}
		g.tag(id, b.node)
	}
	return nil
}

func (g graph) tag(id domain.ID, node kinds.Record) {
	for _, t := range tags {
		if t.field.Kind.Name != id.Kind {
			continue
		}
		items, _ := t.field.Get(node).([]string)
		for _, tag := range domain.IDs(t.label, domain.Distinct(domain.TraitKeys(items))) {
			if g.link(t.link, id, tag, record{}); !g.tagged[tag] {
				g.tagged[tag] = true
				g.node(tag.Kind, tag.Key, record{})
			}
		}
	}
}

func (g graph) suppression(s domain.Suppression) { g.node(suppressionLabels[s.Kind], s.Hash, record{}) }
