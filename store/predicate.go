package store

import (
	"slices"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
)

// Predicate is a condition on a record: an All, Any, Not, OneOf, Words, Prefix, Between, During, Is, JobTest or Hop.
// nil passes every record, and an unknown value passes no test. Stores translate predicates, and add no rule to them.
type Predicate interface {
	// scopes lists those that guard what the predicate could reveal.
	scopes() []domain.Scope
}

// Scopes lists what a caller needs in order to filter by a predicate.
func Scopes(p Predicate) []domain.Scope {
	if p == nil {
		return nil
	}
	return slices.DeleteFunc(p.scopes(), func(scope domain.Scope) bool { return scope == "" })
}

// All passes what passes each of its parts, which come likeliest to be selective first.
type All []Predicate

// Parts flattens a predicate into the tests that must all hold; none for nil.
func Parts(p Predicate) []Predicate {
	if all, is := p.(All); is || p == nil {
		return slices.Concat(domain.Map(all, Parts)...)
	}
	return []Predicate{p}
}

// PassesAll reports whether a predicate sets no condition.
func PassesAll(p Predicate) bool { return len(Parts(p)) == 0 }

// Any passes a node that passes one of its branches. It has at least one, and each has a condition.
type Any []Predicate

// Not passes a node that does not pass Inner, be it for want of a value. Inner has a condition.
type Not struct{ Inner Predicate }

// Words passes a words.Line that has all the phrases of one of the lists, none of which is empty. Without a list it passes nothing.
type Words struct {
	Field *kinds.Field
	AnyOf [][]string
}

// OneOf passes a text, or a list with an item, that is one of the Values once it is folded as its field says.
// Without Values it passes nothing.
type OneOf struct {
	Field  *kinds.Field
	Values []string
}

// Prefix passes a key that begins with Text.
type Prefix struct {
	Field *kinds.Field
	Text  string
}

// Between passes a number from Min to Max, both included. It has at least one of them.
type Between struct {
	Field    *kinds.Field
	Min, Max *float64
}

// During passes an instant from Since, which is included, to Until, which is not. It has at least one of them.
type During struct {
	Field        *kinds.Field
	Since, Until *time.Time
}

// Is passes a link whose flag has the Value, or a node whose attachment has a flag set.
type Is struct {
	Field *kinds.Field
	Value bool
}

func (p All) scopes() []domain.Scope     { return slices.Concat(domain.Map(p, Scopes)...) }
func (p Any) scopes() []domain.Scope     { return All(p).scopes() }
func (p Not) scopes() []domain.Scope     { return Scopes(p.Inner) }
func (p Words) scopes() []domain.Scope   { return []domain.Scope{p.Field.Scope} }
func (JobTest) scopes() []domain.Scope   { return nil }
func (p OneOf) scopes() []domain.Scope   { return []domain.Scope{p.Field.Scope} }
func (p Prefix) scopes() []domain.Scope  { return []domain.Scope{p.Field.Scope} }
func (p Between) scopes() []domain.Scope { return []domain.Scope{p.Field.Scope} }
func (p During) scopes() []domain.Scope  { return []domain.Scope{p.Field.Scope} }
func (p Is) scopes() []domain.Scope      { return []domain.Scope{p.Field.Scope} }
func (p Hop) scopes() []domain.Scope     { return All{p.Where, p.Far}.scopes() }
