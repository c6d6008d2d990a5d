package document

import (
	"slices"

	"github.com/vektah/gqlparser/v2/ast"

	"interlock/domain"
)

// keyLists are the arguments and input fields that only name keys and cannot be sent in parts.
var keyLists = []string{"to", "exclude", "competitors", "employers"}

// arguments reads an operation's arguments as execution will, and keeps the first fault in them.
type arguments struct {
	limits    *domain.Limits
	operation *ast.OperationDefinition
	variables map[string]any
	// checked keeps a long variable that many fields use from being walked for each.
	checked map[variableUse]bool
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
	if given := field.Arguments.ForName(definition.Name); given != nil {
		if value, set := a.value(given.Value); set {
			return value
		}
	}
	value, _ := a.value(definition.DefaultValue)
	return value
}

// value finds a variable's default in this operation: a fragment's own link may lead to another's.
func (a *arguments) value(written *ast.Value) (value any, set bool) {
	switch {
	case written == nil:
		return nil, false
	case written.Kind != ast.Variable:
		value, _ = written.Value(a.variables) // Validation has shown that literals parse.
		return value, true
	}
	if value, set = a.variables[written.Raw]; set {
		return value, true
	}
	return a.value(a.operation.VariableDefinitions.ForName(written.Raw).DefaultValue)
}

// included applies @skip and @include.
func (a *arguments) included(directives ast.DirectiveList) bool {
	for _, directive := range directives {
		if condition := directive.Arguments.ForName("if"); condition != nil {
			value, _ := a.value(condition.Value)
			if directive.Name == "skip" && value == true || directive.Name == "include" && value == false {
				return false
			}
		}
	}
	return true
}

// checkLists checks the length of every list in a field's arguments.
func (a *arguments) checkLists(field *ast.Field) {
	for _, argument := range field.Arguments {
		a.checkWritten(argument.Name, argument.Value)
	}
}

func (a *arguments) checkWritten(place string, written *ast.Value) {
	switch written.Kind {
	case ast.Variable:
		a.checkVariable(place, written)
	case ast.ListValue:
		a.checkLength(place, len(written.Children))
		for _, item := range written.Children {
			a.checkWritten(place, item.Value)
		}
	case ast.ObjectValue:
		for _, field := range written.Children {
			a.checkWritten(field.Name, field.Value)
		}
	}
}

func (a *arguments) checkVariable(place string, variable *ast.Value) {
	use := variableUse{variable.Raw, place}
	if isScalar := variable.ExpectedType != nil && variable.ExpectedType.Elem == nil && variable.Definition.IsLeafType(); isScalar || a.checked[use] {
		return
	}
	if a.checked == nil {
		a.checked = map[variableUse]bool{}
	}
	a.checked[use] = true
	value, _ := a.value(variable)
	a.checkValue(place, value)
}

func (a *arguments) checkValue(place string, value any) {
	switch value := value.(type) {
	case []any:
		a.checkLength(place, len(value))
		for _, item := range value {
			a.checkValue(place, item)
		}
	case map[string]any:
		for name, field := range value {
			a.checkValue(name, field)
		}
	}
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
