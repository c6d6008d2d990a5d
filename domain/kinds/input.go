package kinds

import (
	"reflect"
	"slices"
	"time"

	"interlock/domain"
)

// Input creates or updates a record. A field that it leaves out keeps its value, and one that it gives as unknown is cleared.
type Input struct {
	Kind *Kind
	// values go by the fields and then the shorthands. They are nil where left out.
	values []any
}

type cleared struct{}

// Values gives fields their values by name, in any type that Input.Set takes.
type Values = map[string]any

// Input makes an input.
func (k *Kind) Input(values Values) Input {
	in := Input{k, make([]any, len(k.Fields)+len(k.Shorthands))}
	for name, value := range values {
		in.Set(k.Field(name), value)
	}
	return in
}

// Set gives a field a value: a plain one, one of the record's own type, or a pointer to either.
func (in Input) Set(f *Field, value any) {
	switch given := value.(type) {
	case int:
		value = int64(given)
	case int64, float64, bool, time.Time:
	case string:
		if given == "" {
			value = nil
		}
	default:
		value = plain(reflect.ValueOf(value))
	}
	if in.values[f.index] = value; value == nil {
		in.values[f.index] = cleared{}
	}
}

// With is a copy of the input that gives a field this value.
func (in Input) With(name string, value any) Input {
	in.values = slices.Clone(in.values)
	in.Set(in.Kind.Field(name), value)
	return in
}

// Has reports whether the input gives or clears a field.
func (in Input) Has(name string) bool { return in.values[in.Kind.Field(name).index] != nil }

// Given is what an input gives for a field, as a plain type; the zero value if it gives nothing.
func Given[T any](in Input, name string) T {
	value, _ := in.values[in.Kind.Field(name).index].(T)
	return value
}

// Text is Given for a text.
func (in Input) Text(name string) string { return Given[string](in, name) }

// List is Given for a list of texts.
func (in Input) List(name string) []string { return Given[[]string](in, name) }

// Node is the node that the input names at an end.
func (in Input) Node(end *Field) domain.ID { return end.NodeNamed(in.Text(end.Name)) }

func (in Input) field(i int) *Field {
	if stored := len(in.Kind.Fields); i >= stored {
		return in.Kind.Shorthands[i-stored]
	}
	return in.Kind.Fields[i]
}

// Scopes lists those that guard what the input gives.
func (in Input) Scopes() (scopes []domain.Scope) {
	for i, value := range in.values {
		if scope := in.field(i).Scope; value != nil && scope != "" {
			scopes = append(scopes, scope)
		}
	}
	return scopes
}

// Clean validates the input, and returns it with its values as they are stored.
func (in Input) Clean(c *Check) Input {
	clean := in.Kind.Input(nil)
	for i, value := range in.values {
		f := in.field(i)
		if clean.values[i] = value; value != nil && value != (cleared{}) && f.clean != nil {
			clean.Set(f, f.clean(c, f, value))
		}
		switch unknown := clean.values[i] == nil || clean.values[i] == (cleared{}); {
		case !unknown || !f.Required:
		case f.Type == Key:
			c.key(f, "")
		default:
			c.Fail(f.Name, domain.Invalid("a %s is required", f.Name))
		}
	}
	return clean
}

// Over is the record that the input makes of a stored one, or of nil.
func (in Input) Over(stored Record) Record {
	record := in.Kind.Copy(stored)
	for i, f := range in.Kind.Fields {
		// No input holds JSON, so Set cannot fail.
		if value := in.values[i]; value == (cleared{}) {
			_ = f.Set(record, nil)
		} else if value != nil {
			_ = f.Set(record, value)
		}
	}
	return record
}
