package mapping

import (
	"cmp"
	"context"

	"interlock/domain/kinds"
	"interlock/internal/ingest/source"
)

// evidence is the set of readings, such as day first, that values have allowed to the exclusion of the other.
type evidence map[string]bool

// verdict is the reading that all the evidence shows, or "".
func (e evidence) verdict() string {
	if len(e) == 1 {
		for reading := range e {
			return reading
		}
	}
	return ""
}

// settle reads the whole source once more to learn each column's order of day and
// month, and its decimal mark. A column that shows none follows the others of its sort.
// It also learns whether a key such as NA is one.
func (r *reader) settle(ctx context.Context) error {
	survey := r.newReader()
	own := make([]evidence, len(survey.columns))
	for i := range own {
		own[i] = evidence{}
	}
	orders, marks := evidence{}, evidence{}
	keys := bearers{map[string]string{}, map[string]bool{}}
	err := survey.scan(ctx, nil, func(row source.Row) error {
		keys.add(&row, survey.columns)
		for i, column := range survey.columns {
			if shown := column.shows(&row); shown != "" && row.Fault == nil {
				own[i][shown] = true
				pick(column, orders, marks)[shown] = true
			}
		}
		return nil
	})
	for i, column := range r.columns {
		if len(own[i]) == 0 {
			own[i] = pick(column, orders, marks)
		}
		if column.isOwnKey() {
			column.shared = keys.shared
		}
		setting := pick(column, &column.dates.Format, &column.numbers.Decimal)
		*setting = cmp.Or(*setting, own[i].verdict())
	}
	return err
}

// pick chooses between what serves dates and what serves numbers.
func pick[T any](c *column, forDates, forNumbers T) T {
	if c.Type == kinds.Date || c.Type == kinds.Time {
		return forDates
	}
	return forNumbers
}

// shows gives the only reading with which the row's cell makes sense, or "".
func (c *column) shows(row *source.Row) string {
	switch c.Type {
	case kinds.Date, kinds.Time, kinds.Integer, kinds.Amount:
		if cell := c.cell(row, 0); cell.Kind == source.Text && cell.Text != "" {
			return pick(c, c.dates.Shows, c.numbers.Shows)(cell.Text)
		}
	}
	return ""
}
