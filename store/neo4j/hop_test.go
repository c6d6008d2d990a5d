package neo4j_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

func TestWhatCannotBeTranslatedIsRefused(t *testing.T) {
	st, acme := testdb.Neo4j(t).Open(t), domain.IDs(domain.KindCompany, []string{"acme"})
	current := []kinds.Statuses{kinds.Current}
	assert.ErrorContains(t, second(st.Records(t.Context(), kinds.Competitions, []string{"acme"})), "has no key")
	assert.NoError(t, second(st.Records(t.Context(), kinds.Competitions, nil)), "plans ask every kind for no keys")
	for name, hop := range map[string]store.Hop{
		"no link":                   {Link: kinds.Maids},
		"either side without nodes": {Link: kinds.Competitions, At: kinds.Either},
		"either of unlike sides":    {Link: kinds.Employments, At: kinds.Either, Nodes: true},
		"nodes of several kinds":    {Link: kinds.TraitLinks, Nodes: true},
		"a kind that is at no end":  {Link: kinds.Investments, To: kinds.People},
		"a link without a status":   {Link: kinds.Investments, Statuses: current},
		"another kind's flag":       {Link: kinds.TraitLinks, Where: store.Mentioning},
	} {
		assert.ErrorContains(t, second(st.Links(t.Context(), hop, acme, domain.Everything)), "cannot apply", name)
	}
	for name, where := range map[string]store.Predicate{
		"another kind's field": store.OneOf{Field: kinds.People.Field("email"), Values: []string{"pat@example.com"}},
		"another kind's hop":   store.Hop{Link: kinds.Employments},
		"the status of a pair": store.Hop{Link: kinds.Employments, At: kinds.To, Statuses: current, Nodes: true},
		"a prefix of no key":   store.Prefix{Field: kinds.Companies.Field("name"), Text: "A"},
	} {
		assert.ErrorContains(t, second(st.Find(t.Context(), kinds.Companies, where, kinds.Order{}, domain.Everything)), "cannot apply", name)
	}
}

func TestFieldsWithoutAnIndexCanBeFilteredBy(t *testing.T) {
	st := testdb.Neo4j(t).Open(t)
	acme := &kinds.Company{Naming: kinds.Naming{Key: "acme", Aliases: []string{"A", "B"}}, City: "Aarhus"}
	testdb.Put(t, st, acme, &kinds.Company{Naming: kinds.Naming{Key: "other"}})
	for field, value := range map[string]string{"city": "Aarhus", "aliases": "B"} {
		where := store.OneOf{Field: kinds.Companies.Field(field), Values: []string{value}}
		page, err := st.Find(t.Context(), kinds.Companies, where, kinds.Order{}, domain.Window{First: 5, Count: true})
		require.NoError(t, err)
		assert.Equal(t, domain.Page[kinds.Record]{Items: []kinds.Record{acme}, Total: 1}, page, field)
	}
}

// A write counts the links of each trait that loses one, and a trait may have millions.
func TestATraitsLinksAreCountedFromItsDegree(t *testing.T) {
	st, industry := testdb.Neo4j(t).Open(t), kinds.NewTrait(domain.KindIndustry, "Mining")
	testdb.Put(t, st, named("Acme").Put[0], industry, &kinds.TraitLink{Company: "acme", Trait: industry.ID()})
	var plan string
	ctx := store.Observe(t.Context(), store.Observer{Plans: true, Ran: func(_ context.Context, s store.Statement) {
		plan = fmt.Sprint(operators(s.Plan))
	}})
	pages, err := st.Links(ctx, store.Hop{Link: kinds.TraitLinks, At: kinds.To}, []domain.ID{industry.ID()}, domain.Window{Count: true})
	require.NoError(t, err)
	assert.Equal(t, []domain.Page[kinds.Record]{{More: true, Total: 1}}, pages)
	assert.Contains(t, plan, "getDegree")
	assert.NotContains(t, plan, "Expand")
}

func TestValuesThatWereDamagedByHandAreUnknown(t *testing.T) {
	db := testdb.Neo4j(t)
	st := db.Open(t)
	db.Cypher(t, `CREATE (:Story {key: 's'})-[:MENTIONS {spans: '[{', synced: true}]->
(:Company {key: 'acme', name: 7, aliases: 'A', headcount: 'many', revenue: true}) RETURN 1`)
	companies, err := st.Records(t.Context(), kinds.Companies, []string{"acme"})
	require.NoError(t, err)
	assert.Equal(t, named("").Put, companies)
	links, err := store.Follow[*kinds.StoryLink](t.Context(), st, store.Hop{Link: kinds.StoryLinks}, domain.IDs(domain.KindStory, []string{"s"}))
	require.NoError(t, err)
	assert.Equal(t, [][]*kinds.StoryLink{{{Story: "s", Entity: domain.ID{Kind: domain.KindCompany, Key: "acme"}, Synced: true}}}, links)
}

func TestAPostWithoutAnOrganisationIsALoopThatLeadsNowhere(t *testing.T) {
	db := testdb.Neo4j(t)
	st, ctx := db.Open(t), t.Context()
	// The minister and the company share a key, which must not make the loop the company's.
	minister, company := &kinds.Minister{Naming: kinds.Naming{Key: "acme"}}, named("Acme").Put[0].(*kinds.Company)
	post := &kinds.Post{Key: "p", Minister: "acme", Title: "Whip"}
	placed := &kinds.Post{Key: "p", Minister: "acme", Title: "Whip", Organisation: "acme"}
	links := func(hop store.Hop, of domain.Node) []kinds.Record {
		lists, err := store.Follow[kinds.Record](ctx, st, hop, []domain.ID{of.ID()})
		require.NoError(t, err)
		return lists[0]
	}
	requireLoop := func() {
		t.Helper()
		require.Equal(t, []any{true}, db.Cypher(t, `MATCH (a)-[:HELD_POST]->(b) RETURN a = b`))
		require.Equal(t, []kinds.Record{post}, links(store.Hop{Link: kinds.Posts}, minister))
		require.Empty(t, links(store.Hop{Link: kinds.Posts, Nodes: true}, minister))
		require.Empty(t, links(store.Hop{Link: kinds.Posts, At: kinds.To}, company))
		path, err := st.Paths(ctx, minister.ID(), company.ID(), store.PathQuery{Through: []*kinds.Kind{kinds.Posts}, MaxHops: 4, First: 1})
		require.NoError(t, err)
		require.Empty(t, path)
		staffed := store.Hop{Link: kinds.Posts, At: kinds.To, Far: store.Among(kinds.Ministers, []string{"acme"}, nil)}
		page, err := st.Find(ctx, kinds.Companies, staffed, kinds.Order{}, domain.Everything)
		require.NoError(t, err)
		require.Empty(t, page.Items)
	}
	testdb.Put(t, st, minister, company, post)
	requireLoop()

	testdb.Put(t, st, placed)
	require.Equal(t, []kinds.Record{placed}, links(store.Hop{Link: kinds.Posts, At: kinds.To}, company))
	testdb.Remove(t, st, company)
	requireLoop()
}
