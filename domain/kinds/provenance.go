package kinds

import (
	"slices"
	"strings"

	"interlock/domain"
)

// Sourced is embedded in the records that datasets speak of.
type Sourced struct {
	// Provenance says whose word the record is, and since when. Package claims gives it its meaning.
	Provenance string `is:"provenance" use:"internal" since:"7"`
}

// Claimed lists the kinds that have a Provenance, in the order of All.
var Claimed = slices.DeleteFunc(slices.Clone(All), func(kind *Kind) bool { return kind.Provenance == nil })

// Blank is a record that has nothing but its key, as KeyOf gives it.
func (k *Kind) Blank(key string) Record {
	record := k.New()
	if k.Key != nil {
		_ = k.Key.Set(record, key) // a text cannot fail
		return record
	}
	from, to, _ := strings.Cut(key, "\n")
	k.From.SetNode(record, k.From.NodeNamed(from))
	k.To.SetNode(record, k.To.NodeNamed(to))
	return record
}

// NodesOf lists the nodes at a record's known ends.
func NodesOf(record Record) []domain.ID {
	nodes := domain.Map(record.kind().Ends(), func(end *Field) domain.ID { return end.Node(record) })
	return slices.DeleteFunc(nodes, func(node domain.ID) bool { return node.Key == "" })
}

// FieldSet is some of one kind's fields.
type FieldSet uint32

// With adds a field.
func (s FieldSet) With(f *Field) FieldSet { return s | 1<<f.index }

// Has reports whether the field is in the set.
func (s FieldSet) Has(f *Field) bool { return s&(1<<f.index) != 0 }

// Fields are the stored ones that the input gives or clears.
func (in Input) Fields() (given FieldSet) {
	for i, f := range in.Kind.Fields {
		if in.values[i] != nil {
			given = given.With(f)
		}
	}
	return given
}
