package source

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgtype"
	"github.com/tidwall/gjson"

	"interlock/domain"
)

// Query is a SQL statement and where to run it.
type Query struct {
	// Address is a mysql:// or postgres:// URL.
	Address string
	// Password, if not empty, replaces the one in Address.
	Password string
	// Statement may hold :since, for which Since is bound.
	Statement, Since string
}

type query struct {
	name, statement string
	arguments       []any
	database        *database
}

// SQL is the result of a query, which runs in a read-only transaction each time that it is read.
func SQL(name string, given Query) (Source, error) {
	database, err := databaseAt(given.Address, given.Password)
	if err != nil {
		return nil, failure(name, err)
	}
	q := &query{name: name, database: database}
	q.statement = database.tokens.ReplaceAllStringFunc(given.Statement, func(token string) string {
		if token != ":since" {
			return token
		}
		q.arguments = append(q.arguments, given.Since)
		return database.placeholder(len(q.arguments))
	})
	if q.arguments != nil && given.Since == "" {
		return nil, failure(name, domain.Invalid("the query uses :since: give --since, or since in the mapping for the first run"))
	}
	return q, nil
}

// UsesSince reports whether a source depends on Query.Since.
func UsesSince(source Source) bool {
	q, isQuery := source.(*query)
	return isQuery && q.arguments != nil
}

// sinceOutside matches :since, and whatever else may hold those letters: comments, casts and these quoted texts.
func sinceOutside(quoted string) *regexp.Regexp {
	return regexp.MustCompile(quoted + `|--[^\n]*|(?s:/\*.*?\*/)|::\w+|:since\b`)
}

func (q *query) Name() string { return q.name }

func (q *query) Size() int64 { return 0 }

func (q *query) Read(ctx context.Context, visit Visitor) error {
	pool := sql.OpenDB(q.database.connector)
	defer pool.Close()
	tx, err := pool.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return failure(q.name, fmt.Errorf("cannot connect to the database: %w", err))
	}
	defer tx.Rollback() //nolint:errcheck // nothing was written
	rows, err := tx.QueryContext(ctx, q.statement, q.arguments...)
	if err != nil {
		return failure(q.name, err)
	}
	defer rows.Close()
	if err := q.visitRows(rows, visit); err != nil {
		return err
	}
	return failure(q.name, rows.Err())
}

func (q *query) visitRows(rows *sql.Rows, visit Visitor) error {
	columns, err := rows.ColumnTypes()
	if err != nil {
		return failure(q.name, err)
	}
	row := Row{Header: &Header{Origin: q.name, Names: domain.Map(columns, (*sql.ColumnType).Name)}}
	if err := visit.header(row.Header); err != nil {
		return err
	}
	targets := domain.Map(columns, func(*sql.ColumnType) any { return new(any) })
	arrays := pgtype.NewMap()
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return failure(q.name, err)
		}
		row.Line, row.Cells = row.Line+1, make([]Cell, len(columns))
		for i, column := range columns {
			row.Cells[i] = sqlCell(*targets[i].(*any), column.DatabaseTypeName(), arrays)
		}
		if err := visit.typedRow(row); err != nil {
			return err
		}
	}
	return nil
}

func sqlCell(value any, typeName string, arrays *pgtype.Map) Cell {
	switch value := value.(type) {
	case nil:
		return textCell("")
	case bool:
		return textCell(strconv.FormatBool(value))
	case float32:
		return floatCell(float64(value), 32)
	case float64:
		return floatCell(value, 64)
	case time.Time:
		return timeCell(value.UTC())
	case []byte:
		return sqlText(string(value), typeName, arrays)
	case string:
		return sqlText(value, typeName, arrays)
	}
	return numberCell(fmt.Sprint(value))
}

// sqlText reads the types that the drivers leave as text.
func sqlText(text, typeName string, arrays *pgtype.Map) Cell {
	switch {
	case typeName == "DECIMAL", typeName == "NUMERIC":
		return decimalCell(text)
	case typeName == "JSON", typeName == "JSONB":
		return jsonCell(gjson.Parse(text))
	case typeName == "BIT" && len(text) == 1 && text[0] <= 1:
		return numberCell(strconv.Itoa(int(text[0])))
	case strings.HasPrefix(typeName, "_"): // PostgreSQL's arrays
		var items []pgtype.Text
		if err := arrays.Scan(pgtype.TextArrayOID, pgtype.TextFormatCode, []byte(text), &items); err != nil {
			return Cell{Kind: Nested, Text: text}
		}
		return Cell{Kind: List, Items: domain.Map(items, func(item pgtype.Text) string { return item.String })}
	}
	return textCell(text)
}
