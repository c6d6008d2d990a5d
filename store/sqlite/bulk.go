package sqlite

import (
	"context"
	"strconv"
	"strings"

	"interlock/domain"
)

// rowsPerRun is how many rows one run of a prepared INSERT takes.
const rowsPerRun = 64

// rowsPerChunk is how many rows are encoded at a time, while SQLite takes those before them.
const rowsPerChunk = 8 * rowsPerRun

// insertion is an INSERT without its values.
type insertion struct {
	table, columns, verb, conflict string
	perRun                         int
}

// into inserts with an optional ON CONFLICT clause. OR FAIL spares SQLite a
// journal for the statement: any failure rolls the whole transaction back.
func into(table, columns, conflict string) insertion {
	return insertion{table, columns, "INSERT OR FAIL", conflict, rowsPerRun}
}

func replacing(table, columns string) insertion {
	return insertion{table, columns, "REPLACE", "", rowsPerRun}
}

func (i insertion) width() int { return strings.Count(i.columns, ",") + 1 }

func (i insertion) text(rows int) string {
	values := "(?" + strings.Repeat(", ?", i.width()-1) + ")"
	return i.verb + " INTO " + i.table + " (" + i.columns + ") VALUES " + values + strings.Repeat(", "+values, rows-1) + " " + i.conflict
}

// adder takes the values of one row.
type adder func(values ...any)

// insert writes the rows that rowsOf adds for each item.
// Observers hear of it as one statement, however many runs it takes.
func insert[T any](w *writer, to insertion, items []T, rowsOf func(add adder, item T)) {
	if w.err != nil || len(items) == 0 {
		return
	}
	width, single := to.width(), to.text(1)
	chunks := func(yield func(params) bool) {
		var pending params
		add, wanted := pending.add, true
		for _, item := range items {
			if rowsOf(add, item); len(pending) >= width*rowsPerChunk {
				whole := len(pending) - len(pending)%(width*to.perRun)
				wanted, pending = yield(pending[:whole]), append(make(params, 0, len(pending)), pending[whole:]...)
			}
			if !wanted {
				return
			}
		}
		yield(pending)
	}
	if len(items) > rowsPerChunk {
		chunks = ahead(chunks)
	}
	_, err := run(w.ctx, "put-"+to.table, single, func() (written int, err error) {
		// Checking between chunks is cheaper than the driver's goroutine for each run.
		uninterrupted, many := context.WithoutCancel(w.ctx), ""
		for values := range chunks {
			for len(values) > 0 {
				text, count := single, width
				if to.perRun > 1 && len(values) >= width*to.perRun {
					if many == "" {
						many = to.text(to.perRun)
					}
					text, count = many, width*to.perRun
				}
				for i := range count {
					values[i].Ordinal = i + 1
				}
				changed, err := w.conn.change(uninterrupted, text, values[:count])
				if written, values = written+changed, values[count:]; err != nil {
					return written, err
				}
			}
			if err := w.ctx.Err(); err != nil {
				return written, err
			}
		}
		return written, nil
	})
	w.fail(err)
}

// deleteWhere deletes the rows whose column has one of the values.
func deleteWhere[T any](w *writer, table, column string, values []T) {
	if len(values) > 0 {
		w.exec(statement{"delete-" + table, "DELETE FROM " + table + " WHERE " + column + " IN " + valuesOf("?1"), args(list(values))})
	}
}

// deleteRows deletes the row that has each item's values in the columns.
func deleteRows[T any](w *writer, table, columns string, items []T, values func(T) []any) {
	if len(items) == 0 {
		return
	}
	picks := strings.Split(columns, ",")
	for i := range picks {
		picks[i] = "value ->> " + strconv.Itoa(i)
	}
	text := "DELETE FROM " + table + " WHERE (" + columns + ") IN (SELECT " + strings.Join(picks, ", ") + " FROM json_each(?1))"
	w.exec(statement{"delete-" + table, text, args(list(domain.Map(items, values)))})
}
