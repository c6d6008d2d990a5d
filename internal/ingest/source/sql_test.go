package source

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"interlock/internal/ingest/sqltest"
)

func runQuery(t *testing.T, server sqltest.Server, statement, since string) ([]string, error) {
	from, err := SQL("query 1", Query{server.Address, os.Getenv(sqltest.PasswordVariable), statement, since})
	require.NoError(t, err)
	rows, err := collect(t, from)
	return described(rows), err
}

func TestSQLTypes(t *testing.T) {
	sqltest.Each(t, func(t *testing.T, server sqltest.Server) {
		server.Exec(t, `CREATE TABLE typed (id BIGINT, name VARCHAR(20), price DECIMAL(9, 4), ratio DOUBLE PRECISION, nothing TEXT);
			INSERT INTO typed VALUES (7, 'Nestlé', 1.234, 0.5, NULL)`)
		t.Cleanup(func() { server.Exec(t, "DROP TABLE typed") })
		// MySQL answers a statement with parameters in another protocol.
		for _, condition := range []string{"", " WHERE id > :since"} {
			rows, err := runQuery(t, server, "SELECT * FROM typed"+condition, "0")
			require.NoError(t, err)
			assert.Equal(t, []string{"id=7; name=Nestlé; price=1.234; ratio=0.5; nothing="}, rows)
		}
	})
}

func TestPostgresLists(t *testing.T) {
	rows, err := runQuery(t, sqltest.Postgres(t), `SELECT ARRAY['a,b', 'c "d"'] AS texts, ARRAY[1, 2] AS numbers, '["x"]'::jsonb AS document,
		TIMESTAMPTZ '2019-04-30 16:30:00+02' AS moment, true AS flag`, "")
	require.NoError(t, err)
	assert.Equal(t, []string{`texts=["a,b" "c \"d\""]; numbers=["1" "2"]; document=["x"]; moment=2019-04-30T14:30:00Z; flag=true`}, rows)
}

func TestSinceIsBoundAndStaysText(t *testing.T) {
	sqltest.Each(t, func(t *testing.T, server sqltest.Server) {
		const since = `O'Brien \ ; --`
		rows, err := runQuery(t, server, "SELECT ':since' AS a, /* :since */ LOWER(:since) AS b, UPPER(:since) AS c -- :since", since)
		require.NoError(t, err)
		assert.Equal(t, []string{`a=:since; b=o'brien \ ; --; c=O'BRIEN \ ; --`}, rows)
	})
}

func TestQueriesCannotWrite(t *testing.T) {
	sqltest.Each(t, func(t *testing.T, server sqltest.Server) {
		server.Exec(t, "CREATE TABLE kept (id INT); INSERT INTO kept VALUES (1)")
		t.Cleanup(func() { server.Exec(t, "DROP TABLE kept") })
		_, err := runQuery(t, server, "DELETE FROM kept", "")
		assert.Regexp(t, "(?i)read.only", err)
	})
}

func TestPasswordsStayOutOfMessages(t *testing.T) {
	const password = "wrong-s3cret"
	for _, address := range []string{"mysql://u:" + password + "@host:port/db", "postgres://u:" + password + "@host/db?sslmode=what", password} {
		_, err := SQL("query 1", Query{Address: address})
		require.Error(t, err)
		assert.NotContains(t, err.Error(), password)
	}
	sqltest.Each(t, func(t *testing.T, server sqltest.Server) {
		from, err := SQL("query 1", Query{Address: server.Address, Password: password, Statement: "SELECT 1"})
		require.NoError(t, err)
		_, err = collect(t, from)
		require.ErrorContains(t, err, "query 1: cannot connect to the database")
		assert.NotContains(t, err.Error(), password)
	})
}
