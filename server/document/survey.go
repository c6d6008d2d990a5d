package document

import (
	"github.com/vektah/gqlparser/v2/ast"
)

const (
	// These leave ample room for the standard introspection query, which selects about 220 fields.
	introspectionDepth     = 15
	maxIntrospectionFields = 1000
	// freeAliases is how often a selection may repeat one field under new names before they count as copies.
	freeAliases = 5
)

// survey walks a document as execution will, with fragments spread and
// same-named fields merged. It bounds the depth and the work of doing so.
type survey struct {
	*Library
	copies              map[*ast.Field]bool
	steps, introspected int
}

func (l *Library) survey(doc *Document) error {
	s := &survey{Library: l, copies: map[*ast.Field]bool{}}
	doc.copies = s.copies
	for _, operation := range doc.Operations {
		s.introspected = 0
		if err := s.level([]ast.SelectionSet{operation.SelectionSet}, 1, false); err != nil {
			return err
		}
	}
	// The rule on merging fields checks each fragment once more, by itself.
	for _, fragment := range doc.Fragments {
		s.steps += merge([]ast.SelectionSet{fragment.SelectionSet}).steps()
		if s.steps > l.maxSteps() {
			return l.tooIntricate()
		}
	}
	return nil
}

func (s *survey) level(sets []ast.SelectionSet, depth int, introspecting bool) error {
	merged := merge(sets)
	if s.steps += merged.steps(); s.steps > s.maxSteps() {
		return s.tooIntricate()
	}
	aliases := map[string]int{}
	for _, alias := range merged.order {
		fields := merged.fields[alias]
		var below []ast.SelectionSet
		if aliases[fields[0].Name]++; aliases[fields[0].Name] > freeAliases {
			s.markCopies(fields)
		}
		for _, field := range fields {
			if len(field.SelectionSet) > 0 {
				below = append(below, field.SelectionSet)
			}
		}
		if err := s.field(fields[0].Name, below, depth, introspecting); err != nil {
			return err
		}
	}
	return nil
}

func (s *survey) field(name string, below []ast.SelectionSet, depth int, introspecting bool) error {
	maxDepth := s.limits.Depth
	if introspecting = introspecting || name == "__schema" || name == "__type"; introspecting {
		maxDepth = max(maxDepth, introspectionDepth)
		s.introspected++
	}
	switch {
	case depth > maxDepth:
		return exceeded("the query is more than %d fields deep (max-depth)", maxDepth)
	case s.introspected > maxIntrospectionFields:
		return exceeded("the query selects more than %d introspection fields", maxIntrospectionFields)
	case below == nil:
		return nil
	case introspecting && name == "ofType": // It cannot fan out, and clients differ in how far they follow it.
		return s.level(below, depth, true)
	}
	return s.level(below, depth+1, introspecting)
}

// markCopies passes over fields that take arguments: those load nodes, which the meter counts.
func (s *survey) markCopies(fields []*ast.Field) {
	for _, field := range fields {
		if len(field.Definition.Arguments) == 0 {
			s.copies[field] = true
		}
	}
}

// selection is the fields that some selection sets ask of one object, by response name.
type selection struct {
	order  []string
	fields map[string][]*ast.Field
	spread map[string]bool

	selections, spreads int
	// nesting is the deepest run of inline fragments.
	nesting int
}

func merge(sets []ast.SelectionSet) *selection {
	merged := &selection{fields: map[string][]*ast.Field{}, spread: map[string]bool{}}
	for _, set := range sets {
		merged.add(set, 0)
	}
	return merged
}

func (s *selection) add(set ast.SelectionSet, nesting int) {
	s.selections += len(set)
	s.nesting = max(s.nesting, nesting)
	for _, item := range set {
		switch item := item.(type) {
		case *ast.Field:
			if s.fields[item.Alias] == nil {
				s.order = append(s.order, item.Alias)
			}
			s.fields[item.Alias] = append(s.fields[item.Alias], item)
		case *ast.InlineFragment:
			s.add(item.SelectionSet, nesting+1)
		case *ast.FragmentSpread:
			if s.spreads++; !s.spread[item.Name] {
				s.spread[item.Name] = true
				s.add(item.Definition.SelectionSet, nesting)
			}
		}
	}
}

// steps estimates the validator's work here. It compares each pair of
// spreads and of same-named fields, and again in each inline fragment around them.
func (s *selection) steps() int {
	pairs := func(n int) int { return n * (n - 1) / 2 }
	steps := s.selections + pairs(s.spreads)
	for _, fields := range s.fields {
		steps += pairs(len(fields))
	}
	return steps * (1 + s.nesting)
}
