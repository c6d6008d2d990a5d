package document

import (
	"slices"

	"github.com/vektah/gqlparser/v2/ast"

	"interlock/domain"
)

// bytesPerValue is what a value in an argument takes beside its text.
const bytesPerValue = 16

// keyLists are the arguments and input fields that only name keys and cannot be sent in parts.
var keyLists = []string{"to", "exclude", "competitors", "employers", "keys", "competitorOf", "backedBy"}

// arguments reads an operation's arguments as execution will, and keeps the first fault in them.
type arguments struct {
	limits    *domain.Limits
	variables map[string]any
	// weights keeps a long variable that many fields use from being walked for each.
	weights map[variableUse]int
	err     error
}

type variableUse struct {
	variable, place string
}

func (a *arguments) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

// argument is the value given, else the schema's default.
func (a *arguments) argument(field *ast.Field, definition *ast.ArgumentDefinition) any {
	written := definition.DefaultValue
	if given := field.Arguments.ForName(definition.Name); given != nil {
		if _, set := a.variables[given.Value.Raw]; set || given.Value.Kind != ast.Variable {
			written = given.Value
		}
	}
	value, _ := written.Value(a.variables) // Validation has shown that literals parse.
	return value
}

// included applies @skip and @include.
func (a *arguments) included(directives ast.DirectiveList) bool {
	included := true
	for _, directive := range directives {
		if condition := directive.Arguments.ForName("if"); condition != nil {
			value, _ := condition.Value.Value(a.variables)
			if value == nil {
				a.fail(domain.Invalid("the condition of @%s cannot be null", directive.Name))
			}
			if directive.Name == "skip" && value == true || directive.Name == "include" && value == false {
				included = false
			}
		}
	}
	return included
}

// weigh gives the bytes of a field's arguments, variables included, and checks the length of every list in them.
func (a *arguments) weigh(field *ast.Field) (bytes int) {
	for _, argument := range field.Arguments {
		place := argument.Name
		if place == "keys" { // A deletion, unlike a filter, can be sent in parts.
			place = "the argument keys"
		}
		bytes += a.weighWritten(place, argument.Value)
	}
	return bytes
}

func (a *arguments) weighWritten(place string, written *ast.Value) int {
	bytes := bytesPerValue + len(written.Raw)
	switch written.Kind {
	case ast.Variable:
		return a.weighVariable(variableUse{written.Raw, place})
	case ast.ListValue:
		a.checkLength(place, len(written.Children))
		for _, item := range written.Children {
			bytes += a.weighWritten(place, item.Value)
		}
	case ast.ObjectValue:
		for _, field := range written.Children {
			bytes += a.weighWritten(field.Name, field.Value)
		}
	}
	return bytes
}

func (a *arguments) weighVariable(use variableUse) int {
	if _, weighed := a.weights[use]; !weighed {
		if a.weights == nil {
			a.weights = map[variableUse]int{}
		}
		a.weights[use] = a.weighValue(use.place, a.variables[use.variable])
	}
	return a.weights[use]
}

func (a *arguments) weighValue(place string, value any) int {
	bytes := bytesPerValue
	switch value := value.(type) {
	case string:
		bytes += len(value)
	case []any:
		a.checkLength(place, len(value))
		for _, item := range value {
			bytes += a.weighValue(place, item)
		}
	case map[string]any:
		for name, field := range value {
			bytes += a.weighValue(name, field)
		}
	}
	return bytes
}

func (a *arguments) checkLength(place string, items int) {
	limit, setting := a.limits.InputItems, "max-input-items"
	if slices.Contains(keyLists, place) {
		limit, setting = a.limits.KeyListItems, "max-key-list-items"
	}
	if items > limit {
		a.fail(exceeded("%s has %d items, and the limit is %d (%s)", domain.Excerpt(place), items, limit, setting))
	}
}
