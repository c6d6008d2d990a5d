package document

import (
	"encoding/json"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/validator"
)

// widenIntegers lets a Float or an ID be written with any number of digits. gqlparser would read it as 64 bits.
func widenIntegers(events *validator.Events, _ validator.AddErrFunc) {
	events.OnValue(func(_ *validator.Walker, value *ast.Value) {
		switch {
		case value.Kind != ast.IntValue || value.Definition == nil:
		case value.Definition.Name == "Float":
			value.Kind = ast.FloatValue
		case value.Definition.Name == "ID":
			value.Kind = ast.StringValue
		}
	})
}

// checkLiterals refuses what gqlparser's rules let pass: an Int beyond 32 bits, any
// value for a scalar of ours, and {} for any scalar or enum. So no part of such a mutation runs.
func (l *Library) checkLiterals(doc *Document) (err error) {
	check := func(name string, value *ast.Value, rootField string) {
		if fault := checkLiteral(value); fault != nil && err == nil {
			fault.RootField = rootField
			err = fault.within(ast.PathName(name))
		}
	}
	events := &validator.Events{}
	events.OnField(func(_ *validator.Walker, field *ast.Field) {
		rootField := ""
		if field.ObjectDefinition == l.schema.Query || field.ObjectDefinition == l.schema.Mutation {
			rootField = field.Alias
		}
		for _, argument := range field.Arguments {
			check(argument.Name, argument.Value, rootField)
		}
	})
	events.OnDirective(func(_ *validator.Walker, directive *ast.Directive) {
		for _, argument := range directive.Arguments {
			check(argument.Name, argument.Value, "")
		}
	})
	events.OnVariable(func(_ *validator.Walker, variable *ast.VariableDefinition) {
		if variable.DefaultValue != nil {
			check("variable $"+variable.Variable, variable.DefaultValue, "")
		}
	})
	validator.Walk(l.schema, doc.QueryDocument, events)
	return err
}

func checkLiteral(value *ast.Value) (fault *ValueError) {
	switch {
	case value.Kind == ast.Variable || value.Kind == ast.NullValue:
	case value.Kind == ast.ListValue && value.ExpectedType.Elem != nil:
		for i, item := range value.Children {
			if fault := checkLiteral(item.Value); fault != nil {
				return fault.within(ast.PathIndex(i))
			}
		}
	case value.Definition.Kind == ast.InputObject:
		for _, field := range value.Children {
			if fault := checkLiteral(field.Value); fault != nil {
				return fault.within(ast.PathName(field.Name))
			}
		}
	case value.Definition.Kind == ast.Enum:
		fault = checkEnum(value.Definition, value.Raw)
	default:
		_, fault = coerceScalar(value.Definition.Name, asJSON(value))
	}
	if fault != nil {
		fault.Position = value.Position
	}
	return fault
}

// asJSON gives as much of a literal as a scalar's check needs.
func asJSON(value *ast.Value) any {
	switch value.Kind {
	case ast.IntValue, ast.FloatValue:
		return json.Number(value.Raw)
	case ast.StringValue, ast.BlockValue:
		return value.Raw
	case ast.BooleanValue:
		return value.Raw == "true"
	case ast.ListValue:
		return []any{}
	}
	return map[string]any{}
}
