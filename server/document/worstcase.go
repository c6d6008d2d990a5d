package document

import (
	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"interlock/domain"
)

const (
	// otherListItems is the length assumed for a list that no argument sizes.
	otherListItems = 5
	// ceiling is where counts saturate: past any limit, yet exact in a float64 and in JSON.
	ceiling = 1 << 53
)

// Estimate is what can be told of an operation before it runs.
type Estimate struct {
	// WorstCase is the most nodes that it could return.
	WorstCase int
	// ArgumentBytes counts a variable again for each field that uses it.
	ArgumentBytes int
}

// Estimate sizes an operation with its coerced variables, or gives the error for the
// first limit that it passes. It visits each field of the document once.
func (l *Library) Estimate(doc *Document, operation *ast.OperationDefinition, variables map[string]any) (Estimate, error) {
	e := estimate{arguments: arguments{limits: &l.inputs, variables: variables}, copies: doc.copies}
	total := e.selections(operation.SelectionSet).once
	switch {
	case total.nodes > float64(l.limits.WorstCaseNodes):
		e.fail(exceeded("the operation could return %.0f nodes, and the limit is %d (max-worst-case-nodes): lower first, or nest less", total.nodes, l.limits.WorstCaseNodes))
	case total.copies > float64(l.inputs.ResponseNodes):
		e.fail(exceeded("the operation's aliases could repeat values %.0f times, and the limit is %d (max-response-nodes)", total.copies, l.inputs.ResponseNodes))
	case total.argumentBytes > float64(l.inputs.ArgumentBytes):
		e.fail(exceeded("the operation's arguments come to %.0f bytes, with a variable counted at each use, and the limit is %d (max-argument-bytes)", total.argumentBytes, l.inputs.ArgumentBytes))
	}
	if e.err != nil {
		return Estimate{}, e.err
	}
	return Estimate{int(total.nodes), int(total.argumentBytes)}, nil
}

// size is an amount of response, with the arguments that ask for it.
type size struct {
	nodes, copies, argumentBytes float64
}

func (s size) plus(other size) size {
	return size{min(s.nodes+other.nodes, ceiling), min(s.copies+other.copies, ceiling), min(s.argumentBytes+other.argumentBytes, ceiling)}
}

// times leaves the arguments as they are: a field reads them once for all its parents.
func (s size) times(factor int) size {
	return size{min(s.nodes*float64(factor), ceiling), min(s.copies*float64(factor), ceiling), s.argumentBytes}
}

// tally is the size of a selection. In a page, nodes and edges come once for each item, and the rest once.
type tally struct {
	once, perItem size
}

type estimate struct {
	arguments
	copies    map[*ast.Field]bool
	fragments map[string]tally
}

func (e *estimate) selections(set ast.SelectionSet) (sum tally) {
	for _, item := range set {
		var part tally
		switch item := item.(type) {
		case *ast.Field:
			if e.included(item.Directives) {
				part = e.field(item)
			}
		case *ast.InlineFragment:
			if e.included(item.Directives) {
				part = e.selections(item.SelectionSet)
			}
		case *ast.FragmentSpread:
			if e.included(item.Directives) {
				part = e.fragment(item.Definition)
			}
		}
		sum = tally{sum.once.plus(part.once), sum.perItem.plus(part.perItem)}
	}
	return sum
}

func (e *estimate) fragment(definition *ast.FragmentDefinition) tally {
	known, ok := e.fragments[definition.Name]
	if !ok {
		known = e.selections(definition.SelectionSet)
		if e.fragments == nil {
			e.fragments = map[string]tally{}
		}
		e.fragments[definition.Name] = known
	}
	return known
}

func (e *estimate) field(field *ast.Field) tally {
	own := size{argumentBytes: float64(e.weigh(field))}
	if e.copies[field] {
		own.copies = 1
	}
	if len(field.SelectionSet) == 0 || field.Name == "pageInfo" {
		return tally{once: own.plus(e.selections(field.SelectionSet).once)}
	}
	below := e.selections(field.SelectionSet)
	own = own.plus(below.once)
	isList, paged := field.Definition.Type.Elem != nil, field.Definition.Arguments.ForName("first") != nil
	switch {
	case paged && !isList:
		return tally{once: own.plus(below.perItem.times(e.first(field)))}
	case field.Name == "edges":
		own.nodes = max(own.nodes, 1) // An edge and its node are one.
		return tally{perItem: own}
	}
	own.nodes++
	switch {
	case paged:
		own = own.times(e.first(field))
	case field.Name == "nodes" && len(field.Definition.Arguments) == 0:
		return tally{perItem: own}
	case isList:
		own = own.times(e.listItems(field))
	}
	return tally{once: own}
}

func (e *estimate) first(field *ast.Field) int {
	first, _ := graphql.UnmarshalInt(e.argument(field, field.Definition.Arguments.ForName("first")))
	switch {
	case first < 0:
		e.fail(domain.Invalid("first must not be negative, in %s", field.Name))
	case first > e.limits.PageSize:
		e.fail(exceeded("first is %d in %s, and the limit is %d (max-first): read on with after", first, field.Name, e.limits.PageSize))
	}
	return first
}

// listItems is the length of the input list that a field answers item by item, if it has one.
func (e *estimate) listItems(field *ast.Field) int {
	for _, definition := range field.Definition.Arguments {
		if definition.Type.Elem != nil && definition.Type.NonNull {
			items, _ := e.argument(field, definition).([]any)
			return max(len(items), 1) // A lone value stands for a list of one.
		}
	}
	return otherListItems
}
