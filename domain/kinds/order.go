package kinds

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"interlock/domain"
)

// Order goes by a field, with unknown values last either way, and then by ascending key. The zero Order goes by key alone.
type Order struct {
	By         *Field
	Descending bool
}

// Order is that in which records of the kind are listed.
func (k *Kind) Order() Order { return Order{k.Field(k.Descending), k.Descending != ""} }

// Position is the record's place in its kind's own order.
func Position[T Record](record T) domain.Position { return record.kind().Order().Position(record) }

// Position is the record's place in the order.
func (o Order) Position(record Record) domain.Position {
	position := domain.Position{Key: KeyOf(record)}
	if o.By == nil {
		return position
	}
	switch value := o.By.Get(record).(type) {
	case string:
		position.Text = value
	case int64:
		position.Number = new(float64(value))
	case float64:
		position.Number = &value
	case time.Time:
		position.Time = &value
	}
	return position
}

// Sort puts records in the order. It reads each one's position only once.
func (o Order) Sort(records []Record) {
	if len(records) < 2 {
		return
	}
	type placed struct {
		record Record
		at     domain.Position
	}
	list := domain.Map(records, func(record Record) placed { return placed{record, o.Position(record)} })
	slices.SortFunc(list, func(a, b placed) int { return o.compare(a.at, b.at) })
	for i := range list {
		records[i] = list[i].record
	}
}

// Behind reports whether a record comes after a position.
func (o Order) Behind(record Record, position domain.Position) bool {
	return o.compare(o.Position(record), position) > 0
}

func (o Order) compare(a, b domain.Position) int {
	known := func(p domain.Position) bool { return p.Text != "" || p.Number != nil || p.Time != nil }
	values := strings.Compare(a.Text, b.Text)
	switch {
	case known(a) && !known(b):
		return -1
	case known(b) && !known(a):
		return 1
	case a.Number != nil && b.Number != nil:
		values = cmp.Compare(*a.Number, *b.Number)
	case a.Time != nil && b.Time != nil:
		values = a.Time.Compare(*b.Time)
	}
	if o.Descending {
		values = -values
	}
	return cmp.Or(values, strings.Compare(a.Key, b.Key))
}
