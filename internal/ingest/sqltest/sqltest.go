// Package sqltest gives tests the MariaDB and PostgreSQL that scripts/sqlservers.sh starts, and a stand-in for BigQuery.
package sqltest

import (
	"context"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	_ "github.com/go-sql-driver/mysql" // registers "mysql"
	_ "github.com/jackc/pgx/v5/stdlib" // registers "pgx"
	"github.com/stretchr/testify/require"
)

// PasswordVariable names the environment variable that holds both servers' password.
const PasswordVariable = "INTERLOCK_TEST_SQL_PASSWORD"

// Server is one throwaway database, which all tests share: each uses table names of its own.
type Server struct {
	// Name is "mysql" or "postgres".
	Name string
	// Address is the value for a mapping's database.
	Address string
	pool    *sql.DB
}

// Each runs the test on both servers.
func Each(t *testing.T, test func(*testing.T, Server)) {
	t.Run("mysql", func(t *testing.T) { test(t, MySQL(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, Postgres(t)) })
}

// MySQL connects to MariaDB, or skips the test.
func MySQL(t *testing.T) Server {
	address := addressIn(t, "INTERLOCK_TEST_MYSQL")
	name := address.User.Username() + ":" + os.Getenv(PasswordVariable) + "@tcp(" + address.Host + ")" + address.Path + "?multiStatements=true"
	return Server{"mysql", address.String(), open(t, "mysql", name)}
}

// Postgres connects to PostgreSQL, or skips the test.
func Postgres(t *testing.T) Server {
	address := addressIn(t, "INTERLOCK_TEST_POSTGRES").String()
	return Server{"postgres", address, open(t, "pgx", address+"?password="+url.QueryEscape(os.Getenv(PasswordVariable)))}
}

// Certificate is the path of authority.pem, which signed MariaDB's certificate for 127.0.0.1, of stranger.pem, which
// did not, or of client.pem or client.key, without which the user "certified" is refused.
func Certificate(name string) string {
	return filepath.Join(os.Getenv("INTERLOCK_TEST_SQL_CERTIFICATES"), name)
}

// Exec runs one or more statements.
func (s Server) Exec(t *testing.T, statements string) {
	t.Helper()
	_, err := s.pool.ExecContext(context.Background(), statements)
	require.NoError(t, err)
}

func addressIn(t *testing.T, variable string) *url.URL {
	if os.Getenv(variable) == "" {
		const advice = " is not set: run the tests through scripts/sqlservers.sh with"
		require.Empty(t, os.Getenv("INTERLOCK_TEST_REQUIRE_SQL"), variable+advice)
		t.Skip(variable + advice)
	}
	address, err := url.Parse(os.Getenv(variable))
	require.NoError(t, err)
	return address
}

func open(t *testing.T, driver, name string) *sql.DB {
	pool, err := sql.Open(driver, name)
	require.NoError(t, err)
	t.Cleanup(func() { pool.Close() })
	return pool
}
