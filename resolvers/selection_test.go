package resolvers_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/resolvers"
	"interlock/store"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// A route leads from nodes of one kind to a selection, which takes the place of its %s.
type route struct {
	from *kinds.Kind
	path string
}

const coMentioned = `connectionsThroughStories(first: 3) { edges { cursor storyCount node { %s } } }`

var routesTo = map[string][]route{
	"Company": {
		{kinds.Companies, `%s`}, {kinds.People, `employers(first: 2) { nodes { %s } }`},
		{kinds.Companies, `funding { nodes { investor { %s } } }`}, {kinds.People, coMentioned},
	},
	"Person":   {{kinds.People, `%s`}, {kinds.Companies, `employments(first: 2) { nodes { person { %s } } }`}, {kinds.Companies, coMentioned}},
	"Minister": {{kinds.Ministers, `%s`}, {kinds.Companies, coMentioned}},
	"Story": {
		{kinds.Stories, `%s`}, {kinds.Companies, `stories(first: 2) { totalCount edges { cursor node { %s } } }`},
		{kinds.Companies, `connectionsThroughStories(depth: 2) { edges { via { %s } } }`},
	},
	"Industry":   {{kinds.Industries, `%s`}, {kinds.Companies, `industries { %s }`}},
	"Product":    {{kinds.Companies, `formerProducts { %s }`}},
	"Hashtag":    {{kinds.Companies, `hashtags { %s }`}},
	"Technology": {{kinds.Companies, `technologies { %s }`}},
	"Employment": {{kinds.People, `employments(first: 2) { pageInfo { hasNextPage endCursor } nodes { %s } }`}},
	"Investment": {{kinds.Companies, `investments { edges { cursor node { %s } } }`}},
	"Ownership":  {{kinds.Companies, `owners { edges { cursor node { %s } } }`}},
	"Post":       {{kinds.Ministers, `posts { edges { cursor node { %s } } }`}},
}

// selecting asks for a field, and for enough below it to tell its values apart.
func selecting(schema *ast.Schema, field *ast.FieldDefinition) string {
	result := schema.Types[field.Type.Name()]
	switch {
	case result.IsLeafType():
		return field.Name
	case result.Fields.ForName("edges") != nil:
		return field.Name + " { edges { cursor } }"
	}
	leaf := slices.IndexFunc(result.Fields, func(f *ast.FieldDefinition) bool { return schema.Types[f.Type.Name()].IsLeafType() })
	return field.Name + " { " + result.Fields[leaf].Name + " }"
}

// fromSome asks the same of some nodes of a kind, each as a root of its own.
func fromSome(graph *model.Graph, kind *kinds.Kind, selection string) (string, vars) {
	var declared, roots []string
	ids, nodes := vars{}, graph.Records(kind)
	for i, node := range nodes[:min(len(nodes), 6)] {
		declared, roots = append(declared, fmt.Sprintf("$id%d: ID!", i)), append(roots, fmt.Sprintf("n%[1]d: node(id: $id%[1]d) { ...Root }", i))
		ids[fmt.Sprint("id", i)] = node.(domain.Node).ID().String()
	}
	return fmt.Sprintf("query (%s) { %s } fragment Root on %s { %s }", strings.Join(declared, ", "), strings.Join(roots, " "), kind.Name, selection), ids
}

type madeToSelect struct{ store.Store }

func (s madeToSelect) Selective() store.SelectiveReader { return stingy(s) }

// stingy gives no more of a record than a store.SelectiveReader must.
type stingy struct{ store.Store }

func (s stingy) Nodes(ctx context.Context, ids []domain.ID, selection *store.Selection) ([]kinds.Record, error) {
	nodes, err := s.Store.Nodes(ctx, ids)
	return domain.Map(nodes, stripper(selection)), err
}

func (s stingy) Links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window, selection *store.Selection) ([]domain.Page[kinds.Record], error) {
	pages, err := s.Store.Links(ctx, hop, of, window)
	return domain.Map(pages, func(page domain.Page[kinds.Record]) domain.Page[kinds.Record] {
		return domain.MapPage(page, stripper(selection))
	}), err
}

func stripper(selection *store.Selection) func(kinds.Record) kinds.Record {
	return func(record kinds.Record) kinds.Record {
		if record == nil || selection == nil {
			return record
		}
		kind := kinds.Of(record)
		part := kind.Copy(record)
		for _, f := range kind.Fields {
			if f != kind.Key && f.Of == nil && f != kind.Order().By && !slices.Contains(selection.Fields, f.Name) {
				_ = f.Set(part, nil)
			}
		}
		return part
	}
}

// withAndWithoutSelecting gives two APIs on one random graph. A store that cannot select is made to.
func withAndWithoutSelecting(t *testing.T, db testdb.DB) (selective, whole *api, graph *model.Graph) {
	st, graph := db.Open(t), model.NewRandom(3, 40).Graph()
	testdb.Put(t, st, graph.Records()...)
	whole = apiOn(t, struct{ store.Store }{st})
	if _, can := st.(store.Selector); !can {
		st = madeToSelect{st}
	}
	return apiOn(t, st), whole, graph
}

func TestEachFieldIsTheSameWhenOnlyItIsRead(t *testing.T) {
	schema := resolvers.NewSchema(resolvers.Services{}).Schema()
	for _, kind := range kinds.All {
		if schema.Types[string(kind.Name)] != nil {
			require.Contains(t, routesTo, string(kind.Name))
		}
	}
	testdb.Each(t, func(t *testing.T, db testdb.DB) {
		selective, whole, graph := withAndWithoutSelecting(t, db)
		for name, routes := range routesTo {
			for _, field := range schema.Types[name].Fields {
				if slices.ContainsFunc(field.Arguments, func(a *ast.ArgumentDefinition) bool { return a.Type.NonNull && a.DefaultValue == nil }) {
					continue
				}
				tried := routes
				if whole.store.Profile().Name == "neo4j" && !schema.Types[field.Type.Name()].IsLeafType() {
					tried = routes[:1] // Neo4j plans each chain of hops anew.
				}
				for _, route := range tried {
					selection := fmt.Sprintf(route.path, "... on "+name+" { "+selecting(schema, field)+" }")
					selections := []string{selection}
					if route.path != "%s" {
						selections = append(selections, "version "+selection) // Nothing is read ahead of a whole record.
					}
					for _, selection := range selections {
						query, ids := fromSome(graph, route.from, selection)
						want, got := whole.send(query, ids), selective.send(query, ids)
						require.NotEmpty(t, want.Data, "%s: %v", selection, want.Errors)
						assert.Equal(t, string(want.Data), string(got.Data), selection)
						assert.Len(t, got.Errors, len(want.Errors), selection)
					}
				}
			}
		}
	})
}

func TestARootAndItsFirstLevelsTakeOneStatementThatScansNothing(t *testing.T) {
	selective, whole, graph := withAndWithoutSelecting(t, testdb.Neo4j(t))
	for _, route := range []route{
		{kinds.Companies, `name employments(first: 3) { nodes { title person { name employers { nodes { name industries { name } } } } } }`},
		{kinds.Companies, `connectionsThroughStories(first: 2) { totalCount pageInfo { hasNextPage } edges { storyCount node { name } } }`},
		{kinds.Companies, `products { key } formerProducts { key } hashtags { key } technologies { key } stories { nodes { title } }`},
		{kinds.Companies, `employees(first: 2, after: null) { totalCount nodes { id } } competitors { totalCount nodes { country } }`},
		{kinds.Companies, `investments { nodes { amount company { name } } } funding(first: 1) { nodes { investor { city } } }`},
		{kinds.People, `a: employments(first: 1) { nodes { current company { name } } } b: employments { totalCount nodes { source } }`},
	} {
		query, ids := fromSome(graph, route.from, route.path)
		var plans sync.Map
		selective.observer = &store.Observer{Plans: true, Ran: func(_ context.Context, s store.Statement) { plans.Store(s.Text, s.Plan) }}
		selective.statements.Store(0)
		require.Equal(t, whole.data(query, ids), selective.data(query, ids), route.path)
		assert.EqualValues(t, len(ids), selective.statements.Load(), route.path)
		for text, plan := range plans.Range {
			assert.False(t, scans(plan.(*store.Operator)), text)
		}
	}
}

func scans(plan *store.Operator) bool {
	return strings.HasSuffix(plan.Name, "Scan") || slices.ContainsFunc(plan.Children, scans)
}

func TestWhatIsReadAheadServesNoOtherArguments(t *testing.T) {
	selective, whole, graph := withAndWithoutSelecting(t, testdb.Neo4j(t))
	query, ids := fromSome(graph, kinds.Companies, `
		plain: employments { nodes { key } }
		former: employments(status: [FORMER]) { nodes { key } }
		senior: employments(filter: {titles: ["chief"]}) { nodes { key } }
		whole: employments { nodes { version } }
		all: connectionsThroughStories { nodes { id } }
		named: connectionsThroughStories { nodes { aliases } }
		people: connectionsThroughStories(types: [PERSON]) { nodes { id } }
		far: connectionsThroughStories(depth: 2) { nodes { id } }
		cited: connectionsThroughStories(filter: {includeCited: true}) { nodes { id } }
		late: connectionsThroughStories(filter: {since: "2100-01-01T00:00:00Z"}) { nodes { id } }`)
	require.Equal(t, whole.data(query, ids), selective.data(query, ids))
}

func TestAListTooLongToReadAheadIsWhole(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		records := []kinds.Record{&kinds.Company{Naming: kinds.Naming{Key: "acme"}}}
		for i := range 150 {
			product := kinds.NewTrait(domain.KindProduct, fmt.Sprint("product ", i))
			records = append(records, product, &kinds.TraitLink{Company: "acme", Trait: product.ID()})
		}
		testdb.Put(t, a.store, records...)
		require.Equal(t, 150, strings.Count(a.data(`{ company(key: "acme") { products { name } } }`, nil), `"name"`))
	})
}

func TestALimitFailsTheFieldThatWasReadAheadAndNotItsRoot(t *testing.T) {
	onEachStore(t, func(t *testing.T, a *api) {
		records := append(firms(3), &kinds.Story{Key: "s"})
		for _, key := range []string{"c000", "c001", "c002"} {
			records = append(records, &kinds.StoryLink{Story: "s", Entity: id("Company:" + key), Synced: true})
		}
		testdb.Put(t, a.store, records...)
		a.limits.VisitedNodes = 1
		response := a.send(`{ company(key: "c000") { name connectionsThroughStories { nodes { name } } } }`, nil)
		require.JSONEq(t, `{"company": {"name": "c000", "connectionsThroughStories": null}}`, string(response.Data))
		require.ErrorContains(t, response.Errors, "max-visited-nodes")
	})
}
