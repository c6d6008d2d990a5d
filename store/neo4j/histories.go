package neo4j

import (
	"context"

	"interlock/domain"
	"interlock/store"
)

// Histories implements store.HistoryReader.
func (s *Store) Histories(ctx context.Context, of []domain.ID, now store.Present) ([][]store.History, error) {
	return store.HistoriesByLinks(ctx, s, of, now)
}
