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

var errNotHeld = errors.New("the read meets a node that is too long to be held")

// view answers reads from one state of the copy, and charges the meter as a store does.
type view struct {
	*held
	adjacency.Walker
}

func (h *held) view(from store.KeyLister) view {
	return view{h, adjacency.Walker{Graph: h.graph, Ground: ground{h, from}}}
}

func (v view) Nodes(ctx context.Context, ids []domain.ID) ([]kinds.Record, error) {
	return v.rows(ctx, domain.Map(ids, func(node domain.ID) adjacency.Row {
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

// rows unpacks each record once, since lists from many nodes meet the same ones.
func (h *held) rows(ctx context.Context, rows []adjacency.Row) ([]kinds.Record, error) {
	if slices.ContainsFunc(rows, func(row adjacency.Row) bool { return row.Kind != nil && h.shelf(row.Kind).long.One(row.ID) }) {
		return nil, errNotHeld
	}
	meter, records, known := domain.MeterOf(ctx), make([]kinds.Record, len(rows)), make(map[adjacency.Row]kinds.Record, len(rows))
	for i, row := range rows {
		if records[i] = known[row]; records[i] != nil || row.Kind == nil {
			continue
		}
		var weight domain.Weight
		records[i] = h.record(row.Kind, row.ID, &weight)
		if known[row] = records[i]; meter != nil {
			if err := meter.Read(1, weight); err != nil {
				return nil, err
			}
		}
	}
	return records, nil
}

// ground implements adjacency.Ground. Filters are the store's to apply.
type ground struct {
	*held
	from store.KeyLister
}

func (g ground) Refs(_ context.Context, ids []domain.ID) ([]adjacency.Ref, error) {
	return domain.Map(ids, g.ref), nil
}

func (g ground) Rows(ctx context.Context, rows []adjacency.Row) ([]kinds.Record, error) {
	return g.rows(ctx, rows)
}

func (g ground) Passing(ctx context.Context, kind *kinds.Kind, where store.Predicate) ([]uint32, error) {
	keys, err := g.from.Keys(ctx, kind, where)
	return domain.Map(domain.IDs(kind.Name, keys), g.find), err
}
