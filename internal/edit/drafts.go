package edit

import (
	"context"
	"reflect"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// drafts holds records as stored and as the inputs so far leave them, so that a
// key given twice is merged in order and only real differences are written.
type drafts[T any] struct {
	stored, edited map[string]*T
	order          []string
}

func newDrafts[T any](keys []string, records []*T) *drafts[T] {
	d := &drafts[T]{stored: map[string]*T{}, edited: make(map[string]*T, len(keys))}
	for i, record := range records {
		if record != nil {
			d.stored[keys[i]] = record
		}
	}
	return d
}

// draftNodes starts drafts from the stored nodes of one kind.
func draftNodes[T any, P interface {
	*T
	domain.Node
}](ctx context.Context, p *Plan, kind domain.Kind, keys []string) (*drafts[T], error) {
	keys = p.soundKeys(keys)
	nodes, err := store.NodesOf[P](ctx, p.reader, kind, keys)
	return newDrafts(keys, domain.Map(nodes, func(node P) *T { return node })), err
}

// get returns the record as it now stands, or nil.
func (d *drafts[T]) get(key string) *T {
	if record, ok := d.edited[key]; ok {
		return record
	}
	return d.stored[key]
}

// base returns a copy to merge an input into, and whether the key is known.
func (d *drafts[T]) base(key string) (record T, known bool) {
	if current := d.get(key); current != nil {
		return *current, true
	}
	return record, false
}

// put sets a record; nil removes it.
func (d *drafts[T]) put(key string, record *T) {
	if _, ok := d.edited[key]; !ok {
		d.order = append(d.order, key)
	}
	d.edited[key] = record
}

// revision is one record before and after a plan; nil where there is none.
type revision[T any] struct {
	key           string
	before, after *T
}

func (r revision[T]) created() bool { return r.before == nil }

func (r revision[T]) changed() bool {
	return (r.before == nil) != (r.after == nil) || !reflect.DeepEqual(r.before, r.after)
}

// revisions lists every record that was put, changed or not.
func (d *drafts[T]) revisions() []revision[T] {
	return domain.Map(d.order, func(key string) revision[T] { return revision[T]{key, d.stored[key], d.edited[key]} })
}

// differences lists the revisions that change something.
func (d *drafts[T]) differences() []revision[T] {
	return slices.DeleteFunc(d.revisions(), func(r revision[T]) bool { return !r.changed() })
}

// write appends the differences to a store.Changes' lists.
func (d *drafts[T]) write(put *[]*T, remove *[]string) {
	for _, r := range d.differences() {
		if r.after == nil {
			*remove = append(*remove, r.key)
		} else {
			*put = append(*put, r.after)
		}
	}
}

// tally counts every record that was put.
func (d *drafts[T]) tally(p *Plan) {
	for _, r := range d.revisions() {
		if r.after != nil {
			p.count(r.created(), r.changed())
		}
	}
}

// draftLists starts drafts of a list for each key, in which none is nil.
func draftLists(keys []string, lists [][]string) *drafts[[]string] {
	return newDrafts(keys, domain.Map(lists, func(list []string) *[]string { return new(slices.Clip(list)) }))
}

// without returns the distinct items that are not among others.
func without(items, others []string) []string {
	others = domain.Distinct(others)
	return domain.Distinct(slices.Concat(others, items))[len(others):]
}
