package source

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"time"

	"interlock/domain"
)

const connectTimeout = 15 * time.Second

// errAddress repeats nothing of the address, which may hold a password.
var errAddress = domain.Invalid("a database is named by a URL such as mysql://user@host:3306/name, postgres://user@host:5432/name or bigquery://project/dataset, with its options")

var errCutPassword = domain.Invalid("the address has an @ after its host, as when a password holds @, /, ? or #: name the password with password_env, and write any other @ as %%40")

// cutPassword finds the rest of a password in a path, a fragment or an option's name, which a driver would send and repeat.
var cutPassword = regexp.MustCompile(`(?s)^[^/]*//[^/?#]*(/[^?]*|[^?]*\?(.*&)?[^=]*|.*#.*)@`)

// database is what differs between the kinds of database.
type database interface {
	// quoted is a pattern for the quoted texts and names of its SQL, and for comments that only it has.
	quoted() string
	placeholder(number int) string
	// run reads in UTC, and lets the statement write nothing.
	run(ctx context.Context, query statement, out *result) error
}

func databaseAt(address, password string) (database, error) {
	if cutPassword.MatchString(address) {
		return nil, errCutPassword
	}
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
