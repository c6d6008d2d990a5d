package sqlite

import (
	"context"
	"maps"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// vectorsPerWrite keeps each transaction of a new generation short, so that other writers get their turns.
const vectorsPerWrite = 10_000

// vectorState is the current generation, and how far changes to its vectors have got.
type vectorState struct {
	store.Generation
	revision int
}

func (r reader) vectorState(ctx context.Context) (vectorState, error) {
	const text = "SELECT number, settings, size, drift, revision FROM vector_generation"
	return one(ctx, r, statement{name: "generation", text: text}, func(row *row) vectorState {
		return vectorState{store.Generation{Number: row.int(), Settings: row.text(), Size: row.int(), Drift: row.int()}, row.int()}
	})
}

// Generation implements store.Vectors.
func (s *Store) Generation(ctx context.Context) (store.Generation, error) {
	state, err := s.vectorState(ctx)
	return state.Generation, err
}

// VectorFeatures implements store.Vectors.
func (s *Store) VectorFeatures(ctx context.Context, names []string) ([][]byte, error) {
	const text = `SELECT k.key, f.value FROM vector_generation g CROSS JOIN json_each(?1) k
		CROSS JOIN vector_feature f ON f.generation = g.number AND f.name = k.value`
	return onePerKey(ctx, s.reader, len(names), statement{"vector-features", text, args(list(names))}, (*row).bytes)
}

func (r *row) bytes() []byte {
	bytes, _ := column[[]byte](r)
	return bytes
}

// ReplaceVectors implements store.Vectors. It writes the next generation beside the current one, and then switches.
func (s *Store) ReplaceVectors(ctx context.Context, model store.VectorModel, vectors []store.CompanyVector) error {
	current, err := s.Generation(ctx)
	if err != nil {
		return err
	}
	if err := s.keepOnly(ctx, current.Number); err != nil {
		return err
	}
	next := current.Number + 1
	var writes []func(*writer)
	for names := range slices.Chunk(slices.Sorted(maps.Keys(model.Features)), vectorsPerWrite) {
		writes = append(writes, func(w *writer) {
			insert(w, into("vector_feature", "generation, name, value", ""), names, func(add adder, name string) {
				add(next, name, model.Features[name])
			})
		})
	}
	for batch := range slices.Chunk(vectors, vectorsPerWrite) {
		writes = append(writes, func(w *writer) { w.putVectors(next, 0, batch) })
	}
	writes = append(writes, func(w *writer) {
		const text = "UPDATE vector_generation SET number = ?1, settings = ?2, size = ?3, drift = 0"
		w.exec(statement{"switch-generation", text, args(next, model.Settings, len(vectors))})
	})
	for _, write := range writes {
		if err := s.writeAside(ctx, write); err != nil {
			return err
		}
	}
	return s.keepOnly(ctx, next)
}

// keepOnly deletes every other generation: an old one, or what an interrupted call left.
func (s *Store) keepOnly(ctx context.Context, generation int) error {
	for _, table := range []string{"vector", "vector_feature"} {
		text := "DELETE FROM " + table + " WHERE rowid IN (SELECT rowid FROM " + table + " WHERE generation < ?1 OR generation > ?1 LIMIT ?2)"
		for deleted := vectorsPerWrite; deleted == vectorsPerWrite; {
			err := s.writeAside(ctx, func(w *writer) {
				deleted, w.err = w.conn.exec(ctx, statement{"delete-" + table, text, args(generation, vectorsPerWrite)})
			})
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// UpdateVectors implements store.Vectors.
func (s *Store) UpdateVectors(ctx context.Context, vectors []store.CompanyVector, drift int) error {
	const text = "UPDATE vector_generation SET drift = drift + ?1, revision = revision + 1 WHERE number > 0 RETURNING number, revision"
	return s.writeAside(ctx, func(w *writer) {
		var generation, revision int
		w.query(statement{"revise-generation", text, args(drift)}, func(r *row) { generation, revision = r.int(), r.int() })
		if generation > 0 {
			w.putVectors(generation, revision, vectors)
		}
	})
}

func (w *writer) putVectors(generation, revision int, vectors []store.CompanyVector) {
	var stored []store.CompanyVector
	keys := domain.Map(vectors, func(v store.CompanyVector) string { return v.Company })
	w.query(statement{"resolve", "SELECT k.key" + tables[kinds.Companies].keyed("n"), args(list(keys))}, func(r *row) {
		stored = append(stored, vectors[r.int()])
	})
	insert(w, replacing("vector", "generation, company_key, revision, vector"), stored, func(add adder, v store.CompanyVector) {
		var blob any
		if v.Vector != nil {
			blob = []byte(v.Vector)
		}
		add(generation, v.Company, revision, blob)
	})
}
