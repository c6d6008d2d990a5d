package sqlite

import (
	"context"

	"interlock/domain"
	"interlock/store"
	"interlock/store/sqlite/adjacency"
)

// Histories implements store.HistoryReader.
func (s *Store) Histories(ctx context.Context, of []domain.ID, now store.Present) (histories [][]store.History, err error) {
	if len(of) == 0 {
		return nil, nil
	}
	err = s.follower.walk(ctx, func(r reader, graph *adjacency.Graph) error {
		refs, err := r.refs(ctx, of)
		if err == nil {
			histories, err = graph.Histories(ctx, refs, now)
		}
		return err
	})
	return histories, err
}
