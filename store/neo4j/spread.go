package neo4j

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"interlock/domain"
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

func (r spreadReader) Nodes(ctx context.Context, ids []domain.ID) ([]domain.Node, error) {
	return spread(r.Store, ids, func(some []domain.ID) ([]domain.Node, error) { return r.Store.Nodes(ctx, some) })
}

func (r spreadReader) Exist(ctx context.Context, kind domain.Kind, keys []string) ([]bool, error) {
	return spread(r.Store, keys, func(some []string) ([]bool, error) { return r.Store.Exist(ctx, kind, some) })
}

func (r spreadReader) Maids(ctx context.Context, people []string) ([][]string, error) {
	return spread(r.Store, people, func(some []string) ([][]string, error) { return r.Store.Maids(ctx, some) })
}

func (r spreadReader) EmploymentsByKey(ctx context.Context, keys []string) ([]*domain.Employment, error) {
	return spread(r.Store, keys, func(some []string) ([]*domain.Employment, error) { return r.Store.EmploymentsByKey(ctx, some) })
}

func (r spreadReader) Employments(ctx context.Context, of domain.Kind, keys []string, statuses []domain.JobStatus, window domain.Window) ([]domain.Page[*domain.Employment], error) {
	return spread(r.Store, keys, func(some []string) ([]domain.Page[*domain.Employment], error) {
		return r.Store.Employments(ctx, of, some, statuses, window)
	})
}

func (r spreadReader) TraitLinks(ctx context.Context, companies []string, kinds []domain.Kind) ([][]domain.TraitLink, error) {
	return spread(r.Store, companies, func(some []string) ([][]domain.TraitLink, error) { return r.Store.TraitLinks(ctx, some, kinds) })
}

func (r spreadReader) Articles(ctx context.Context, stories []string) ([]*domain.Article, error) {
	return spread(r.Store, stories, func(some []string) ([]*domain.Article, error) { return r.Store.Articles(ctx, some) })
}

func (r spreadReader) StoryLinks(ctx context.Context, stories []string) ([][]domain.StoryLink, error) {
	return spread(r.Store, stories, func(some []string) ([][]domain.StoryLink, error) { return r.Store.StoryLinks(ctx, some) })
}
