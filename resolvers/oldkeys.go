package resolvers

import (
	"cmp"
	"context"
	"slices"

	"interlock/domain"
	"interlock/internal/claims"
)

// A merged key names its survivor wherever a caller gives it. Ids that come from the store are read as they are.

// orBySurvivors runs a read on some ids and, if it misses while one of them is a merged key, again on their survivors.
func (r *resolver) orBySurvivors(ctx context.Context, ids []domain.ID, read func([]domain.ID) (missed bool, err error)) error {
	missed, failure := read(ids)
	if !missed {
		return failure
	}
	survivors, err := claims.Survivors(ctx, r.Store, ids)
	if err != nil || slices.Equal(survivors, ids) {
		return cmp.Or(err, failure)
	}
	_, err = read(survivors)
	return err
}

// findNamed is find for a caller's ids.
func (r *resolver) findNamed(ctx context.Context, ids []domain.ID) (found, error) {
	ids = domain.Distinct(ids)
	nodes, err := claims.Named(ctx, r.Store, ids)
	return foundAs(ctx, ids, nodes), err
}
