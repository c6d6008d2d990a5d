package sqlite

import (
	"context"
	"strconv"
	"strings"

	"interlock/domain"
)

// rowsPerRun is how many rows one run of a prepared INSERT takes.
const rowsPerRun = 64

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
	width, single, many := to.width(), to.text(1), to.text(to.perRun)
	// Checking between runs is cheaper than the driver's goroutine for each.
	uninterrupted := context.WithoutCancel(w.ctx)
	_, err := run(w.ctx, "put-"+to.table, single, func() (written int, err error) {
		send := func(text string, values params) {
			if err == nil {
				var changed int
				changed, err = w.conn.change(uninterrupted, text, values)
				written += changed
			}
		}
		var pending params
		add := func(values ...any) {
			if pending.add(values...); len(pending) == width*to.perRun {
				send(many, pending)
				pending = pending[:0]
			}
		}
		for _, item := range items {
			if err != nil || w.ctx.Err() != nil {
				break
			}
			rowsOf(add, item)
		}
		for i := range pending {
			if pending[i].Ordinal = i%width + 1; pending[i].Ordinal == width {
				send(single, pending[i+1-width:i+1])
			}
		}
		if err == nil {
			err = w.ctx.Err()
		}
		return written, err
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
