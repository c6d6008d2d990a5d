package resolvers_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/resolvers"
	"interlock/store/testdb"
)

var apiTypes = map[kinds.Type]string{
	kinds.Key: "String", kinds.Text: "String", kinds.LongText: "String", kinds.Country: "String", kinds.List: "String",
	kinds.Integer: "Int", kinds.Year: "Int", kinds.Amount: "Float", kinds.Percentage: "Float", kinds.Date: "PartialDate", kinds.Time: "Time", kinds.Boolean: "Boolean",
}

// A field of the schema's type that the declaration lacks cannot be bound, so `make generate` and the compiler find that.
func TestTheSchemaAgreesWithTheDeclaration(t *testing.T) {
	schema := resolvers.NewSchema(resolvers.Services{}).Schema()
	for _, kind := range kinds.All {
		if kind.Path != "" {
			assert.NotNil(t, schema.Types["LinkKind"].EnumValues.ForName(string(kind.Path)), "LinkKind lacks %s", kind.Path)
		}
		if kind.Table == "" || kind.Key == nil || kind.Key.Internal {
			continue
		}
		object, input := schema.Types[string(kind.Name)], schema.Types[string(kind.Name)+"Input"]
		require.NotNil(t, object, "the schema lacks %s", kind.Name)
		require.NotNil(t, input, "the schema lacks %sInput", kind.Name)
		for _, field := range kind.Fields {
			if field.Internal {
				continue
			}
			checkField(t, object, field)
			if field != kinds.Investments.From { // the company whose input holds the list
				checkField(t, input, field)
			}
		}
		for _, given := range input.Fields {
			field := kind.Field(given.Name)
			if assert.True(t, field != nil && !field.Internal && !slices.Contains(kind.Derived, field), "%s.%s is not declared", input.Name, given.Name) {
				assert.Equal(t, field.Required, given.Type.NonNull, "whether %s.%s is required", input.Name, given.Name)
			}
		}
	}
}

func checkField(t *testing.T, in *ast.Definition, field *kinds.Field) {
	found := in.Fields.ForName(field.Name)
	if assert.NotNil(t, found, "%s lacks %s", in.Name, field.Name) && field.Of == nil {
		if field.Name != "identifiers" && field.Name != "linking" {
			assert.Equal(t, apiTypes[field.Type], found.Type.Name(), "the type of %s.%s", in.Name, field.Name)
		}
		assert.Equal(t, field.Type == kinds.List, found.Type.Elem != nil, "whether %s.%s is a list", in.Name, field.Name)
	}
}

func TestEveryGuardedFieldNeedsItsScope(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		checked := 0
		for _, kind := range []*kinds.Kind{kinds.Companies, kinds.People, kinds.Ministers, kinds.Stories} {
			upsert, id := "upsert"+strings.ToUpper(kind.Table[:1])+kind.Table[1:], domain.ID{Kind: kind.Name, Key: "k"}
			testdb.Put(t, a.store, kind.Input(kinds.Values{"key": id.Key}).Over(nil))
			for _, field := range slices.Concat(kind.Fields, kind.Shorthands) {
				if field.Scope == "" {
					continue
				}
				a.scopes = slices.DeleteFunc(slices.Clone(domain.Scopes), func(scope domain.Scope) bool { return scope == field.Scope })
				a.refuse(fmt.Sprintf(`mutation { %s(inputs: [{key: "k", %s: null}]) { key } }`, upsert, field.Name), domain.CodeForbidden, string(field.Scope))
				if slices.Contains(kind.Fields, field) {
					a.refuse(fmt.Sprintf(`{ node(id: "%s") { ... on %s { %s } } }`, id, kind.Name, field.Name), domain.CodeForbidden, string(field.Scope))
				}
				checked++
			}
		}
		require.NotZero(t, checked)
	})
}
