package similar

import (
	"context"
	"errors"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// A generation is rebuilt once its drift reaches a twentieth of its size. Each
// changed company counts 1. A trait that companies have come to share counts for
// much more, as only a rebuild can learn it: up to 10,000 companies, one is enough.
const (
	sizePerDrift  = 20
	newTraitDrift = 500
)

// Update gives new, changed and deleted companies their vectors from the current
// generation's model, and queues a Rebuild if that is missing or out of date.
func (s *Service) Update(ctx context.Context, companies []string) error {
	return s.revise(ctx, companies, func(m *model, changed int) (int, error) {
		newTraits, err := s.countNewlyShared(ctx, m)
		return changed + newTraits*newTraitDrift, err
	})
}

// Reweigh is Update for companies that have gained or lost jobs, from which a model learns nothing.
func (s *Service) Reweigh(ctx context.Context, companies []string) error {
	return s.revise(ctx, companies, func(*model, int) (int, error) { return 0, nil })
}

func (s *Service) revise(ctx context.Context, companies []string, driftOf func(m *model, changed int) (int, error)) error {
	if len(companies) == 0 {
		return nil
	}
	generation, err := s.store.Generation(ctx)
	if err != nil {
		return err
	}
	if generation.Size == 0 {
		return store.Apply(ctx, s.store, store.RebuildVectorsNow())
	}
	companies = domain.Distinct(companies)
	m, err := s.modelFor(ctx, generation, companies)
	if errors.Is(err, errOtherDimension) {
		return store.Apply(ctx, s.store, store.RebuildVectorsNow())
	} else if err != nil {
		return err
	}
	vectors, err := m.vectors(ctx)
	if err != nil {
		return err
	}
	embedded := domain.SetOf(m.corpus.Items)
	for _, key := range companies {
		if !embedded[key] {
			vectors = append(vectors, store.CompanyVector{Company: key})
		}
	}
	drift, err := driftOf(m, len(companies))
	if err != nil {
		return err
	}
	if err := s.store.UpdateVectors(ctx, vectors, drift); err != nil || (generation.Drift+drift)*sizePerDrift < generation.Size {
		return err
	}
	return store.Apply(ctx, s.store, store.RebuildVectorsNow())
}

// modelFor restores the model of a generation that has vectors, for some companies.
func (s *Service) modelFor(ctx context.Context, generation store.Generation, companies []string) (*model, error) {
	r, err := decodeRecipe(generation.Settings)
	if err != nil {
		return nil, err
	}
	c := newCorpus()
	if err := c.readAmong(ctx, s.store, companies); err != nil {
		return nil, err
	}
	m, err := restore(ctx, s.store, c, r)
	if err != nil || r.Model == "" {
		return m, err
	}
	stored, err := s.store.VectorFeatures(ctx, []string{projectionName})
	if err != nil {
		return nil, err
	}
	p, err := decodeProjection(stored[0], r.meaningEntries())
	if err != nil {
		return nil, err
	}
	m.meanings, err = s.project(ctx, r, p, m.texts())
	return m, err
}

// countNewlyShared counts the corpus's traits that several companies have, yet the model does not know.
func (s *Service) countNewlyShared(ctx context.Context, m *model) (int, error) {
	var unknown []domain.ID
	for _, kind := range domain.TraitKinds {
		for t, term := range m.corpus.Features {
			f := m.featureOfTerm[t]
			if key, is := strings.CutPrefix(term, kindName(kind)+":"); is && f != noFeature && m.embedder.Features[f].Weight == 0 {
				unknown = append(unknown, domain.ID{Kind: kind, Key: key})
			}
		}
	}
	hop := store.Hop{Link: kinds.TraitLinks, At: kinds.To, To: kinds.Companies, Where: present, Nodes: true}
	holders, err := s.store.Links(ctx, hop, unknown, domain.Window{First: 1})
	shared := 0
	for _, page := range holders {
		if page.More {
			shared++
		}
	}
	return shared, err
}
