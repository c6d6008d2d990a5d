package neo4j_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/nearest"
	"interlock/store/neo4j"
	"interlock/store/storetest/model"
	"interlock/store/testdb"
)

// indexedCompanies are enough for the index to be asked. One in a hundred is Danish, and the others are British.
type indexedCompanies struct {
	db      testdb.DB
	st      *neo4j.Store
	vectors []store.CompanyVector
}

func newIndexedCompanies(t *testing.T) indexedCompanies {
	db, random := testdb.Neo4j(t), rand.NewChaCha8([32]byte{})
	c := indexedCompanies{db: db, st: open(t, db)}
	var companies []kinds.Record
	for i := range nearest.ExactLimit + 100 {
		company := &kinds.Company{Naming: kinds.Naming{Key: fmt.Sprint("c", i)}, Country: "GB", Headcount: &i}
		if i%100 == 0 {
			company.Country = "DK"
		}
		vector := make(store.Vector, 8)
		require.NoError(t, second(random.Read(vector)))
		companies, c.vectors = append(companies, company), append(c.vectors, store.CompanyVector{Company: company.Key, Vector: vector})
	}
	load(t, c.st, model.Edits{Put: companies})
	c.replace(t, c.st)
	return c
}

func (c indexedCompanies) replace(t *testing.T, through store.Vectors) {
	require.NoError(t, through.ReplaceVectors(t.Context(), store.VectorModel{Dimension: 8}, c.vectors))
}

// search finds ten neighbours in a country, and gives the statements that it took.
func (c indexedCompanies) search(t *testing.T, country string) (found store.Neighbourhoods, ran []store.Statement) {
	ctx := store.Observe(t.Context(), store.Observer{Ran: func(_ context.Context, s store.Statement) { ran = append(ran, s) }})
	filter := domain.CompanyFilter{Countries: []string{country}, Headcount: &domain.Range{Min: new(1.0)}}
	found, err := c.st.Nearest(ctx, store.NearestQuery{To: []string{"c1"}, Where: store.CompanyFilter(&filter), First: 10})
	require.NoError(t, err)
	require.Len(t, found.Lists[0], 10)
	return found, ran
}

func (c indexedCompanies) serverFilters(t *testing.T) bool {
	version := c.db.Cypher(t, `CALL dbms.components() YIELD versions RETURN versions[0]`)[0].(string)
	return !strings.HasPrefix(version, "5.") && version >= "2026.02"
}

func TestSearchThatTheIndexSettlesIsOneStatement(t *testing.T) {
	c := newIndexedCompanies(t)
	c.search(t, "GB")
	_, ran := c.search(t, "GB")
	assert.Len(t, ran, 1)
	_, ran = c.search(t, "DK")
	assert.Equal(t, c.serverFilters(t), len(ran) == 1, "only a filter inside the index finds enough of a rare country")
}

func TestSearchFollowsAnotherProcessToNewGenerations(t *testing.T) {
	c := newIndexedCompanies(t)
	other := open(t, c.db)
	c.search(t, "GB")
	// After one replacement the remembered index is gone, and after two it is another generation's.
	for _, step := range []struct{ replacements, generation int }{{1, 2}, {2, 4}} {
		for range step.replacements {
			c.replace(t, other)
		}
		found, _ := c.search(t, "GB")
		assert.Equal(t, step.generation, found.Generation)
	}
}

func TestIndexWithoutFilterPropertiesAnswersUntilTheNextGeneration(t *testing.T) {
	c := newIndexedCompanies(t)
	want, _ := c.search(t, "DK")
	c.db.Cypher(t, `DROP INDEX company_embeddingA`)
	c.db.Cypher(t, "CREATE VECTOR INDEX company_embeddingA FOR (n:Company) ON n.embeddingA OPTIONS {indexConfig: {`vector.dimensions`: 8}}")
	c.db.Cypher(t, `CALL db.awaitIndexes()`)
	found, _ := c.search(t, "DK")
	assert.Equal(t, want, found)

	// Generations this small would keep an index that had the right properties.
	c.vectors = c.vectors[:10]
	c.replace(t, c.st)
	c.db.Cypher(t, "CREATE VECTOR INDEX company_embeddingA FOR (n:Company) ON n.embeddingA OPTIONS {indexConfig: {`vector.dimensions`: 8}}")
	c.replace(t, c.st)
	filtering := c.serverFilters(t)
	assert.Equal(t, []any{filtering, filtering}, c.db.Cypher(t, `SHOW VECTOR INDEXES YIELD properties RETURN 'country' IN properties`))
}

func TestVectorStatementsAreNotDeprecated(t *testing.T) {
	c := newIndexedCompanies(t)
	var ran []store.Statement
	c.st.Watch(store.Observer{Ran: func(_ context.Context, s store.Statement) { ran = append(ran, s) }})
	c.replace(t, c.st)
	c.search(t, "GB")

	cfg := testdb.Neo4jConfig(c.db.Address)
	driver, err := bolt.NewDriverWithContext(cfg.URI, bolt.BasicAuth(cfg.Username, cfg.Password, ""))
	require.NoError(t, err)
	defer driver.Close(t.Context())
	// Only Cypher 25 deprecates the procedure, and it is not this server's default.
	language := map[bool]string{true: "CYPHER 25 "}[c.serverFilters(t)]
	for _, statement := range ran {
		session := driver.NewSession(t.Context(), bolt.SessionConfig{})
		result, err := session.Run(t.Context(), language+"EXPLAIN "+strings.TrimPrefix(statement.Text, language), nil)
		require.NoError(t, err, statement.Text)
		summary, err := result.Consume(t.Context())
		require.NoError(t, err, statement.Text)
		for _, status := range summary.GqlStatusObjects() {
			assert.NotEqual(t, "DEPRECATION", status.RawClassification(), "%s\n%s", status.StatusDescription(), statement.Text)
		}
		require.NoError(t, session.Close(t.Context()))
	}
}
