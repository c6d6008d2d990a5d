package similar

import (
	"cmp"
	"context"
	"slices"

	"interlock/domain"
	"interlock/internal/similar/fastrp"
)

// SharedTraits lists the traits that both companies of each pair have, those that weigh most in the vectors first.
func (s *Service) SharedTraits(ctx context.Context, pairs [][2]string) ([][]domain.Trait, error) {
	traits, err := s.traitsOf(ctx, pairs)
	if err != nil {
		return nil, err
	}
	shared := make([][]domain.Trait, len(pairs))
	for i, pair := range pairs {
		shared[i] = common(traits[pair[0]], traits[pair[1]])
	}
	weights, err := s.weightsOf(ctx, domain.Distinct(slices.Concat(shared...)))
	if err != nil {
		return nil, err
	}
	for _, list := range shared {
		slices.SortStableFunc(list, func(a, b domain.Trait) int { return cmp.Compare(weights[b], weights[a]) })
	}
	return shared, nil
}

func (s *Service) traitsOf(ctx context.Context, pairs [][2]string) (map[string][]domain.Trait, error) {
	var companies []string
	for _, pair := range pairs {
		companies = append(companies, pair[:]...)
	}
	companies = domain.Distinct(companies)
	links, err := s.store.TraitLinks(ctx, companies, nil)
	traits := make(map[string][]domain.Trait, len(links))
	for i := range links {
		traits[companies[i]] = presentTraits(links[i])
	}
	return traits, err
}

// common intersects two lists that go by id.
func common(some, others []domain.Trait) []domain.Trait {
	var both []domain.Trait
	for _, trait := range some {
		if _, found := slices.BinarySearchFunc(others, trait.ID(), func(t domain.Trait, id domain.ID) int { return t.ID().Compare(id) }); found {
			both = append(both, trait)
		}
	}
	return both
}

// weightsOf gives no weight to a trait that the model does not know.
func (s *Service) weightsOf(ctx context.Context, traits []domain.Trait) (map[domain.Trait]float32, error) {
	features, err := s.store.VectorFeatures(ctx, domain.Map(traits, traitFeature))
	weights := make(map[domain.Trait]float32, len(features))
	for i, encoded := range features {
		weights[traits[i]] = fastrp.WeightOf(encoded)
	}
	return weights, err
}
