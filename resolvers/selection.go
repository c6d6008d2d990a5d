package resolvers

import (
	"context"
	"slices"
	"strings"

	"github.com/99designs/gqlgen/graphql"
	"github.com/vektah/gqlparser/v2/ast"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// needs lists the fields of nodes and links that can be answered from part of a record, each with what it needs
// beside the key and the ends. Any field that is not here has its record read whole.
var needs = func() map[string][]string {
	all := map[string][]string{
		"current": {"current", "scheduled", "start", "end"}, "seniorities": {"title"}, "functions": {"title"},
	}
	for _, plain := range strings.Fields(`name domain country city headcount revenue founded portfolio party
		title url published start end source amount date share`) {
		all[plain] = []string{plain}
	}
	for _, byKey := range strings.Fields(`__typename id key person company investor companies industries products formerProducts
		hashtags technologies employments employees employers colleagues competitors investments funding owners holdings
		posts minister stories mentions connectionsThroughStories`) {
		all[byKey] = nil
	}
	return all
}()

type selectiveKey struct{}

// selectiveSchema gives each query a reader of its own. Mutations and subscriptions get none: they must see later writes.
type selectiveSchema struct {
	graphql.ExecutableSchema
	selector store.Selector
}

func (s selectiveSchema) Exec(ctx context.Context) graphql.ResponseHandler {
	respond := s.ExecutableSchema.Exec(ctx)
	if graphql.GetOperationContext(ctx).Operation.Operation != ast.Query {
		return respond
	}
	return func(ctx context.Context) *graphql.Response {
		if reader := s.selector.Selective(); reader != nil {
			ctx = context.WithValue(ctx, selectiveKey{}, reader)
		}
		return respond(ctx)
	}
}

// shownStore is for records that serve only as the current field's result. They may lack what is not selected there.
type shownStore struct{ Store }

func (s shownStore) Nodes(ctx context.Context, ids []domain.ID) ([]kinds.Record, error) {
	reader, selective := ctx.Value(selectiveKey{}).(store.SelectiveReader)
	if !selective || len(ids) == 0 {
		return s.Store.Nodes(ctx, ids)
	}
	operation, field := graphql.GetOperationContext(ctx), graphql.GetFieldContext(ctx)
	var root *kinds.Kind
	if field.Object == "Query" {
		root = kinds.Named(ids[0].Kind)
	}
	return reader.Nodes(ctx, ids, selectionOf(operation, field.Field, root))
}

func (s shownStore) Links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
	reader, selective := ctx.Value(selectiveKey{}).(store.SelectiveReader)
	if !selective {
		return s.Store.Links(ctx, hop, of, window)
	}
	return reader.Links(ctx, hop, of, window, selectionOf(graphql.GetOperationContext(ctx), graphql.GetFieldContext(ctx).Field, nil))
}

func (s shownStore) CoMentions(ctx context.Context, entities []domain.ID, query store.CoMentionQuery, window domain.Window) ([]domain.Page[store.CoMention], error) {
	if reader, selective := ctx.Value(selectiveKey{}).(store.SelectiveReader); selective {
		return reader.CoMentions(ctx, entities, query, window)
	}
	return s.Store.CoMentions(ctx, entities, query, window)
}

// selectionOf is what is used of the records in a field's result, of whichever type; nil if that may be anything.
// Given their kind, it also foretells the reads below.
func selectionOf(operation *graphql.OperationContext, field graphql.CollectedField, kind *kinds.Kind) *store.Selection {
	selection := &store.Selection{}
	for _, inner := range recordFields(operation, field) {
		needed, listed := needs[inner.Name]
		if !listed {
			return nil
		}
		if selection.Fields = append(selection.Fields, needed...); kind == nil {
			continue
		}
		if next, foretold := foretell(operation, kind, inner); foretold {
			selection.Next = append(selection.Next, next)
		}
	}
	slices.Sort(selection.Fields)
	selection.Fields = slices.Compact(selection.Fields)
	return selection
}

// recordFields looks through a connection and its edges.
func recordFields(operation *graphql.OperationContext, field graphql.CollectedField) (fields []graphql.CollectedField) {
	selected, result := graphql.CollectFields(operation, field.Selections, nil), field.Definition.Type.Name()
	if !strings.HasSuffix(result, "Connection") && !strings.HasSuffix(result, "Edge") {
		return selected
	}
	for _, inner := range selected {
		switch inner.Name {
		case "nodes", "edges", "node", "via":
			fields = append(fields, recordFields(operation, inner)...)
		}
	}
	return fields
}
