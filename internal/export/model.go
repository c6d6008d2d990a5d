package export

import (
	"slices"

	"interlock/domain"
	"interlock/internal/layout"
)

// A shape is one label of nodes, or one type of link, in the model of the Neo4j store.
type shape struct {
	name string
	// from and to are the labels at a link's ends. A node has neither.
	from domain.Kind
	to   []domain.Kind
	// derived are the properties that only Interlock's own queries need.
	properties, derived []layout.Column
}

// The labels that are no kind of the API.
const (
	labelSkill domain.Kind = "Skill"
	labelTopic domain.Kind = "Topic"
)

var suppressionLabels = map[domain.SuppressionKind]domain.Kind{domain.SuppressMaid: "SuppressedMaid", domain.SuppressPerson: "SuppressedPerson"}

var nodeShapes = []shape{
	node(domain.KindCompany, of(layout.Companies, "name", "aliases", "domain", "country", "city", "description", "headcount", "revenue", "founded"),
		"sortName", "terms"),
	node(domain.KindPerson, slices.Concat(of(layout.People, "name", "aliases", "email", "phone", "skills"), typed(layout.List, "maids")),
		"emailKey", "terms"),
	node(domain.KindMinister, of(layout.Ministers, "name", "aliases", "portfolio", "party"), "terms"),
	node(domain.KindStory, of(layout.Stories, "title", "body", "url", "published", "topics"), "ambiguities", "terms"),
	node(domain.KindIndustry, typed(layout.Text, "name")),
	node(domain.KindProduct, typed(layout.Text, "name")),
	node(domain.KindHashtag, typed(layout.Text, "name")),
	node(domain.KindTechnology, typed(layout.Text, "name")),
	node(labelSkill, nil),
	node(labelTopic, nil),
	node(suppressionLabels[domain.SuppressMaid], nil),
	node(suppressionLabels[domain.SuppressPerson], nil),
}

var storyLinkProperties = slices.Concat(typed(layout.LongText, "spans"), typed(layout.Boolean, "synced"), typed(layout.Text, "verdict"))

var linkShapes = []shape{
	{"WORKED_AT", domain.KindPerson, companies, of(layout.Employments, "key", "title", "start", "end", "current", "source"),
		slices.Concat(typed(layout.Integer, "firstDay", "lastDay"), typed(layout.Boolean, "scheduled"))},
	{"INVESTED_IN", domain.KindCompany, companies, of(layout.Investments, "key", "amount", "date"), nil},
	{"MENTIONS", domain.KindStory, domain.EntityKinds, storyLinkProperties, nil},
	{"BLOCKED", domain.KindStory, domain.EntityKinds, storyLinkProperties, nil},
	bareLink("COMPETES_WITH", domain.KindCompany, domain.KindCompany),
	bareLink("IN_INDUSTRY", domain.KindCompany, domain.KindIndustry),
	bareLink("HAS_PRODUCT", domain.KindCompany, domain.KindProduct),
	bareLink("HAD_PRODUCT", domain.KindCompany, domain.KindProduct),
	bareLink("HAS_HASHTAG", domain.KindCompany, domain.KindHashtag),
	bareLink("USES", domain.KindCompany, domain.KindTechnology),
	bareLink("HAS_SKILL", domain.KindPerson, labelSkill),
	bareLink("ABOUT", domain.KindStory, labelTopic),
}

var companies = []domain.Kind{domain.KindCompany}

func node(label domain.Kind, properties []layout.Column, derived ...string) shape {
	return shape{name: string(label), properties: slices.Concat(typed(layout.Key, "key"), properties), derived: typed(layout.Text, derived...)}
}

func bareLink(name string, from, to domain.Kind) shape {
	return shape{name: name, from: from, to: []domain.Kind{to}}
}

// of gives the properties that are columns of a table in the layout too.
func of(table *layout.Table, names ...string) []layout.Column {
	return domain.Map(names, func(name string) layout.Column { return table.Columns[table.Index(name)] })
}

func typed(as layout.Type, names ...string) []layout.Column {
	return domain.Map(names, func(name string) layout.Column { return layout.Column{Name: name, Type: as} })
}

// ends are the first two columns of a file of links.
var ends = typed(layout.Key, "from", "to")

// linkFile names the file of the links to one label.
func (s shape) linkFile(to domain.Kind) string {
	if len(s.to) > 1 {
		return s.name + "_" + string(to)
	}
	return s.name
}
