package source

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"interlock/domain"
)

// postgresBegin fixes how values are spelled, whatever the server's or the role's settings.
// It is not sent at start-up, where a connection pooler would refuse it.
const postgresBegin = `BEGIN READ ONLY; SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO';
	SET LOCAL extra_float_digits = 2; SET LOCAL bytea_output = 'hex'`

type postgresDatabase struct{ config *pgx.ConnConfig }

func postgresAt(address, password string) (database, error) {
	config, err := pgx.ParseConfig(address)
	if missing, isFile := errors.AsType[*fs.PathError](err); isFile {
		return nil, missing
	} else if err != nil { // which may repeat the password
		return nil, errAddress
	}
	if strings.Contains(config.Host, "@") && !filepath.IsAbs(config.Host) { // libpq ends a password at its first @
		return nil, errCutPassword
	}
	for name, value := range config.RuntimeParams {
		// The server would refuse it only after the password had been sent, perhaps in plain text.
		if aboutTLS, err := new(tlsWish).take(name, value); aboutTLS || err != nil {
			return nil, domain.Invalid("the address has the unknown option %s: for TLS, PostgreSQL has sslmode, sslrootcert, sslcert and sslkey", domain.Excerpt(name))
		}
	}
	config.Password = cmp.Or(password, config.Password)
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectTimeout)
	// A named statement would outlive the transaction on a pooler's connection.
	config.DefaultQueryExecMode = pgx.QueryExecModeExec
	return postgresDatabase{config}, nil
}

func (postgresDatabase) quoted() string {
	return `(?s:\b[eE]'(?:[^'\\]|\\.|'')*'|\$\$.*?\$\$)|'[^']*'|"[^"]*"`
}

func (postgresDatabase) placeholder(number int) string { return "$" + strconv.Itoa(number) }

func (p postgresDatabase) run(ctx context.Context, query statement, out *result) error {
	conn, err := pgx.ConnectConfig(ctx, p.config)
	if err != nil {
		return cannotConnect(err)
	}
	defer conn.Close(ctx)
	begin := postgresBegin
	if conn.PgConn().ParameterStatus("server_encoding") != "SQL_ASCII" { // which names no encoding to convert from
		begin += "; SET LOCAL client_encoding = 'UTF8'"
	}
	if err := conn.PgConn().Exec(ctx, begin).Close(); err != nil {
		return err
	}
	described, err := conn.PgConn().Prepare(ctx, "", query.text, nil)
	if err != nil {
		return err
	}
	catalog, types := postgresCatalog{conn, map[uint32]sqlType{}}, make([]sqlType, len(described.Fields))
	for i, field := range described.Fields {
		if types[i], err = catalog.typeOf(ctx, field.DataTypeOID); err != nil {
			return err
		}
	}
	if err := out.header(domain.Map(described.Fields, func(field pgconn.FieldDescription) string { return field.Name })); err != nil {
		return err
	}
	arguments := domain.Map(query.arguments, func(text string) []byte { return []byte(text) })
	return postgresRows(conn.PgConn().ExecParams(ctx, query.text, arguments, nil, nil, nil), types, out)
}

// postgresRows leaves the rows open if it stops early, since closing them would read them all.
func postgresRows(rows *pgconn.ResultReader, types []sqlType, out *result) error {
	for rows.NextRow() {
		cells := make([]Cell, len(types))
		for i, value := range rows.Values() {
			if cells[i] = textCell(""); value != nil {
				cells[i] = types[i](string(value))
			}
		}
		if err := out.row(cells); err != nil {
			return err
		}
	}
	_, err := rows.Close()
	return err
}
