// Package kinds declares each kind of node and link once. A record's struct is the declaration of its
// fields, and the Kind beside it adds its names and its key. Validation, scopes, both stores, import and
// export work from these.
//
// A field's tags are:
//
//	is     the sort of value, from the table in values.go
//	end    in place of is: "from" or "to", or "to?" for an end that may be unknown
//	of     the kinds of node at an end. With several, the field is a domain.ID
//	name   its name in the API and in Neo4j, unless that is the field's own in lower camel case
//	sql    its column, unless that is the name in snake case
//	scope  what a caller needs to read it, write it or filter by it
//	since  the format that added it, if not the first. Later columns of a table come last
//	use    "required", "internal" or "apart": see Field
package kinds

import (
	"reflect"
	"slices"

	"interlock/domain"
)

// Record is a pointer to one of this package's structs. In all of them "" and nil
// mean unknown, and an empty list is nil. A record is never changed once it is shared.
type Record interface{ kind() *Kind }

// Of is the record's kind.
func Of(record Record) *Kind { return record.kind() }

// Kind is a kind of record: a node, a link between two nodes, or an attachment, which is some lists that one node has.
type Kind struct {
	Name domain.Kind
	// SQL is its table in the embedded store, unless each field has its own. Table is that of import and export, if it has a plain one.
	SQL, Table string
	// Types are a link's relationships in Neo4j. A node's label is its Name, and an attachment is a property of its node.
	Types []Relationship
	// TypeFlag names the flag that Neo4j holds in the choice among Types.
	TypeFlag string
	// Aside, unless empty, names a flag whose links take the last of the Types in place of their usual
	// one. Neo4j passes over a type for nothing, while testing a property doubles a walk's time.
	Aside string
	// Path is what a path calls the link; "" if none follows it.
	Path domain.LinkKind
	// Descending names the field by which lists go, greatest first, before they go by key.
	Descending string
	// KeyFrom names the fields that identify a link which is given no key. The last is its date,
	// and where that is unknown, Detail tells links apart.
	KeyFrom []string
	Detail  string
	// Derived are computed from a record, for the stores' indexes.
	Derived []*Field
	// Shorthands are parts of an input that stand for other records.
	Shorthands []*Field

	// Fields are read from the struct, and so are these three. A link of which a pair of nodes has
	// at most one has no Key. An attachment's Key is its From, and it has no To.
	Fields        []*Field
	Key, From, To *Field
	// Provenance is nil for what no dataset speaks of: traits, and the linker's doubts.
	Provenance *Field

	record reflect.Type
	named  map[string]*Field
}

// Relationship is a type in Neo4j. It holds the links whose TypeFlag is When, and that lead to a To, unless that is empty.
type Relationship struct {
	Type string
	To   domain.Kind
	When bool
}

// All lists every kind, each after those that it refers to.
var All = []*Kind{
	Companies, People, Ministers, Stories, Hashtags, Industries, Products, Technologies,
	Employments, Competitions, Investments, Ownerships, Posts, SamePeople, TraitLinks, Maids, StoryLinks, Settlements, Doubts,
}

// Named is the kind with this name, or nil.
func Named(name domain.Kind) *Kind {
	for _, kind := range All {
		if kind.Name == name {
			return kind
		}
	}
	return nil
}

func declare[T any](kind Kind) *Kind {
	kind.record, kind.named = reflect.TypeFor[T](), map[string]*Field{}
	for _, member := range reflect.VisibleFields(kind.record) {
		if member.Tag == "" {
			continue
		}
		field := newField(member)
		kind.Fields = append(kind.Fields, field)
		if member.Tag.Get("is") == "provenance" {
			kind.Provenance = field
		}
		switch member.Tag.Get("end") {
		case "from":
			kind.From = field
		case "to", "to?":
			kind.To = field
		}
	}
	for i, field := range slices.Concat(kind.Fields, kind.Shorthands, kind.Derived) {
		field.Kind, field.index, kind.named[field.Name] = &kind, i, field
	}
	if kind.Key = kind.named["key"]; kind.From != nil && kind.To == nil {
		kind.Key = kind.From
	}
	return &kind
}

// Field is the stored, derived or shorthand field with this name, or nil.
func (k *Kind) Field(name string) *Field { return k.named[name] }

// IsNode reports whether links can lead to records of this kind.
func (k *Kind) IsNode() bool { return k.From == nil }

// IsLink reports whether records of this kind have two ends.
func (k *Kind) IsLink() bool { return k.To != nil }

// Side is one end of a link.
type Side int

// The sides. Either is for links whose two ends are of one kind.
const (
	From Side = iota
	To
	Either
)

// End is the field at one side.
func (k *Kind) End(side Side) *Field { return [...]*Field{k.From, k.To}[side] }

// Ends lists a link's two ends, an attachment's one, or none.
func (k *Kind) Ends() []*Field {
	return slices.DeleteFunc([]*Field{k.From, k.To}, func(end *Field) bool { return end == nil })
}

// New makes an empty record.
func (k *Kind) New() Record {
	record := reflect.New(k.record).Interface().(Record)
	if trait, is := record.(*Trait); is {
		trait.Kind = k.Name
	}
	return record
}

// Copy makes a shallow copy of a record, or an empty record from nil.
func (k *Kind) Copy(record Record) Record {
	copied := k.New()
	if record != nil {
		reflect.ValueOf(copied).Elem().Set(reflect.ValueOf(record).Elem())
	}
	return copied
}

// TypeOf is the type of a link's relationship in Neo4j.
func (k *Kind) TypeOf(link Record) string {
	if k.Aside != "" && k.Field(k.Aside).Get(link) != nil {
		return k.Types[len(k.Types)-1].Type
	}
	return k.UsualTypeOf(link)
}

// UsualTypes are the Types without the one for links that are set Aside.
func (k *Kind) UsualTypes() []Relationship {
	if k.Aside != "" {
		return k.Types[:len(k.Types)-1]
	}
	return k.Types
}

// UsualTypeOf is TypeOf as if no link were set Aside.
func (k *Kind) UsualTypeOf(link Record) string {
	flagged, to := k.TypeFlag != "" && k.Field(k.TypeFlag).Get(link) != nil, k.To.Node(link).Kind
	return k.Types[slices.IndexFunc(k.Types, func(r Relationship) bool { return r.When == flagged && (r.To == "" || r.To == to) })].Type
}

// As gives records their own type, such as *Company. A nil stays nil.
func As[T any](records []Record) []T {
	return domain.Map(records, func(record Record) T {
		typed, _ := record.(T)
		return typed
	})
}

// Records undoes As.
func Records[T Record](typed []T) []Record {
	return domain.Map(typed, func(record T) Record { return record })
}
