package neo4j

import (
	"context"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/store"
)

const meaningLabel = "Meaning"

// Meanings implements store.Meanings.
func (s *Store) Meanings(ctx context.Context, keys []string) ([]store.Vector, error) {
	return each(ctx, s, "meanings", keyed(meaningLabel, keys), `[owner.vector]`, nil, func(row list) store.Vector { return row.bytes(0) })
}

// KeepMeanings implements store.Meanings. It takes no write lock: no plan reads them.
func (s *Store) KeepMeanings(ctx context.Context, vectors map[string]store.Vector) error {
	rows := domain.Map(slices.Sorted(maps.Keys(vectors)), func(key string) row { return nodeRow(key, params{"vector": []byte(vectors[key])}) })
	return s.runEach(ctx, batches(putNodes(meaningLabel, rows)))
}

// MeaningKeys implements store.Meanings.
func (s *Store) MeaningKeys(ctx context.Context, after string, first int) ([]string, error) {
	window := domain.Window{First: first, After: &domain.Position{Key: after}}
	page, err := prefixed(ctx, s, meaningLabel, "", `[n.key]`, window, func(row list) string { return row.key(0) })
	return page.Items, err
}

// ForgetMeanings implements store.Meanings.
func (s *Store) ForgetMeanings(ctx context.Context, keys []string) error {
	return s.runEach(ctx, batches(removeNodes(meaningLabel, domain.Map(keys, func(key string) row { return nodeRow(key, nil) }))))
}
