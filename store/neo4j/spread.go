package neo4j

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// spreadReader shares an import's largest reads among the writers, since Neo4j gives a statement one core.
type spreadReader struct{ *Store }

// spread reads an even part of the keys for each writer, and joins the answers in order.
func spread[K, T any](s *Store, keys []K, read func([]K) ([]T, error)) ([]T, error) {
	parts := slices.Collect(slices.Chunk(keys, max(rowsPerWriter, len(keys)/s.writers+1)))
	answers := make([][]T, len(parts))
	var reads errgroup.Group
	for i, part := range parts {
		reads.Go(func() (err error) {
			answers[i], err = read(part)
			return err
		})
	}
	if err := reads.Wait(); err != nil {
		return nil, err
	}
	return slices.Concat(answers...), nil
}

func (r spreadReader) Records(ctx context.Context, kind *kinds.Kind, keys []string) ([]kinds.Record, error) {
	return spread(r.Store, keys, func(some []string) ([]kinds.Record, error) { return r.Store.Records(ctx, kind, some) })
}

func (r spreadReader) Exist(ctx context.Context, kind *kinds.Kind, keys []string) ([]bool, error) {
	return spread(r.Store, keys, func(some []string) ([]bool, error) { return r.Store.Exist(ctx, kind, some) })
}

func (r spreadReader) Cards(ctx context.Context, place int, tags []int64) ([][]store.Card, error) {
	return spread(r.Store, tags, func(some []int64) ([][]store.Card, error) { return r.Store.Cards(ctx, place, some) })
}

func (r spreadReader) Links(ctx context.Context, hop store.Hop, of []domain.ID, window domain.Window) ([]domain.Page[kinds.Record], error) {
	return spread(r.Store, of, func(some []domain.ID) ([]domain.Page[kinds.Record], error) {
		return r.Store.Links(ctx, hop, some, window)
	})
}
