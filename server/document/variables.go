package document

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/ast"

	"interlock/domain"
	"interlock/graph"
)

// ValueError is a variable or a literal that its type does not allow.
type ValueError struct {
	Code    domain.Code
	Message string
	// Place leads from an argument or a $variable to the value.
	Place ast.Path
	// RootField is the response name of the root field whose argument it is, if any.
	RootField string
	Position  *ast.Position
}

func (e *ValueError) Error() string { return e.Place.String() + ": " + e.Message }

// within puts a step before the error's place.
func (e *ValueError) within(step ast.PathElement) *ValueError {
	e.Place = slices.Insert(e.Place, 0, step)
	return e
}

func illTyped(format string, args ...any) *ValueError {
	return &ValueError{Code: errcode.ValidationFailed, Message: fmt.Sprintf(format, args...)}
}

// Variables coerces a request's variables, as decoded with json.Number, by the specification's rules. gqlparser's
// own coercion lets any letter case of an enum pass, and numbers for strings. The values given are changed in place.
func (l *Library) Variables(operation *ast.OperationDefinition, given map[string]any) (map[string]any, error) {
	coerced := make(map[string]any, len(operation.VariableDefinitions))
	for _, variable := range operation.VariableDefinitions {
		var fault *ValueError
		switch value, isGiven := given[variable.Variable]; {
		case isGiven:
			coerced[variable.Variable], fault = l.coerce(variable.Type, value)
		case variable.DefaultValue != nil:
			coerced[variable.Variable], _ = variable.DefaultValue.Value(nil) // Validation has shown that literals parse.
		case variable.Type.NonNull:
			fault = illTyped("must be defined")
		}
		if fault != nil {
			fault.Position = variable.Position
			return nil, fault.within(ast.PathName("variable $" + variable.Variable))
		}
	}
	return coerced, nil
}

func (l *Library) coerce(to *ast.Type, value any) (any, *ValueError) {
	switch definition := l.schema.Types[to.NamedType]; {
	case value == nil && to.NonNull:
		return nil, illTyped("cannot be null")
	case value == nil:
		return nil, nil
	case to.Elem != nil:
		return l.coerceList(to.Elem, value)
	case definition.Kind == ast.InputObject:
		return l.coerceObject(definition, value)
	case definition.Kind == ast.Enum:
		return value, checkEnum(definition, value)
	}
	return coerceScalar(to.NamedType, value)
}

func (l *Library) coerceList(of *ast.Type, value any) (_ any, fault *ValueError) {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for i, item := range items {
		if items[i], fault = l.coerce(of, item); fault != nil {
			return nil, fault.within(ast.PathIndex(i))
		}
	}
	return items, nil
}

// coerceObject leaves the fields' defaults to the generated code.
func (l *Library) coerceObject(definition *ast.Definition, value any) (_ any, fault *ValueError) {
	object, isObject := value.(map[string]any)
	if !isObject {
		return nil, illTyped("must be an object of type %s", definition.Name)
	}
	for name := range object {
		if definition.Fields.ForName(name) == nil {
			return nil, illTyped("unknown field").within(ast.PathName(domain.Excerpt(name)))
		}
	}
	for _, field := range definition.Fields {
		if value, isGiven := object[field.Name]; isGiven {
			object[field.Name], fault = l.coerce(field.Type, value)
		} else if field.Type.NonNull && field.DefaultValue == nil {
			fault = illTyped("must be defined")
		}
		if fault != nil {
			return nil, fault.within(ast.PathName(field.Name))
		}
	}
	return object, nil
}

func checkEnum(definition *ast.Definition, value any) *ValueError {
	if name, _ := value.(string); definition.EnumValues.ForName(name) != nil {
		return nil
	}
	names := domain.Map(definition.EnumValues, func(value *ast.EnumValueDefinition) string { return value.Name })
	return illTyped("a %s is one of %s", definition.Name, strings.Join(names, ", "))
}

// coerceScalar checks the kind of a value, and has the scalar's own parser check the rest.
func coerceScalar(scalar string, value any) (any, *ValueError) {
	var err error
	_, isText := value.(string)
	_, isNumber := value.(json.Number)
	_, isBoolean := value.(bool)
	switch digits, isWhole := wholeNumber(value); {
	case scalar == "String" && isText, scalar == "ID" && isText, scalar == "Boolean" && isBoolean:
	case scalar == "ID" && isWhole:
		value = digits
	case scalar == "Int" && isWhole:
		value, err = graph.UnmarshalInt(value)
	case scalar == "Float" && isNumber:
		value, err = graph.UnmarshalFloat(value)
	case scalar == "Time" && isText:
		_, err = graph.UnmarshalTime(value)
	case scalar == "PartialDate" && isWhole:
		return coerceScalar(scalar, digits)
	case scalar == "PartialDate" && isText:
		_, err = graph.UnmarshalPartialDate(value)
	default:
		return nil, illTyped("cannot use %s as %s", kindOf(value), scalar)
	}
	if err != nil {
		return nil, &ValueError{Code: domain.CodeBadInput, Message: err.Error()}
	}
	return value, nil
}

// wholeNumber takes 20.0 and 2e1 for 20, since JSON has one kind of number. Plain digits are all kept.
func wholeNumber(value any) (digits string, is bool) {
	number, isNumber := value.(json.Number)
	if !isNumber || !strings.ContainsAny(number.String(), ".eE") {
		return number.String(), isNumber
	}
	float, err := number.Float64()
	return strconv.FormatFloat(float, 'f', 0, 64), err == nil && float == math.Trunc(float) && math.Abs(float) < ceiling
}

// kindOf describes a value without quoting it.
func kindOf(value any) string {
	switch value.(type) {
	case string:
		return "a string"
	case json.Number:
		return "this number"
	case bool:
		return "a boolean"
	case []any:
		return "a list"
	}
	return "an object"
}
