package export

import (
	"cmp"
	"context"

	"interlock/domain"
	"interlock/store"
)

// graph is the form with a file for each label and each type of link.
type graph struct {
	model Model
	nodes map[domain.Kind]*table
	links map[linkTable]*table
	// key spells a key for the database that loads the files.
	key func(string) string
	// terms gives a node's entries in the text index, where the files carry them.
	terms func(domain.Node) []string
}

type linkTable struct {
	name string
	to   domain.Kind
}

func newGraph(model Model, key func(string) string, terms func(domain.Node) []string) *graph {
	return &graph{model, map[domain.Kind]*table{}, map[linkTable]*table{}, key, terms}
}

func (g *graph) node(label domain.Kind, key string, values record) {
	values["key"] = g.key(key)
	g.nodes[label].add(values)
}

// indexed adds an entity or a story, with what the store keeps on the same node.
func (g *graph) indexed(node domain.Node, attached ...any) {
	id := node.ID()
	g.node(id.Kind, id.Key, g.model.Properties(append(attached, node, store.Terms{Node: id, Terms: g.terms(node)})...))
}

func (g *graph) link(name, from string, to domain.ID, values record) {
	values["from"], values["to"] = g.key(from), g.key(to.Key)
	g.links[linkTable{name, to.Kind}].add(values)
}

func (g *graph) keyedLink(name, key, from, company string, values record) {
	values["key"] = g.key(key)
	g.link(name, from, domain.ID{Kind: domain.KindCompany, Key: company}, values)
}

func (g *graph) tags(name, from string, label domain.Kind, values []string) {
	for _, key := range domain.Distinct(domain.TraitKeys(values)) {
		g.link(name, from, domain.ID{Kind: label, Key: key}, record{})
	}
}

func (g *graph) company(c *domain.Company, links []domain.TraitLink) {
	g.indexed(c)
	for _, link := range links {
		g.link(g.model.TraitType(link), c.Key, link.Trait.ID(), record{})
	}
}

func (g *graph) person(p *domain.Person, maids []string) {
	g.indexed(p, store.PersonMaids{Maids: maids})
	g.tags("HAS_SKILL", p.Key, labelSkill, p.Skills)
}

func (g *graph) minister(m *domain.Minister) { g.indexed(m) }

func (g *graph) story(a *domain.Article, ambiguities []domain.Ambiguity) {
	g.indexed(a, store.StoryAmbiguities{Ambiguities: ambiguities})
	g.tags("ABOUT", a.Key, labelTopic, a.Topics)
}

func (g *graph) employment(e *domain.Employment) {
	g.keyedLink("WORKED_AT", e.Key, e.Person, e.Company, g.model.Properties(e))
}

func (g *graph) competition(c domain.Competition) {
	g.link("COMPETES_WITH", c.Company, domain.ID{Kind: domain.KindCompany, Key: c.Competitor}, record{})
}

func (g *graph) investment(i *domain.Investment) {
	g.keyedLink("INVESTED_IN", i.Key, i.Investor, i.Company, g.model.Properties(i))
}

func (g *graph) storyLink(link domain.StoryLink) {
	name := "BLOCKED"
	if link.Mentions() {
		name = "MENTIONS"
	}
	g.link(name, link.Story, link.Entity, g.model.Properties(link))
}

func (g *graph) suppression(s domain.Suppression) {
	g.node(suppressionLabels[s.Kind], s.Hash, record{})
}

func (g *graph) shared(ctx context.Context, w *walker) error {
	for _, kind := range domain.TraitKinds {
		if err := w.traits(ctx, kind, func(trait *domain.Trait) { g.node(kind, trait.Key, record{"name": trait.Name}) }); err != nil {
			return err
		}
	}
	skills, skillsErr := w.from.Skills(ctx)
	topics, topicsErr := w.from.Topics(ctx)
	each(skills, func(key string) { g.node(labelSkill, key, record{}) })
	each(topics, func(key string) { g.node(labelTopic, key, record{}) })
	return cmp.Or(skillsErr, topicsErr)
}
