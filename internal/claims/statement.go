package claims

import (
	"encoding/json"
	"slices"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/resolve"
)

// Statement is the part of a claim that a card and an export spell alike.
type Statement struct {
	Values   map[string]json.RawMessage `json:"values"`
	Hides    map[string][]string        `json:"hides,omitempty"`
	Silent   bool                       `json:"silent,omitempty"`
	Spelling string                     `json:"spelling,omitempty"`
}

// stated lists the fields among a Statement's values.
func stated(kind *kinds.Kind) []*kinds.Field {
	return slices.DeleteFunc(append([]*kinds.Field{kind.Key, kind.Field("scheduled")}, resolve.Fields(kind)...), func(f *kinds.Field) bool { return f == nil })
}

func statementOf(c *resolve.Claim) Statement {
	s := Statement{map[string]json.RawMessage{}, c.Hides, c.Silent, c.Spelling}
	for _, f := range stated(kinds.Of(c.Record)) {
		if value := f.Get(c.Record); value != nil {
			s.Values[f.Name], _ = json.Marshal(value) // what records hold always encodes
		}
	}
	return s
}

// input has the values, which it does not validate beyond their types.
func (s Statement) input(kind *kinds.Kind) (kinds.Input, error) {
	in, fields := kind.Input(nil), stated(kind)
	for name, text := range s.Values {
		f := kind.Field(name)
		if !slices.Contains(fields, f) {
			return in, domain.Invalid("a %s has no %q", kind.Name, domain.Excerpt(name))
		}
		value := holderFor(f.Type)
		if json.Unmarshal(text, value) != nil {
			return in, domain.Invalid("%s has a value of the wrong type", name)
		}
		in.Set(f, value)
	}
	return in, nil
}

func holderFor(of kinds.Type) any {
	switch of {
	case kinds.List:
		return new([]string)
	case kinds.Integer, kinds.Year:
		return new(int64)
	case kinds.Amount, kinds.Percentage:
		return new(float64)
	case kinds.Time:
		return new(time.Time)
	case kinds.Boolean:
		return new(bool)
	}
	return new(string)
}
