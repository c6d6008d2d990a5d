package sqlite

import (
	"math"
	"strconv"
	"strings"
	"time"

	"interlock/domain"
	"interlock/domain/kinds"
)

// ordering is a list's order as its index has it.
type ordering struct {
	// column comes before the key; "" if the list goes by key alone.
	column string
	// backwards says that the column is read in descending order. Only a text is: others are stored negated.
	backwards bool
	// value and key are placeholders for the position that the window starts behind; "" if there is none.
	value, key string
}

// orderColumn has unknown values last.
func orderColumn(order kinds.Order) string {
	switch {
	case order.By == nil:
		return ""
	case order.By.Type == kinds.Date, order.By.Type == kinds.Time:
		return "recency"
	case order.By.Type == kinds.Text:
		return order.By.SQL
	case order.Descending:
		return order.By.SQL + "_down"
	default:
		return order.By.SQL + "_up"
	}
}

func (q *draft) ordering(order kinds.Order, after *domain.Position) ordering {
	o := ordering{column: orderColumn(order), backwards: order.By != nil && order.Descending && order.By.Type == kinds.Text}
	if after != nil {
		o.value, o.key = q.bind(orderValue(order, after)), q.bind(after.Key)
	}
	return o
}

// orderValue is the position's value in the order's column.
func orderValue(order kinds.Order, at *domain.Position) any {
	switch {
	case order.By == nil, order.By.Type == kinds.Text:
		return at.Text
	case order.By.Type == kinds.Time:
		return timeRecency(at.Time)
	case order.By.Type == kinds.Date:
		return dateRecency(at.Text)
	case at.Number == nil:
		return math.Inf(1)
	case order.Descending:
		return -*at.Number
	default:
		return *at.Number
	}
}

// terms gives, for a row and SQL for its key, a continuation of a WHERE clause, and an ORDER BY clause.
// The first must precede other tests: of two bounds, SQLite enters an index at the one that is written first.
func (o ordering) terms(row, key string) (behind, sorted string) {
	leading := row + "." + o.column
	switch {
	case o.column == "":
		behind, sorted = key+" > "+o.key, key
	case o.backwards:
		behind, sorted = leading+" <= "+o.value+" AND ("+leading+" < "+o.value+" OR "+key+" > "+o.key+")", leading+" DESC, "+key
	default:
		behind, sorted = "("+leading+", "+key+") > ("+o.value+", "+o.key+")", leading+", "+key
	}
	if o.key == "" {
		behind = "TRUE"
	}
	return " AND " + behind, " ORDER BY " + sorted
}

// dateRecency orders dates as descending text does.
func dateRecency(date string) int64 {
	digits := strings.ReplaceAll(date, "-", "") + "00000000"
	number, _ := strconv.ParseInt(digits[:len("yyyymmdd")], 10, 64)
	return -number
}

// undated is the recency of a story without a time.
const undated = math.MaxInt64

func timeRecency(instant *time.Time) int64 {
	if instant == nil {
		return undated
	}
	return -instant.UnixMicro()
}

// recencyRange is the recencies that a period admits, both ends included.
func recencyRange(since, until *time.Time) (least, most int64) {
	roundedUp := func(t *time.Time) int64 { return timeRecency(new(t.Add(time.Microsecond - 1))) }
	least, most = math.MinInt64, undated
	if until != nil {
		least, most = roundedUp(until)+1, undated-1
	}
	if since != nil {
		most = roundedUp(since)
	}
	return least, most
}
