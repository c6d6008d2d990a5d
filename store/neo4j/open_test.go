package neo4j_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/neo4j"
	"interlock/store/testdb"
)

// acme is a change that needs no plan, as it may be applied any number of times.
func acme() *store.Changes {
	return &store.Changes{Records: []store.Change{{Kind: kinds.Companies, Key: "acme", After: named("Acme").Put[0]}}}
}

func TestOpenNamesCauseAndRemedy(t *testing.T) {
	db := testdb.Neo4j(t)
	stopped := db.Relay(t)
	stopped.Stop()
	routed := func(address string) string { return strings.Replace(address, "bolt:", "neo4j:", 1) }
	for name, test := range map[string]struct {
		change func(*neo4j.Config)
		want   string
	}{
		"unreachable":              {func(c *neo4j.Config) { c.URI = stopped.Address }, "cannot be reached .*: start it"},
		"unreachable, routed":      {func(c *neo4j.Config) { c.URI = routed(stopped.Address) }, "cannot be reached .*: start it"},
		"wrong password":           {func(c *neo4j.Config) { c.Password = "hunter22" }, `refused the user "neo4j": check NEO4J_USERNAME and NEO4J_PASSWORD`},
		"no password":              {func(c *neo4j.Config) { c.Password = "" }, "check NEO4J_USERNAME and NEO4J_PASSWORD"},
		"unknown database":         {func(c *neo4j.Config) { c.Database = "nope" }, `no database "nope": .*NEO4J_DATABASE`},
		"unknown database, routed": {func(c *neo4j.Config) { c.Database, c.URI = "nope", routed(c.URI) }, `no database "nope"`},
		"other scheme":             {func(c *neo4j.Config) { c.URI = strings.Replace(c.URI, "bolt:", "http:", 1) }, "not a Neo4j address like bolt://"},
		"password in the address":  {func(c *neo4j.Config) { c.URI = strings.Replace(c.URI, "//", "//neo4j:hunter22@", 1) }, "put credentials in"},
	} {
		t.Run(name, func(t *testing.T) {
			cfg := testdb.Neo4jConfig(db.Address)
			test.change(&cfg)
			_, err := neo4j.Open(t.Context(), cfg)
			require.Error(t, err)
			require.Regexp(t, test.want, err.Error())
			require.NotRegexp(t, "\n|hunter22", err.Error())
		})
	}
}

func TestRoutedHandlesReadEachOthersWrites(t *testing.T) {
	db := testdb.Neo4j(t)
	db.Address = strings.Replace(db.Address, "bolt:", "neo4j:", 1)
	t.Setenv("NEO4J_DATABASE", "")
	require.NoError(t, store.Apply(t.Context(), db.Open(t), acme()))
	found, err := db.Open(t).Exist(t.Context(), kinds.Companies, []string{"acme"})
	require.NoError(t, err)
	require.Equal(t, []bool{true}, found)
}

func TestReplicasMigrateOnceAndOlderOnesAreRefused(t *testing.T) {
	db := testdb.Neo4j(t)
	one, two := open(t, db), open(t, db)
	require.NoError(t, store.Apply(t.Context(), one, acme()))
	t.Cleanup(func() { db.Cypher(t, fmt.Sprintf(`MATCH (n:Interlock) SET n.format = %d`, neo4j.Format())) })

	var replicas errgroup.Group
	for _, replica := range []*neo4j.Store{one, two} {
		replicas.Go(func() error {
			return replica.MigrateFurther(t.Context(), `MATCH (n:Company) SET n.migrated = coalesce(n.migrated, 0) + 1`)
		})
	}
	require.NoError(t, replicas.Wait())
	require.Equal(t, []any{int64(1)}, db.Cypher(t, `MATCH (n:Company) RETURN n.migrated`))

	_, err := neo4j.Open(t.Context(), testdb.Neo4jConfig(db.Address))
	require.ErrorContains(t, err, "upgrade Interlock")
	require.ErrorContains(t, store.Apply(t.Context(), one, acme()), "upgrade Interlock", "a replica that is still running stops writing")
}

func TestReplicasStartTogetherOnAHalfMadeSchema(t *testing.T) {
	db := testdb.Neo4j(t)
	db.Open(t)
	const schema = `SHOW INDEXES YIELD name, state WHERE state = 'ONLINE'`
	complete := db.Cypher(t, schema)
	for _, undo := range []string{`MATCH (n:Interlock) DELETE n`, `DROP CONSTRAINT interlock_key`, `DROP INDEX company_domain`} {
		db.Cypher(t, undo)
	}
	var replicas errgroup.Group
	for range 3 {
		replicas.Go(func() error {
			st, err := neo4j.Open(t.Context(), testdb.Neo4jConfig(db.Address))
			if err != nil {
				return err
			}
			return st.Close()
		})
	}
	require.NoError(t, replicas.Wait())
	require.ElementsMatch(t, complete, db.Cypher(t, schema))
	require.Equal(t, []any{int64(neo4j.Format())}, db.Cypher(t, `MATCH (n:Interlock) RETURN n.format`))
}

func TestAnIndexWithoutItsConstraintBlocksNoStart(t *testing.T) {
	db := testdb.Neo4j(t)
	db.Open(t)
	const constraints = `SHOW CONSTRAINTS YIELD name`
	complete := db.Cypher(t, constraints)
	for _, undo := range []string{
		`MATCH (n:Interlock) DELETE n`,
		`DROP CONSTRAINT card_key`, `CREATE INDEX card_key FOR (n:Card) ON (n.key)`,
		`DROP CONSTRAINT owns_key`, `CREATE INDEX owns_key FOR ()-[r:OWNS]-() ON (r.key)`,
	} {
		db.Cypher(t, undo)
	}
	db.Open(t)
	require.ElementsMatch(t, complete, db.Cypher(t, constraints))
}

func TestAnotherApplicationsDatabaseIsRefused(t *testing.T) {
	db := testdb.Neo4j(t)
	db.Cypher(t, `MATCH (n:Interlock) DELETE n`)
	db.Cypher(t, `CREATE (:Person {name: 'Someone without a key'})`)
	_, err := neo4j.Open(t.Context(), testdb.Neo4jConfig(db.Address))
	require.ErrorContains(t, err, "Person nodes that are not Interlock's")
}

// Without its constraint a key could be stored twice, and no statement that seeks it could be planned.
func TestMigrationsMakeEveryDeclaredKeyUnique(t *testing.T) {
	db := testdb.Neo4j(t)
	db.Open(t)
	unique := db.Cypher(t, `SHOW CONSTRAINTS YIELD type, entityType, labelsOrTypes, properties
WHERE type CONTAINS 'UNIQUENESS' AND properties = ['key'] RETURN entityType + ' ' + labelsOrTypes[0]`)
	for _, kind := range kinds.All {
		const lacking = "%s needs a migration that makes its key unique"
		if kind.IsNode() {
			assert.Contains(t, unique, "NODE "+string(kind.Name), lacking, kind.Name)
		} else if kind.IsLink() && kind.Key != nil {
			require.Len(t, kind.Types, 1, "the keys of %s can be unique only within one type", kind.Name)
			assert.Contains(t, unique, "RELATIONSHIP "+kind.Types[0].Type, lacking, kind.Name)
		}
	}
}
