package neo4j

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
)

// A shape is how the graph holds a kind of record. It follows from the kind's declaration.
type shape struct {
	*kinds.Kind
	// item is the variable from which columns read: a node n, or a relationship r.
	item string
	// label is that of a node, or of the node that has an attachment.
	label domain.Kind
	// stored are the fields that are written as properties. A node's key is not among them, as it is merged on.
	stored []*kinds.Field
	// read are the fields of a row: the key first, and last those kept apart, which are in whole but not in columns.
	read           []*kinds.Field
	columns, whole string
}

var shapes = func() map[*kinds.Kind]*shape {
	all := map[*kinds.Kind]*shape{}
	for _, kind := range kinds.All {
		all[kind] = newShape(kind)
	}
	return all
}()

var personShape, jobShape = shapes[kinds.People], shapes[kinds.Employments]

func newShape(kind *kinds.Kind) *shape {
	s := &shape{Kind: kind, item: "n", label: kind.Name}
	if kind.IsLink() {
		s.item = "r"
	} else if !kind.IsNode() {
		s.label = kind.From.Of[0]
	}
	s.stored = those(slices.Concat(kind.Fields, kind.Derived), func(f *kinds.Field) bool {
		return f.Neo4j != "" && f.Of == nil && f.Name != kind.TypeFlag && (f != kind.Key || kind.IsLink())
	})
	usual := domain.Distinct(append([]*kinds.Field{cmp.Or(kind.Key, kind.From)}, those(kind.Fields, func(f *kinds.Field) bool { return !f.Apart })...))
	s.read = domain.Distinct(slices.Concat(usual, kind.Fields))
	s.columns, s.whole = listOf(domain.Map(usual, s.column)), listOf(domain.Map(s.read, s.column))
	return s
}

func (s *shape) column(f *kinds.Field) string {
	switch {
	case f == s.Key:
		return s.item + ".key"
	case f == s.From:
		return endColumn(f, "startNode(r)")
	case f == s.To && f.Required:
		return endColumn(f, "endNode(r)")
	case f == s.To:
		// A link whose To is unknown is a loop on its From.
		return `CASE WHEN endNode(r) <> startNode(r) THEN ` + endColumn(f, "endNode(r)") + ` END`
	case f.Name == s.TypeFlag:
		return `type(r) IN ` + listOf(domain.Map(typesOf(s.Kind, flagged(true)), quoted))
	case f.Type == kinds.LongText, f.Type == kinds.List:
		return s.mayBeLong(f)
	}
	return s.item + "." + f.Neo4j
}

func endColumn(end *kinds.Field, node string) string {
	if len(end.Of) == 1 {
		return node + ".key"
	}
	return kindAmong(end.Of, node) + ` + ':' + ` + node + ".key"
}

// decode reads a row of columns, or a whole one.
func (s *shape) decode(row list) kinds.Record {
	record := s.New()
	for i, f := range s.read[:len(row)] {
		if row[i] != nil && f.Set(record, row.value(i, f.Type)) != nil {
			_ = f.Set(record, nil) // JSON that was damaged by hand: it is derived, and relinking restores it
		}
	}
	return record
}

func decodePerson(row list) *kinds.Person  { return personShape.decode(row).(*kinds.Person) }
func decodeJob(row list) *kinds.Employment { return jobShape.decode(row).(*kinds.Employment) }

// value is a field's plain value. One of the wrong type, which only an edit by hand leaves, is unknown.
func (l list) value(i int, of kinds.Type) any {
	switch of {
	case kinds.Key:
		return l.key(i)
	case kinds.Text, kinds.LongText, kinds.Country, kinds.Date:
		return only[string](l[i])
	case kinds.List:
		return l.texts(i)
	case kinds.Integer, kinds.Year:
		return only[int64](l[i])
	case kinds.Boolean:
		return only[bool](l[i])
	case kinds.Time:
		if instant, is := l[i].(time.Time); is {
			return instant.UTC()
		}
		return nil
	}
	return only[float64](l[i])
}

var sortName = kinds.Companies.Field("sortName")

// properties are what a write of the record sets. An unknown value is null, which removes its property.
func properties(record kinds.Record) params {
	stored := shapes[kinds.Of(record)].stored
	all := make(params, len(stored)+1)
	for _, f := range stored {
		all[f.Neo4j] = storedValue(f, f.Get(record))
	}
	return all
}

func storedValue(f *kinds.Field, value any) any {
	text, isText := value.(string)
	switch t, isTime := value.(time.Time); {
	case isTime:
		return instant(&t)
	case f == sortName:
		return sortText(text)
	case isText && f.Type == kinds.Key:
		return escape(text)
	}
	return value
}

// typesOf names those of a kind's relationships that pass the tests.
func typesOf(kind *kinds.Kind, tests ...func(kinds.Relationship) bool) []string {
	types := kind.Types
	for _, test := range tests {
		types = those(types, test)
	}
	return domain.Map(types, func(r kinds.Relationship) string { return r.Type })
}

func flagged(value bool) func(kinds.Relationship) bool {
	return func(r kinds.Relationship) bool { return r.When == value }
}

func leadingTo(kind domain.Kind) func(kinds.Relationship) bool {
	return func(r kinds.Relationship) bool { return r.To == "" || r.To == kind }
}

// kindAmong is the kind of a node that has one of these, whatever other labels it has been given.
func kindAmong(among []domain.Kind, node string) string {
	last := len(among) - 1
	cases := domain.Map(among[:last], func(kind domain.Kind) string { return fmt.Sprintf(`WHEN %s:%s THEN %s`, node, kind, quoted(kind)) })
	return fmt.Sprintf(`CASE %s ELSE %s END`, strings.Join(cases, " "), quoted(among[last]))
}

// linkedKinds are the kinds of node that walks and paths pass, commonest first.
var linkedKinds = []domain.Kind{domain.KindPerson, domain.KindCompany, domain.KindStory, domain.KindMinister}

func kindOf(node string) string { return kindAmong(linkedKinds, node) }

func idOf(node string) string { return `[` + kindOf(node) + `, ` + node + `.key]` }

func (l list) id(i int) domain.ID {
	id := l.list(i)
	return domain.ID{Kind: domain.Kind(id.text(0)), Key: id.key(1)}
}
