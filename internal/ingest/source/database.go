package source

import (
	"context"
	"fmt"
	"net/url"
	"time"

	"interlock/domain"
)

const connectTimeout = 15 * time.Second

// errAddress repeats nothing of the address, which may hold a password.
var errAddress = domain.Invalid("a database is named by a URL such as mysql://user@host:3306/name, postgres://user@host:5432/name or bigquery://project/dataset, with its options")

// database is what differs between the kinds of database.
type database interface {
	// quoted is a pattern for the quoted texts and names of its SQL, and for comments that only it has.
	quoted() string
	placeholder(number int) string
	// run reads in UTC, and lets the statement write nothing.
	run(ctx context.Context, query statement, out *result) error
}

func databaseAt(address, password string) (database, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, errAddress
	}
	switch parsed.Scheme {
	case "mysql", "mariadb":
		return mysqlAt(parsed, password)
	case "postgres", "postgresql":
		return postgresAt(address, password)
	case "bigquery":
		return bigQueryAt(parsed, password)
	}
	return nil, errAddress
}

func cannotConnect(err error) error { return fmt.Errorf("cannot connect to the database: %w", err) }

// backslashQuoted is the quoting, and the comment, that MySQL and BigQuery share.
const backslashQuoted = `(?s:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|` + "`[^`]*`|#[^\n]*"
