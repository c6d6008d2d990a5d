package source

import (
	"cmp"
	"database/sql/driver"
	"net/url"
	"regexp"
	"strconv"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"

	"interlock/domain"
)

const connectTimeout = 15 * time.Second

// errAddress repeats nothing of the address, which may hold a password.
var errAddress = domain.Invalid("a database is named by a URL such as mysql://user@host:3306/name or postgres://user@host:5432/name, with its driver's options")

// database is what differs between MySQL and PostgreSQL. Sessions of both run in UTC.
type database struct {
	connector   driver.Connector
	tokens      *regexp.Regexp
	placeholder func(number int) string
}

func databaseAt(address, password string) (*database, error) {
	parsed, err := url.Parse(address)
	if err != nil {
		return nil, errAddress
	}
	switch parsed.Scheme {
	case "mysql", "mariadb":
		return mysqlAt(parsed, password)
	case "postgres", "postgresql":
		return postgresAt(address, password)
	}
	return nil, errAddress
}

func mysqlAt(address *url.URL, password string) (*database, error) {
	config, err := mysql.ParseDSN("tcp(" + address.Host + ")" + cmp.Or(address.EscapedPath(), "/") + "?time_zone=%27%2B00%3A00%27&" + address.RawQuery)
	if err != nil {
		return nil, errAddress
	}
	inAddress, _ := address.User.Password()
	config.User, config.Passwd = address.User.Username(), cmp.Or(password, inAddress)
	config.Timeout = cmp.Or(config.Timeout, connectTimeout)
	config.Logger = &mysql.NopLogger{}
	connector, err := mysql.NewConnector(config)
	tokens := sinceOutside(`'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|` + "`[^`]*`|#[^\n]*")
	return &database{connector, tokens, func(int) string { return "?" }}, err
}

func postgresAt(address, password string) (*database, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		return nil, errAddress
	}
	config.Password = cmp.Or(password, config.Password)
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	config.RuntimeParams["timezone"] = "UTC"
	placeholder := func(number int) string { return "$" + strconv.Itoa(number) }
	return &database{stdlib.GetConnector(*config), sinceOutside(`'[^']*'|"[^"]*"`), placeholder}, nil
}
