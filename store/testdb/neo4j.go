package testdb

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"
	bolt "github.com/neo4j/neo4j-go-driver/v5/neo4j"
	"github.com/stretchr/testify/require"

	"interlock/domain"
	"interlock/store/neo4j"
)

// wipe keeps the schema and the node that records it, since making them again takes seconds.
const wipe = `MATCH (n) WHERE NOT n:Interlock DETACH DELETE n`

// wipeSomeLong comes first: one transaction has too little memory to delete hundreds of long texts.
const wipeSomeLong = `MATCH (n:Story|Company) WHERE size(coalesce(n.body, n.description)) > 100000 WITH n LIMIT 40 DETACH DELETE n RETURN 1`

// Neo4j empties the throwaway server of "scripts/neo4j.sh with", and keeps other
// test processes out of it until the test ends. Without one, it skips the test.
func Neo4j(t testing.TB) DB {
	t.Helper()
	uri, home := os.Getenv("INTERLOCK_TEST_NEO4J_URI"), os.Getenv("INTERLOCK_TEST_NEO4J_HOME")
	if uri == "" {
		const absent = "no Neo4j is running for the tests: use make test, or scripts/neo4j.sh with go test"
		if os.Getenv("INTERLOCK_TEST_REQUIRE_NEO4J") != "" {
			t.Fatal(absent)
		}
		t.Skip(absent)
	}
	t.Setenv("NEO4J_USERNAME", "neo4j")
	t.Setenv("NEO4J_PASSWORD", os.Getenv("INTERLOCK_TEST_NEO4J_PASSWORD"))
	t.Setenv("NEO4J_DATABASE", "neo4j")
	db := DB{Name: "neo4j", Address: uri}

	const notOurs = "refusing to wipe a Neo4j that scripts/neo4j.sh did not start for the tests"
	marker := filepath.Join(home, "throwaway")
	require.FileExists(t, marker, notOurs)
	homes := db.Cypher(t, `SHOW SETTINGS 'server.directories.neo4j_home' YIELD value`)
	require.True(t, len(homes) == 1 && sameFile(homes[0].(string), home), notOurs)

	turn := flock.New(marker)
	require.NoError(t, turn.Lock())
	t.Cleanup(func() { require.NoError(t, turn.Unlock()) })
	for more := true; more; {
		more = len(db.Cypher(t, wipeSomeLong)) > 0
	}
	db.Cypher(t, wipe)
	return db
}

func sameFile(one, other string) bool {
	a, errA := os.Stat(one)
	b, errB := os.Stat(other)
	return errA == nil && errB == nil && os.SameFile(a, b)
}

// Neo4jConfig is how the command line would reach the address.
func Neo4jConfig(address string) neo4j.Config {
	return neo4j.Config{URI: address, Username: os.Getenv("NEO4J_USERNAME"), Password: os.Getenv("NEO4J_PASSWORD"), Database: os.Getenv("NEO4J_DATABASE")}
}

// Cypher runs a statement on a Neo4j database behind the store's back, and returns its first column.
func (db DB) Cypher(t testing.TB, cypher string) []any {
	t.Helper()
	// Not the test's context, which has ended when cleanups run.
	ctx, cfg := context.Background(), Neo4jConfig(db.Address)
	driver, err := bolt.NewDriverWithContext(cfg.URI, bolt.BasicAuth(cfg.Username, cfg.Password, ""))
	require.NoError(t, err)
	defer driver.Close(ctx)
	result, err := bolt.ExecuteQuery(ctx, driver, cypher, nil, bolt.EagerResultTransformer, bolt.ExecuteQueryWithDatabase(cfg.Database))
	require.NoError(t, err)
	return domain.Map(result.Records, func(record *bolt.Record) any { return record.Values[0] })
}
