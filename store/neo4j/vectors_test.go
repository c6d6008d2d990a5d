package neo4j_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/testdb"
)

// A search that the index fails falls back on fetching vectors, so the contract suite would not notice.
func TestVectorIndexReadsSignedBytesOfEachDimension(t *testing.T) {
	db := testdb.Neo4j(t)
	st := db.Open(t)
	testdb.Put(t, st, &kinds.Company{Naming: kinds.Naming{Key: "acme"}})
	for _, vector := range []store.Vector{{1, 1}, {1, 1}, {0xfd, 4, 0}} {
		model := store.VectorModel{Dimension: len(vector)}
		require.NoError(t, st.ReplaceVectors(t.Context(), model, []store.CompanyVector{{Company: "acme", Vector: vector}}))
	}
	scores := db.Cypher(t, `MATCH (g:VectorGeneration)
CALL db.index.vector.queryNodes('company_' + g.property, 1, [1, 0, 0]) YIELD score RETURN 2 * score - 1`)
	require.Len(t, scores, 1)
	assert.InDelta(t, -0.6, scores[0], 1e-6)
	assert.Equal(t, []any{nil}, db.Cypher(t, `MATCH (n:Company) RETURN n.embeddingB`), "the old generation is gone")
}
