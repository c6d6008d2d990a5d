package neo4j

import (
	"cmp"
	"context"

	"interlock/domain"
	"interlock/store"
)

// rowsPerRecord lets the meter see a result part by part. It is no less, as the driver starts timers and goroutines for each record.
const rowsPerRecord = 200

const inRecords = `
WITH row LIMIT $maxRows
WITH collect(row) AS rows
UNWIND range(0, size(rows) - 1, $rowsPerRecord) AS at
RETURN rows[at..at + $rowsPerRecord]`

// readRows reads each row that a statement binds.
func (s *Store) readRows(ctx context.Context, st statement) (list, error) {
	st.cypher += inRecords
	st.params = merged(params{"maxRows": domain.MeterOf(ctx).RowsLeft() + 1, "rowsPerRecord": rowsPerRecord}, st.params)
	rows, err := s.read(ctx, st)
	if err = cmp.Or(err, s.fillStubs(ctx, rows)); err != nil {
		return nil, err
	}
	return rows, nil
}

// A group is a number, and the rows between it and the next.
type group struct {
	number int
	rows   list
}

// readGroups is readRows for several lists, each led by a number.
func (s *Store) readGroups(ctx context.Context, st statement) (groups []group, err error) {
	rows, err := s.readRows(ctx, st)
	start := 0
	for i, row := range rows {
		if number, leads := row.(int64); leads {
			groups, start = append(groups, group{number: int(number)}), i+1
		} else {
			groups[len(groups)-1].rows = rows[start : i+1]
		}
	}
	return groups, err
}

// charge has the context's meter account for a record.
func charge(ctx context.Context, record list) error {
	meter := domain.MeterOf(ctx)
	if meter == nil {
		return nil
	}
	var weight domain.Weight
	weigh(&weight, record)
	return meter.Read(len(record), weight)
}

func weigh(sum *domain.Weight, values list) {
	sum.Rest += store.RowOverhead(len(values))
	for _, value := range values {
		switch value := value.(type) {
		case string:
			sum.AddText(len(value))
		case []byte:
			sum.AddText(len(value))
		case []any:
			weigh(sum, value)
		}
	}
}
