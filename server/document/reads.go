package document

import (
	"github.com/vektah/gqlparser/v2/ast"
)

// Reads reports whether an operation shows stored data. Every query does,
// and so does a mutation that selects more than the ids and keys of what it wrote.
func Reads(operation *ast.OperationDefinition) bool {
	if operation.Operation != ast.Mutation {
		return true
	}
	var results []ast.SelectionSet
	for _, fields := range merge([]ast.SelectionSet{operation.SelectionSet}).fields {
		for _, field := range fields {
			results = append(results, field.SelectionSet)
		}
	}
	for _, fields := range merge(results).fields {
		for _, field := range fields {
			if field.Name != "id" && field.Name != "key" && field.Name != "__typename" {
				return true
			}
		}
	}
	return false
}
