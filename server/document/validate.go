package document

import (
	"maps"
	"slices"

	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/validator"
	"github.com/vektah/gqlparser/v2/validator/rules"
)

const (
	// stepsPerToken sets the work allowed for one document. Fragments and repeated
	// fields can make a short one take quadratic or exponential time to check and to run.
	stepsPerToken       = 20
	maxValidationErrors = 20
)

// localRules are the specification's rules but the one on merging fields, which compares all pairs.
var localRules = func() []validator.RuleFunc {
	all := rules.NewDefaultRules()
	all.RemoveRule(rules.OverlappingFieldsCanBeMergedRule.Name)
	// A suggestion costs an edit distance to a string that may be megabytes long.
	all.ReplaceRule(rules.ValuesOfCorrectTypeRule.Name, rules.ValuesOfCorrectTypeRuleWithoutSuggestions.RuleFunc)
	ordered := []validator.RuleFunc{widenIntegers}
	for _, name := range slices.Sorted(maps.Keys(all.GetInner())) {
		ordered = append(ordered, all.GetInner()[name])
	}
	return ordered
}()

// validate runs the costly rule last, once the survey has shown that it is affordable.
func (l *Library) validate(doc *Document) error {
	if err := l.apply(doc, localRules...); err != nil {
		return err
	}
	if err := l.checkLiterals(doc); err != nil {
		return err
	}
	if err := l.survey(doc); err != nil {
		return err
	}
	if err := l.apply(doc, rules.OverlappingFieldsCanBeMergedRule.RuleFunc); err != nil {
		return err
	}
	l.prepare(doc)
	return nil
}

// stopWalk is the panic that ends a validator's walk, which has no other way out.
type stopWalk struct {
	err error
}

// apply checks the document against rules, giving up after too many errors or steps.
func (l *Library) apply(doc *Document, checks ...validator.RuleFunc) (err error) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case stopWalk:
			err = reason.err
		default:
			panic(reason)
		}
	}()
	var found gqlerror.List
	events := l.countedEvents()
	for _, check := range checks {
		check(events, func(options ...validator.ErrorOption) {
			violation := &gqlerror.Error{}
			for _, option := range options {
				option(violation)
			}
			if found = append(found, violation); len(found) == maxValidationErrors {
				panic(stopWalk{coded(errcode.ValidationFailed, found...)})
			}
		})
	}
	if validator.Walk(l.schema, doc.QueryDocument, events); found != nil {
		return coded(errcode.ValidationFailed, found...)
	}
	return nil
}

// countedEvents bound the walk, which enters a fragment again for each definition that reaches it.
func (l *Library) countedEvents() *validator.Events {
	events, steps := &validator.Events{}, 0
	step := func() {
		if steps++; steps > l.maxSteps() {
			panic(stopWalk{l.tooIntricate()})
		}
	}
	events.OnDirectiveList(func(*validator.Walker, []*ast.Directive) { step() }) // Once for each selection.
	events.OnDirective(func(*validator.Walker, *ast.Directive) { step() })
	events.OnValue(func(*validator.Walker, *ast.Value) { step() })
	return events
}

func (l *Library) maxSteps() int { return stepsPerToken * l.limits.Tokens }

func (l *Library) tooIntricate() error {
	return exceeded("the query's fragments and repeated fields take more than %d steps to check (%d times max-tokens): repeat fewer of them", l.maxSteps(), stepsPerToken)
}

// prepare readies a valid document for execution.
func (l *Library) prepare(doc *Document) {
	// Deferred fragments go in the one response that is sent, as the directive allows.
	isDefer := func(directive *ast.Directive) bool { return directive.Name == "defer" }
	events := &validator.Events{}
	events.OnInlineFragment(func(_ *validator.Walker, fragment *ast.InlineFragment) {
		fragment.Directives = slices.DeleteFunc(fragment.Directives, isDefer)
	})
	events.OnFragmentSpread(func(_ *validator.Walker, spread *ast.FragmentSpread) {
		spread.Directives = slices.DeleteFunc(spread.Directives, isDefer)
	})
	// In a fragment this link may lead to another operation's variable, whose default gqlparser would then use.
	events.OnValue(func(_ *validator.Walker, value *ast.Value) { value.VariableDefinition = nil })
	validator.Walk(l.schema, doc.QueryDocument, events)
}
