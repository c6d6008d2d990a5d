package source

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"

	"github.com/go-sql-driver/mysql"

	"interlock/domain"
)

var mysqlSession = []string{
	// A transaction that is read-only by itself would end at a statement such as DROP TABLE, which would then run.
	"SET SESSION TRANSACTION READ ONLY",
	// The server must wait, up to its limit of a year, while a batch is stored.
	// GROUP_CONCAT cuts its text without an error, so it may make one too long for a row.
	fmt.Sprintf("SET time_zone = '+00:00', net_write_timeout = 31536000, group_concat_max_len = %d", 2*MaxRowBytes),
	// A server's own limit would end the result without a word.
	"SET sql_select_limit = 18446744073709551615",
}

type mysqlDatabase struct{ connector driver.Connector }

func mysqlAt(address *url.URL, password string) (database, error) {
	config, err := mysqlConfig(address)
	if err != nil {
		return nil, err
	}
	inAddress, _ := address.User.Password()
	config.User, config.Passwd = address.User.Username(), cmp.Or(password, inAddress)
	config.Timeout = cmp.Or(config.Timeout, connectTimeout)
	config.Logger = &mysql.NopLogger{}
	// The driver's own readings would lose zero dates, and make true of a TINYINT(1) of 2.
	config.ParseTime = false
	if err := config.Apply(mysql.TinyInt1IsBool(false)); err != nil {
		return nil, err
	}
	connector, err := mysql.NewConnector(config)
	return mysqlDatabase{connector}, err
}

func (mysqlDatabase) quoted() string { return backslashQuoted }

func (mysqlDatabase) placeholder(int) string { return "?" }

func (m mysqlDatabase) run(ctx context.Context, query statement, out *result) error {
	pool := sql.OpenDB(m.connector)
	defer pool.Close()
	conn, err := pool.Conn(ctx)
	if errors.Is(err, mysql.ErrNoTLS) {
		err = errors.New("the address asks for TLS, which the server does not offer: only ssl-mode=DISABLED allows plain text")
	}
	if err != nil {
		return cannotConnect(err)
	}
	defer conn.Close()
	for _, setting := range mysqlSession {
		if _, err := conn.ExecContext(ctx, setting); err != nil {
			return err
		}
	}
	// Only a prepared statement gets all the digits of a FLOAT.
	prepared, err := conn.PrepareContext(ctx, query.text)
	if err != nil {
		return err
	}
	defer prepared.Close()
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	rows, err := prepared.QueryContext(ctx, domain.Map(query.arguments, func(text string) any { return text })...)
	if err != nil {
		return err
	}
	defer rows.Close()
	if err := mysqlRows(rows, out); err != nil {
		hangUp() // or closing the rows would read them all
		return err
	}
	if err := rows.Close(); err != nil {
		return err
	}
	return checkMySQLWarnings(ctx, conn, query.arguments)
}

func mysqlRows(rows *sql.Rows, out *result) error {
	columns, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	if err := out.header(domain.Map(columns, (*sql.ColumnType).Name)); err != nil {
		return err
	}
	types := domain.Map(columns, func(column *sql.ColumnType) sqlType { return mysqlType(column.DatabaseTypeName()) })
	targets := domain.Map(columns, func(*sql.ColumnType) any { return new(sql.NullString) })
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		cells := make([]Cell, len(columns))
		for i, target := range targets {
			value := target.(*sql.NullString)
			if cells[i] = textCell(""); value.Valid {
				cells[i] = types[i](value.String)
			}
		}
		if err := out.row(cells); err != nil {
			return err
		}
	}
	return rows.Err()
}
