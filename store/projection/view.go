package projection

import (
	"context"
	"errors"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
	"interlock/store/adjacency"
)

var errNotHeld = errors.New("a node that only the store has is gone from there")

// view answers reads from one state of the copy, and charges the meter as a store does.
type view struct {
	ground
	adjacency.Walker
}

func (h *held) view(from store.Store) view {
	g := ground{h, from}
	return view{g, adjacency.Walker{Graph: h.graph, Ground: g}}
}

func (v view) Nodes(ctx context.Context, ids []domain.ID) ([]kinds.Record, error) {
	return v.Rows(ctx, domain.Map(ids, func(node domain.ID) adjacency.Row {
		if id := v.find(node); id != 0 {
			return adjacency.Row{Kind: kinds.Named(node.Kind), ID: id}
		}
		return adjacency.Row{}
	}))
}

// Records takes a kind that isHeldWhole.
func (v view) Records(ctx context.Context, kind *kinds.Kind, keys []string) ([]kinds.Record, error) {
	return v.Nodes(ctx, domain.IDs(kind.Name, keys))
}

// ground implements adjacency.Ground. Filters are the store's to apply.
type ground struct {
	*held
	from store.Store
}

func (g ground) Refs(_ context.Context, ids []domain.ID) ([]adjacency.Ref, error) {
	return domain.Map(ids, g.ref), nil
}

// Rows unpacks each record once, since lists from many nodes meet the same ones.
func (g ground) Rows(ctx context.Context, rows []adjacency.Row) ([]kinds.Record, error) {
	known := make(map[adjacency.Row]kinds.Record, len(rows))
	if err := g.readLong(ctx, rows, known); err != nil {
		return nil, err
	}
	meter, records := domain.MeterOf(ctx), make([]kinds.Record, len(rows))
	for i, row := range rows {
		if records[i] = known[row]; records[i] != nil || row.Kind == nil {
			continue
		}
		var weight domain.Weight
		records[i] = g.record(row.Kind, row.ID, &weight)
		known[row] = records[i]
		if err := meter.Read(1, weight); err != nil {
			return nil, err
		}
	}
	return records, nil
}

// readLong asks the store for the nodes that are too long to be held.
func (g ground) readLong(ctx context.Context, rows []adjacency.Row, into map[adjacency.Row]kinds.Record) error {
	var long []adjacency.Row
	for _, row := range rows {
		if row.Kind != nil && g.shelf(row.Kind).long.One(row.ID) {
			long = append(long, row)
		}
	}
	if long == nil {
		return nil
	}
	nodes, err := g.from.Nodes(ctx, domain.Map(long, func(row adjacency.Row) domain.ID {
		return domain.ID{Kind: row.Kind.Name, Key: string(g.key(row.Kind, row.ID))}
	}))
	if err == nil && slices.Contains(nodes, nil) {
		return errNotHeld
	}
	for i, node := range nodes {
		into[long[i]] = node
	}
	return err
}

func (g ground) Passing(ctx context.Context, kind *kinds.Kind, where store.Predicate) ([]uint32, error) {
	keys, err := g.from.Keys(ctx, kind, where)
	return domain.Map(domain.IDs(kind.Name, keys), g.find), err
}
