package neo4j

import (
	"context"
	"errors"

	"interlock/store/nearest"
)

// A vectorLayout says where a generation's vectors are and how to search them. The store
// remembers the latest, and each statement that relies on it also checks that it still holds.
type vectorLayout struct {
	generation, size int
	// index has only its slot where the vectors are too few for it to be asked.
	index vectorIndex
}

var errNewGeneration = errors.New("the generation of vectors has changed")

func (l *vectorLayout) equals(other *vectorLayout) bool {
	return l.generation == other.generation && l.index.equals(other.index)
}

func (s *Store) rememberedLayout(ctx context.Context) (*vectorLayout, error) {
	if layout := s.vectorLayout.Load(); layout != nil {
		return layout, nil
	}
	return s.learnLayout(ctx)
}

func (s *Store) learnLayout(ctx context.Context) (*vectorLayout, error) {
	current, err := s.Generation(ctx)
	if err != nil {
		return nil, err
	}
	layout := &vectorLayout{generation: current.Number, size: current.Size, index: vectorIndex{slot: slotOf(current.Number)}}
	if current.Size > nearest.ExactLimit {
		if layout.index, err = s.vectorIndex(ctx, layout.index.slot); err != nil {
			return nil, err
		}
	}
	s.vectorLayout.Store(layout)
	return layout, nil
}

// thenGeneration reads the generation's number once all rows are collected, and leads them with it.
// Numbers only grow, so if that is still the layout's, no row is of another generation.
const thenGeneration = `
WITH row LIMIT $maxRows
WITH collect(row) AS found
` + matchGeneration + `
UNWIND [coalesce(g.number, 0)] + found AS row`

// readGeneration is readGroups for rows of one generation. The first group has the rows that no number leads.
func (s *Store) readGeneration(ctx context.Context, number int, st statement) ([]group, error) {
	st.cypher += thenGeneration
	groups, err := s.readGroups(ctx, st)
	if err == nil && groups[0].number != number {
		return nil, errNewGeneration
	}
	return groups, err
}
