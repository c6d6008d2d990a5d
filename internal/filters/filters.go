// Package filters readies a caller's filter for a store: it checks its size and its scopes at every depth,
// gives merged keys their survivors, and turns the names within it into keys.
package filters

import (
	"context"

	"interlock/domain"
	"interlock/internal/access"
	"interlock/store"
)

// Names finds the keys of the entities that a filter's name stands for.
type Names interface {
	KeysNamed(ctx context.Context, kind domain.Kind, name string) ([]string, error)
}

// Service gives normalised copies, which are never nil. The name of the outermost filter stays, as it also sets the order.
type Service struct {
	Store store.CardReader
	Names Names
}

// Companies readies a filter.
func (s Service) Companies(ctx context.Context, given *domain.CompanyFilter) (*domain.CompanyFilter, error) {
	return ready(ctx, s, new(given.Normalized()), (*survey).outermostCompany)
}

// People readies a filter.
func (s Service) People(ctx context.Context, given *domain.PersonFilter) (*domain.PersonFilter, error) {
	return ready(ctx, s, new(given.Normalized()), (*survey).person)
}

// Jobs readies a filter.
func (s Service) Jobs(ctx context.Context, given *domain.JobFilter) (*domain.JobFilter, error) {
	return ready(ctx, s, new(given.Normalized()), (*survey).job)
}

// Stories readies a filter.
func (s Service) Stories(ctx context.Context, given *domain.StoryFilter) (*domain.StoryFilter, error) {
	return ready(ctx, s, new(given.Normalized()), (*survey).story)
}

func ready[F any](ctx context.Context, s Service, filter *F, visit func(*survey, *F)) (*F, error) {
	found := &survey{}
	if visit(found, filter); found.err != nil {
		return nil, found.err
	}
	// A filter must not reveal a guarded field, such as where an e-mail address works.
	for _, scope := range found.scopes {
		if err := access.Require(ctx, scope); err != nil {
			return nil, err
		}
	}
	if err := found.followMerges(ctx, s.Store); err != nil {
		return nil, err
	}
	added := rewrites{}
	if err := found.addMergedTraits(ctx, s.Store, added); err != nil {
		return nil, err
	}
	if err := found.nameByKeys(ctx, s.Names, added); err != nil {
		return nil, err
	}
	added.apply(found.companies)
	return filter, nil
}
