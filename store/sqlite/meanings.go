package sqlite

import (
	"context"
	"maps"
	"slices"

	"interlock/store"
)

// Meanings implements store.Meanings.
func (s *Store) Meanings(ctx context.Context, keys []string) ([]store.Vector, error) {
	const text = "SELECT k.key, m.vector FROM json_each(?1) k CROSS JOIN meaning m ON m.key = k.value"
	return onePerKey(ctx, s.reader, len(keys), statement{"meanings", text, args(list(keys))}, func(r *row) store.Vector { return r.bytes() })
}

// KeepMeanings implements store.Meanings.
func (s *Store) KeepMeanings(ctx context.Context, vectors map[string]store.Vector) error {
	if len(vectors) == 0 {
		return nil
	}
	return s.writeAside(ctx, func(w *writer) {
		insert(w, replacing("meaning", "key, vector"), slices.Sorted(maps.Keys(vectors)), func(add adder, key string) {
			add(key, []byte(vectors[key]))
		})
	})
}

// MeaningKeys implements store.Meanings.
func (s *Store) MeaningKeys(ctx context.Context, after string, first int) ([]string, error) {
	const text = "SELECT key FROM meaning WHERE key > ?1 ORDER BY key LIMIT ?2 + 0"
	return all(ctx, s.reader, statement{"meaning-keys", text, args(after, first)}, (*row).text)
}

// ForgetMeanings implements store.Meanings.
func (s *Store) ForgetMeanings(ctx context.Context, keys []string) error {
	if len(keys) == 0 {
		return nil
	}
	return s.writeAside(ctx, func(w *writer) {
		deleteRows(w, "meaning", "key", keys, func(key string) []any { return []any{key} })
	})
}
