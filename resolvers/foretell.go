package resolvers

import (
	"github.com/99designs/gqlgen/graphql"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/graph"
	"interlock/store"
)

type fieldOf struct {
	kind *kinds.Kind
	name string
}

// plainReads are what some fields ask of the store when they are given no argument but `first`.
var plainReads = func() map[fieldOf]store.NextRead {
	all := map[fieldOf]store.NextRead{
		{kinds.Companies, "employments"}: {Hop: &store.Hop{Link: kinds.Employments, At: kinds.To}},
		{kinds.Companies, "employees"}:   {Hop: &store.Hop{Link: kinds.Employments, At: kinds.To, To: kinds.People, Nodes: true}},
		{kinds.Companies, "competitors"}: {Hop: &store.Hop{Link: kinds.Competitions, At: kinds.Either, To: kinds.Companies, Nodes: true}},
		{kinds.Companies, "investments"}: {Hop: &store.Hop{Link: kinds.Investments}},
		{kinds.Companies, "funding"}:     {Hop: &store.Hop{Link: kinds.Investments, At: kinds.To}},
		{kinds.People, "employments"}:    {Hop: &store.Hop{Link: kinds.Employments}},
		{kinds.People, "employers"}:      {Hop: &store.Hop{Link: kinds.Employments, To: kinds.Companies, Nodes: true}},
	}
	for _, list := range kinds.TraitLists {
		all[fieldOf{kinds.Companies, list.Name}] = store.NextRead{Hop: new(store.TraitsOf(list.Of, list.Former)), Window: domain.Everything}
	}
	for _, entity := range domain.Map(domain.EntityKinds, kinds.Named) {
		all[fieldOf{entity, "stories"}] = store.NextRead{Hop: &store.Hop{Link: kinds.StoryLinks, At: kinds.To, To: kinds.Stories, Where: store.Mentioning, Nodes: true}}
		all[fieldOf{entity, "connectionsThroughStories"}] = store.NextRead{CoMentions: true}
	}
	for _, link := range []*kinds.Kind{kinds.Employments, kinds.Investments} {
		for _, end := range link.Ends() {
			all[fieldOf{link, end.Name}] = store.NextRead{End: end}
		}
	}
	return all
}()

// foretell gives the read that a field of a record will make, if that is a plain one of partial records.
func foretell(operation *graphql.OperationContext, kind *kinds.Kind, field graphql.CollectedField) (store.NextRead, bool) {
	next, plain := plainReads[fieldOf{kind, field.Name}]
	if plain && field.Definition.Arguments.ForName("first") != nil {
		next.Window, plain = plainWindow(operation, field)
	}
	if !plain {
		return next, false
	}
	var reached *kinds.Kind
	switch {
	case next.End != nil:
		reached = kinds.Named(next.End.Of[0])
	case next.Hop != nil && next.Hop.Nodes:
		reached = next.Hop.To
	case next.Hop != nil:
		reached = next.Hop.Link
	}
	selection := selectionOf(operation, field, reached)
	if selection != nil {
		next.Selection = *selection
	}
	return next, selection != nil
}

// plainWindow is that of a connection which is asked for the start of its unfiltered list, and for no routes.
func plainWindow(operation *graphql.OperationContext, field graphql.CollectedField) (domain.Window, bool) {
	written := field.Definition.Arguments.ForName("first").DefaultValue
	for _, argument := range field.Arguments {
		if argument.Name == "first" {
			written = argument.Value
		} else if value, err := argument.Value.Value(operation.Variables); value != nil || err != nil {
			return domain.Window{}, false
		}
	}
	value, err := written.Value(operation.Variables)
	if value == nil || err != nil {
		return domain.Window{}, false
	}
	first, err := graph.UnmarshalInt(value)
	p := paging{Window: domain.Window{First: first}}.selecting(operation, field)
	return p.Window, err == nil && p.First > 0 && !p.via
}
