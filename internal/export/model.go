package export

import (
	"cmp"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/layout"
)

// A shape is one label of nodes, or one type of link, in the model of the Neo4j store.
type shape struct {
	name string
	// from and to are the labels at a link's ends. A node has neither.
	from, to []domain.Kind
	// derived are the properties that only Interlock's own queries need.
	properties, derived []layout.Column
}

// tags are the lists whose items are nodes as well, with labels that are no kind of the API.
var tags = []struct {
	field *kinds.Field
	link  string
	label domain.Kind
}{{kinds.People.Field("skills"), "HAS_SKILL", "Skill"}, {kinds.Stories.Field("topics"), "ABOUT", "Topic"}}

var suppressionLabels = map[domain.SuppressionKind]domain.Kind{
	domain.SuppressMaid: "SuppressedMaid", domain.SuppressPerson: "SuppressedPerson", domain.SuppressName: "SuppressedName",
}

// shapes gives those of Neo4j, or with usual those in which no link is set aside.
func shapes(usual bool) (nodes, links []shape) {
	for _, kind := range kinds.All {
		if kind.IsNode() {
			nodes = append(nodes, shapeOf(kind))
		}
		types := kind.Types
		if usual {
			types = kind.UsualTypes()
		}
		for _, relationship := range types {
			link := shapeOf(kind)
			link.name, link.from, link.to = relationship.Type, kind.From.Of, kind.To.Of
			if relationship.To != "" {
				link.to = []domain.Kind{relationship.To}
			} else if !kind.To.Required { // without a node at that end, it leads back to its start
				link.to = domain.Distinct(slices.Concat(link.to, link.from))
			}
			links = append(links, link)
		}
	}
	for _, t := range tags {
		nodes = append(nodes, keyed(t.label))
		links = append(links, shape{name: t.link, from: []domain.Kind{t.field.Kind.Name}, to: []domain.Kind{t.label}})
	}
	for _, label := range slices.Sorted(maps.Values(suppressionLabels)) {
		nodes = append(nodes, keyed(label))
	}
	return nodes, links
}

func shapeOf(kind *kinds.Kind) shape {
	s := shape{name: string(kind.Name)}
	var fields []*kinds.Field
	for _, part := range append([]*kinds.Kind{kind}, attachmentsOf(kind)...) {
		fields = slices.Concat(fields, part.Derived, part.Fields)
	}
	// Those of later formats come last, so that the others keep their places.
	slices.SortStableFunc(fields, func(a, b *kinds.Field) int { return cmp.Compare(a.Since, b.Since) })
	for _, field := range fields {
		switch part := field.Kind; {
		case field.Of != nil || field.Neo4j == "" || field.Name == part.TypeFlag:
		case field.Name == "stamp": // It is random, and a node needs none.
		// An attachment that has no table is one that an import derives.
		case field.Internal || slices.Contains(part.Derived, field) && field.Name != part.Aside || part != kind && layout.Of(part) == nil:
			s.derived = append(s.derived, typed(field.Type, field.Neo4j)...)
		default:
			s.properties = append(s.properties, typed(field.Type, field.Neo4j)...)
		}
	}
	if kind.IsNode() && !kind.Name.IsTrait() {
		s.derived = append(s.derived, typed(kinds.Text, "terms")...)
	}
	return s
}

func keyed(label domain.Kind, others ...[]layout.Column) shape {
	return shape{name: string(label), properties: append(typed(kinds.Key, "key"), slices.Concat(others...)...)}
}

func typed(as kinds.Type, names ...string) []layout.Column {
	return domain.Map(names, func(name string) layout.Column { return layout.Column{Name: name, Type: as} })
}

// ends are the first two columns of a file of links.
var ends = typed(kinds.Key, "from", "to")

// slot is a label, or a type of link between two labels. Each has a file.
type slot struct {
	name     string
	from, to domain.Kind
}

func (s shape) linkSlots() (slots []slot) {
	for _, from := range s.from {
		for _, to := range s.to {
			slots = append(slots, slot{s.name, from, to})
		}
	}
	return slots
}
