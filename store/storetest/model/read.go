package model

import (
	"context"
	"reflect"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Read copies a store's whole graph, apart from its terms, which no store lists, and its stamps, which are random.
func Read(ctx context.Context, from store.Reader) (*Graph, error) {
	records, err := ReadRecords(ctx, from)
	return New(domain.Map(records, Unstamped)...), err
}

// Unstamped is the record without its stamp and its provenance, which differ from one store to the next.
func Unstamped[T kinds.Record](record T) T {
	if reflect.ValueOf(record).IsNil() {
		return record
	}
	return Without(record, func(field *kinds.Field) bool { return field.Name == "stamp" || field == field.Kind.Provenance }).(T)
}

// ReadRecords lists all records as they are stored, even those that a Graph would drop.
func ReadRecords(ctx context.Context, from store.Reader) (all []kinds.Record, err error) {
	nodes := map[domain.Kind][]domain.ID{}
	for _, kind := range kinds.All {
		records, err := readKind(ctx, from, kind, nodes)
		if err != nil {
			return nil, err
		}
		all = append(all, KeyOrder(kinds.KeyOf).Sort(slices.DeleteFunc(records, func(record kinds.Record) bool { return record == nil }))...)
	}
	return all, nil
}

// readKind adds to nodes, from which it reads links and attachments.
func readKind(ctx context.Context, from store.Reader, kind *kinds.Kind, nodes map[domain.Kind][]domain.ID) ([]kinds.Record, error) {
	if kind.IsNode() {
		page, err := from.Find(ctx, kind, nil, kind.Order(), domain.Everything)
		if err != nil {
			return nil, err
		}
		keys := domain.Map(page.Items, kinds.KeyOf)
		nodes[kind.Name] = domain.IDs(kind.Name, keys)
		return from.Records(ctx, kind, keys)
	}
	owners := slices.Concat(domain.Map(kind.From.Of, func(of domain.Kind) []domain.ID { return nodes[of] })...)
	if !kind.IsLink() {
		return from.Records(ctx, kind, domain.KeysOf(kind.From.Of[0], owners))
	}
	lists, err := store.Follow[kinds.Record](ctx, from, store.Hop{Link: kind}, owners)
	return slices.Concat(lists...), err
}
