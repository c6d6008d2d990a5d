package source

import (
	"context"
	"fmt"
	"regexp"
	"time"

	"interlock/domain"
)

// Query is a SQL statement and where to run it.
type Query struct {
	// Address is a mysql://, postgres:// or bigquery:// URL.
	Address string
	// Password, if not empty, replaces the one in Address.
	Password string
	// Statement may hold :since, for which Since is bound.
	Statement, Since string
}

// statement is a query in its database's own spelling, with an argument for each placeholder.
type statement struct {
	text      string
	arguments []string
}

type query struct {
	name string
	statement
	database database
}

// SQL is the result of a query, which may not write.
func SQL(name string, given Query) (Source, error) {
	database, err := databaseAt(given.Address, given.Password)
	if err != nil {
		return nil, failure(name, err)
	}
	q := &query{name: name, database: database}
	// Quoted texts, comments and casts may hold the letters :since too.
	tokens := regexp.MustCompile(database.quoted() + `|--[^\n]*|(?s:/\*.*?\*/)|::\w+|:since\b`)
	q.text = tokens.ReplaceAllStringFunc(given.Statement, func(token string) string {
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

func (q *query) Name() string { return q.name }

func (q *query) Size() int64 { return 0 }

func (q *query) Read(ctx context.Context, visit Visitor) error {
	out := &result{origin: q.name, visit: visit}
	err := q.database.run(ctx, q.statement, out)
	switch {
	case out.stopped != nil:
		return out.stopped
	case err != nil && out.last.Line > 0:
		err = fmt.Errorf("the result broke off after row %d: %w", out.last.Line, err)
	}
	return failure(q.name, err)
}

// result passes on what a database answers, and keeps the visitor's error apart from the database's.
type result struct {
	origin  string
	visit   Visitor
	last    Row
	stopped error
}

func (r *result) header(names []string) error {
	r.last.Header = &Header{Origin: r.origin, Names: names}
	r.stopped = r.visit.header(r.last.Header)
	return r.stopped
}

func (r *result) row(cells []Cell) error {
	r.last.Line, r.last.Cells = r.last.Line+1, cells
	r.stopped = r.visit.typedRow(r.last)
	return r.stopped
}

// momentOf reads a day with a time, which is in UTC unless it has an offset.
func momentOf(text string) (time.Time, bool) {
	for _, clock := range []string{" 15:04:05", "T15:04:05", " 15:04", "T15:04"} {
		for _, zone := range []string{"", "Z07:00", "Z07", " UTC"} {
			if at, err := time.Parse(time.DateOnly+clock+zone, text); err == nil {
				return at, true
			}
		}
	}
	return time.Time{}, false
}
