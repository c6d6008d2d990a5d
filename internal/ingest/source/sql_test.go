package source

import (
	"fmt"
	"os"
	"strings"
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
		for _, condition := range []string{"", " WHERE id > :since"} {
			rows, err := runQuery(t, server, "SELECT * FROM typed"+condition, "0")
			require.NoError(t, err)
			assert.Equal(t, []string{"id=7; name=Nestlé; price=1.234; ratio=0.5; nothing="}, rows)
		}
	})
}

// spelled shows a cell with its kind: a number as #7, and one without a value as ! and the cause.
func spelled(cell Cell) string {
	cause, _, _ := strings.Cut(cell.Text, ":")
	return map[Kind]string{Text: cell.Text, Number: "#" + cell.Text, List: fmt.Sprintf("%q", cell.Items), Nested: "nested", Unreadable: "!" + cause}[cell.Kind]
}

// firstCell is what a query's result begins with.
func firstCell(t *testing.T, address, statement string) (string, error) {
	from, err := SQL("query 1", Query{Address: address, Password: os.Getenv(sqltest.PasswordVariable), Statement: statement})
	if err != nil {
		return "", err
	}
	rows, err := collect(t, from)
	if err != nil {
		return "", err
	}
	return spelled(rows[0].Cells[0]), nil
}

func assertFirstCell(t *testing.T, address, statement, want string) {
	t.Helper()
	got, err := firstCell(t, address, statement)
	if assert.NoError(t, err, "%s at %s", statement, address) {
		assert.Equal(t, want, got, "%s at %s", statement, address)
	}
}

// manyRows is more than a connection's buffers hold. Each row begins with the number of its connection.
const manyRows = 40_000

func readManyRows(t *testing.T, server sqltest.Server, atFirst func(connection string) error) (count int, err error) {
	statement := map[string]string{
		"mysql":    "SELECT CONNECTION_ID(), REPEAT('x', 1000) FROM seq_1_to_%d",
		"postgres": "SELECT pg_backend_pid(), repeat('x', 1000) FROM generate_series(1, %d)",
	}[server.Name]
	from, err := SQL("query 1", Query{Address: server.Address, Password: os.Getenv(sqltest.PasswordVariable), Statement: fmt.Sprintf(statement, manyRows)})
	require.NoError(t, err)
	err = from.Read(t.Context(), Visitor{Header: func(*Header) error { return nil }, Row: func(row Row) error {
		if count++; count == 1 {
			return atFirst(row.Cells[0].Text)
		}
		return nil
	}})
	return count, err
}

func TestACutResultIsAnError(t *testing.T) {
	sqltest.Each(t, func(t *testing.T, server sqltest.Server) {
		for _, cut := range map[string][]string{
			"mysql":    {"KILL QUERY %s", "KILL CONNECTION %s"},
			"postgres": {"SELECT pg_cancel_backend(%s)", "SELECT pg_terminate_backend(%s)"},
		}[server.Name] {
			count, err := readManyRows(t, server, func(connection string) error {
				server.Exec(t, fmt.Sprintf(cut, connection))
				return nil
			})
			assert.ErrorContains(t, err, fmt.Sprintf("query 1: the result broke off after row %d: ", count), cut)
		}
	})
}

func TestAVisitorEndsAQuery(t *testing.T) {
	sqltest.Each(t, func(t *testing.T, server sqltest.Server) {
		count, err := readManyRows(t, server, func(string) error { return assert.AnError })
		assert.Same(t, assert.AnError, err)
		assert.Equal(t, 1, count)
	})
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
		for _, statement := range []string{"DELETE FROM kept", "TRUNCATE TABLE kept", "DROP TABLE kept"} {
			_, err := runQuery(t, server, statement, "")
			assert.Regexp(t, "(?i)read.only", err, statement)
		}
		_, err := runQuery(t, server, "COMMIT; DELETE FROM kept", "")
		assert.Error(t, err)
		assertFirstCell(t, server.Address, "SELECT id FROM kept", "#1")
	})
}

func TestPasswordsStayOutOfMessages(t *testing.T) {
	const password = "wrong-s3cret"
	for _, address := range []string{"mysql://u:" + password + "@host:port/db", "postgres://u:" + password + "@host/db?sslmode=what", "postgres://u:p@" + password + "@host/db", password} {
		_, err := SQL("query 1", Query{Address: address})
		require.Error(t, err)
		assert.NotContains(t, err.Error(), password)
	}
	for _, scheme := range []string{"mysql", "postgres", "bigquery"} {
		for _, start := range []string{"1/", "1?", "1#", "/", "p@ss/", "p@ss?", "1?a=b&", "1/a?"} {
			_, err := SQL("query 1", Query{Address: scheme + "://u:" + start + password + "@host/db?timeout=1s"})
			require.ErrorContains(t, err, "has an @ after its host")
			assert.NotContains(t, err.Error(), password)
		}
	}
	for _, address := range []string{"mysql://me@firm:p@ss&word@host/a%40b", "postgres://host/db?user=me@firm&application_name=a@b"} {
		_, err := SQL("query 1", Query{Address: address})
		assert.NoError(t, err)
	}
	sqltest.Each(t, func(t *testing.T, server sqltest.Server) {
		from, err := SQL("query 1", Query{Address: server.Address, Password: password, Statement: "SELECT 1"})
		require.NoError(t, err)
		_, err = collect(t, from)
		require.ErrorContains(t, err, "query 1: cannot connect to the database")
		assert.NotContains(t, err.Error(), password)
	})
}
