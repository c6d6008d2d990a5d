package sqlite

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"net/url"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"

	"interlock/domain"
	"interlock/store"
)

// maxPrepared bounds a connection's statements: filters combine into many texts.
const maxPrepared = 256

const everydayCache = "cache_size(-16000)"

// conn is one connection with its prepared statements, for one goroutine at a time.
// It uses the driver directly, which spares each row database/sql's locks and conversions.
type conn struct {
	driver   driver.Conn
	prepared map[string]prepared
}

type prepared interface {
	io.Closer
	driver.StmtExecContext
	driver.StmtQueryContext
}

// statement is SQL with its parameters and a fixed name for observers.
type statement struct {
	name, text string
	args       params
}

func connect(ctx context.Context, path string, pragmas ...string) (*conn, error) {
	address := url.URL{
		Scheme:   "file",
		Path:     "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"),
		RawQuery: url.Values{"mode": {"rw"}, "_pragma": append(pragmas, "temp_store(MEMORY)", everydayCache)}.Encode(),
	}
	connector, err := sqlite.NewConnector(address.String())
	if err != nil {
		return nil, err
	}
	opened, err := connector.Connect(ctx)
	if err != nil {
		return nil, classify(ctx, err)
	}
	return &conn{driver: opened, prepared: map[string]prepared{}}, nil
}

func (c *conn) close() error {
	c.forget()
	return c.driver.Close()
}

func (c *conn) forget() {
	for _, old := range c.prepared {
		old.Close()
	}
	clear(c.prepared)
}

func (c *conn) prepare(text string) (prepared, error) {
	if cached, ok := c.prepared[text]; ok {
		return cached, nil
	}
	if len(c.prepared) >= maxPrepared {
		c.forget()
	}
	fresh, err := c.driver.Prepare(text)
	if err != nil {
		return nil, err
	}
	c.prepared[text] = fresh.(prepared)
	return c.prepared[text], nil
}

// run is the way of every statement: it classifies the error and tells the observers.
func run(ctx context.Context, name, text string, execute func() (rows int, err error)) (int, error) {
	started := time.Now()
	rows, err := execute()
	err = classify(ctx, err)
	store.Report(ctx, store.Statement{Name: name, Text: text, Started: started, Rows: rows, Err: err})
	return rows, err
}

// query hands each row to visit, which must not keep it or use the connection.
func (c *conn) query(ctx context.Context, s statement, visit func(*row)) error {
	_, err := run(ctx, s.name, s.text, func() (int, error) {
		ready, err := c.prepare(s.text)
		if err != nil {
			return 0, err
		}
		rows, err := ready.QueryContext(ctx, s.args)
		if err != nil {
			return 0, err
		}
		defer rows.Close()
		return each(ctx, rows, visit)
	})
	return err
}

func each(ctx context.Context, rows driver.Rows, visit func(*row)) (count int, err error) {
	current, meter := row{values: make([]driver.Value, len(rows.Columns()))}, domain.MeterOf(ctx)
	for ; current.err == nil; count++ {
		if err := rows.Next(current.values); errors.Is(err, io.EOF) {
			return count, nil
		} else if err != nil {
			return count, err
		}
		current.next, current.items = 0, 0
		visit(&current)
		if meter != nil {
			current.fail(meter.Read(1, current.weight()))
		}
		// The driver interrupts a query only until its first row.
		current.fail(ctx.Err())
	}
	return count, current.err
}

// exec returns how many rows the statement changed.
func (c *conn) exec(ctx context.Context, s statement) (int, error) {
	return run(ctx, s.name, s.text, func() (int, error) { return c.change(ctx, s.text, s.args) })
}

func (c *conn) change(ctx context.Context, text string, args params) (int, error) {
	ready, err := c.prepare(text)
	if err != nil {
		return 0, err
	}
	result, err := ready.ExecContext(ctx, args)
	if err != nil {
		return 0, err
	}
	changed, err := result.RowsAffected()
	return int(changed), err
}

// command runs a statement that has no parameters and changes no rows.
func (c *conn) command(ctx context.Context, name, text string) error {
	_, err := run(ctx, name, text, func() (int, error) {
		_, err := c.change(ctx, text, nil)
		return 0, err
	})
	return err
}

// patiently is command for a statement that needs a lock. It asks again until the
// context ends: SQLite's own back-off would miss the gaps between an import's batches.
func (c *conn) patiently(ctx context.Context, name, text string) error {
	_, err := run(ctx, name, text, func() (int, error) {
		for {
			if _, err := c.change(ctx, text, nil); !isBusy(err) {
				return 0, err
			}
			time.Sleep(time.Millisecond)
		}
	})
	return err
}

// rollback ends the transaction. Its only error is that SQLite has ended it already.
func (c *conn) rollback(ctx context.Context) {
	_ = c.command(context.WithoutCancel(ctx), "rollback", "ROLLBACK")
}

// transact runs write with the file's write lock, and commits unless it fails or panics.
func (c *conn) transact(ctx context.Context, write func() error) error {
	committed := false
	defer func() {
		if !committed {
			c.rollback(ctx)
		}
	}()
	if err := c.patiently(ctx, "begin", "BEGIN IMMEDIATE"); err != nil {
		return err
	}
	if err := write(); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	// A commit that has begun must say truly how it ended.
	err := c.command(context.WithoutCancel(ctx), "commit", "COMMIT")
	committed = err == nil
	return err
}
