package sqlite

import (
	"database/sql/driver"
	"encoding/json"
	"strconv"
	"strings"

	"interlock/domain"
	"interlock/store"
	"interlock/store/adjacency"
)

// params are a statement's numbered parameters.
type params []driver.NamedValue

func args(values ...any) params {
	bound := make(params, 0, len(values))
	bound.add(values...)
	return bound
}

// add appends values that are an int or of one of the driver's types.
func (p *params) add(values ...any) {
	for _, value := range values {
		if whole, ok := value.(int); ok {
			value = int64(whole)
		}
		*p = append(*p, driver.NamedValue{Ordinal: len(*p) + 1, Value: value})
	}
}

// bind adds a value and returns its placeholder.
func (p *params) bind(value any) string {
	p.add(value)
	return "?" + strconv.Itoa(len(*p))
}

// limit binds a LIMIT clause. With a bare parameter there, SQLite plans the statement anew at each run.
func (p *params) limit(rows int) string { return " LIMIT " + p.bind(rows) + " + 0" }

// valuesOf selects the items of a bound list, as the column "value".
func valuesOf(placeholder string) string { return "(SELECT value FROM json_each(" + placeholder + "))" }

// list makes one parameter of many strings, numbers or plain structs, for json_each.
func list[T any](items []T) string {
	if len(items) == 0 {
		return "[]"
	}
	text, _ := json.Marshal(items) // cannot fail for such items
	return string(text)
}

// row yields a result row's columns from left to right. NULL reads as the zero value.
type row struct {
	values []driver.Value
	next   int
	// items counts those of the lists that have been decoded.
	items int
	err   error
}

func (r *row) weight() domain.Weight {
	weight := domain.Weight{Rest: store.RowOverhead(len(r.values) + r.items)}
	for _, value := range r.values {
		switch value := value.(type) {
		case string:
			weight.AddText(len(value))
		case []byte:
			weight.AddText(len(value))
		}
	}
	return weight
}

func column[T any](r *row) (T, bool) {
	value, ok := r.values[r.next].(T)
	r.next++
	return value, ok
}

func (r *row) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

func (r *row) text() string {
	text, _ := column[string](r)
	return text
}

func (r *row) int64() int64 {
	whole, _ := column[int64](r)
	return whole
}

func (r *row) int() int { return int(r.int64()) }

func (r *row) bool() bool { return r.int64() != 0 }

func (r *row) ref() adjacency.Ref { return adjacency.Ref(r.int64()) }

func (r *row) id() uint32 { return uint32(r.int64()) }

func listColumn[T any](r *row) []T {
	text := r.text()
	if text == "" || text == "[]" {
		return nil
	}
	var items []T
	r.fail(json.Unmarshal([]byte(text), &items))
	r.items += len(items)
	return items
}

// texts is a quicker listColumn for what list wrote: without an escape, no item holds a quote.
func (r *row) texts() []string {
	text, _ := r.values[r.next].(string)
	if !strings.HasPrefix(text, `["`) || !strings.HasSuffix(text[2:], `"]`) || strings.Contains(text, `\`) {
		return listColumn[string](r)
	}
	items := strings.Split(text[2:len(text)-2], `","`)
	r.next, r.items = r.next+1, r.items+len(items)
	return items
}
