package kinds

import (
	"cmp"
	"encoding/json"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"interlock/domain"
)

// Field is one field of a kind. Its values are plain: nil where unknown, or else a string, a []string, an
// int64, a float64, a bool or a time.Time. An unset flag is nil, a domain.ID is its text, and a list of structs is JSON.
type Field struct {
	Kind *Kind
	// Name is that in the API and in Neo4j, and Column that in import and export.
	// A derived field that only one store holds lacks SQL or Neo4j.
	Name, Column, SQL, Neo4j string
	value
	Scope domain.Scope
	Since int
	// Of lists the kinds of node at an end.
	Of []domain.Kind
	// Required fields are in every input. Internal ones are in none from outside. A field that
	// is kept Apart is large, so that only a store's Records reads it.
	Required, Internal, Apart bool

	index   int
	path    []int
	compute func(Record) any
}

var capital = regexp.MustCompile(`[A-Z]`)

func named(name string, of value) *Field {
	snake := strings.ToLower(capital.ReplaceAllString(name, "_$0"))
	return &Field{Name: name, Column: snake, SQL: snake, Neo4j: name, value: of}
}

func newField(member reflect.StructField) *Field {
	tag, of := member.Tag.Get, sort("end")
	if tag("end") == "" {
		of = sort(tag("is"))
	}
	f := named(cmp.Or(tag("name"), strings.ToLower(member.Name[:1])+member.Name[1:]), of)
	f.SQL, f.Scope, f.path = cmp.Or(tag("sql"), f.SQL), domain.Scope(tag("scope")), member.Index
	f.Since, _ = strconv.Atoi(tag("since")) // 0 without the tag
	f.Of = domain.Map(strings.Fields(tag("of")), func(kind string) domain.Kind { return domain.Kind(kind) })
	f.Required, f.Internal, f.Apart = tag("use") == "required" || tag("end") == "from" || tag("end") == "to", tag("use") == "internal", tag("use") == "apart"
	return f
}

// shorthand declares one. It has no column in any table if column is "".
func shorthand(name, column, is string, scope domain.Scope) *Field {
	f := named(name, sort(is))
	f.Column, f.Scope = column, scope
	return f
}

// derived declares one. compute may give any type that a record's field can have.
func derived[T any](name, is string, compute func(T) any) *Field {
	f := named(name, sort(is))
	f.compute = func(record Record) any { return plain(reflect.ValueOf(compute(record.(T)))) }
	return f
}

func (f *Field) since(format int) *Field {
	f.Since = format
	return f
}

func (f *Field) onlyInNeo4j() *Field {
	f.SQL = ""
	return f
}

func (f *Field) in(record Record) reflect.Value {
	return reflect.ValueOf(record).Elem().FieldByIndex(f.path)
}

// Get reads a stored or derived field.
func (f *Field) Get(record Record) any {
	if f.compute != nil {
		return f.compute(record)
	}
	value := plain(f.in(record))
	if list, is := value.([]string); is && f.Type == LongText {
		return asJSON(list)
	}
	return value
}

func asJSON(value any) string {
	text, _ := json.Marshal(value) // what records hold always encodes
	return string(text)
}

// Text is Get for a text; "" where it is unknown.
func (f *Field) Text(record Record) string {
	if at := f.in(record); at.Kind() == reflect.String {
		return at.String()
	}
	text, _ := f.Get(record).(string)
	return text
}

// Node is the node at an end; the zero ID where that is unknown.
func (f *Field) Node(record Record) domain.ID {
	if len(f.Of) > 1 {
		return *f.in(record).Addr().Interface().(*domain.ID)
	}
	return f.NodeNamed(f.in(record).String())
}

// NodeNamed is the node that a value of an end names.
func (f *Field) NodeNamed(value string) domain.ID {
	if len(f.Of) == 1 && value != "" {
		return domain.ID{Kind: f.Of[0], Key: value}
	}
	kind, key, _ := strings.Cut(value, ":")
	return domain.ID{Kind: domain.Kind(kind), Key: key}
}

// SetNode writes an end.
func (f *Field) SetNode(record Record, node domain.ID) {
	if at := f.in(record); len(f.Of) > 1 {
		*at.Addr().Interface().(*domain.ID) = node
	} else {
		at.SetString(node.Key)
	}
}

// Set writes a stored field. Its only error is for damaged JSON.
func (f *Field) Set(record Record, value any) error {
	at := f.in(record)
	if value == nil {
		at.SetZero()
		return nil
	}
	if at.Kind() == reflect.Pointer {
		at.Set(reflect.New(at.Type().Elem()))
		at = at.Elem()
	}
	switch text, isText := value.(string); {
	case at.Kind() == reflect.String:
		at.SetString(text)
	case at.Kind() == reflect.Int:
		at.SetInt(value.(int64))
	case f.Of != nil:
		f.SetNode(record, f.NodeNamed(text))
	case isText:
		return json.Unmarshal([]byte(text), at.Addr().Interface())
	default:
		at.Set(reflect.ValueOf(value))
	}
	return nil
}

// plain takes a zero for unknown, unless a number, a boolean or a time is behind a pointer.
func plain(of reflect.Value) any {
	if !of.IsValid() || of.IsZero() {
		return nil
	}
	switch of = reflect.Indirect(of); of.Kind() {
	case reflect.String, reflect.Slice:
		if of.Len() == 0 {
			return nil
		} else if of.Kind() == reflect.String {
			return of.String()
		}
	case reflect.Int, reflect.Int32:
		return of.Int()
	}
	switch value := of.Interface().(type) {
	case domain.ID:
		return value.String()
	case []string, []Input, int64, float64, bool, time.Time:
		return value
	default:
		return asJSON(value)
	}
}
