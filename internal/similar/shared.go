package similar

import (
	"cmp"
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/similar/fastrp"
)

// SharedTraits lists the traits that both companies of each pair have, those that weigh most in the vectors first.
func (s *Service) SharedTraits(ctx context.Context, pairs [][2]string) ([][]*kinds.Trait, error) {
	shared, err := s.sharedBy(ctx, pairs)
	if err != nil {
		return nil, err
	}
	traits, err := s.weigh(ctx, domain.Distinct(slices.Concat(shared...)))
	return domain.Map(shared, func(ids []domain.ID) []*kinds.Trait {
		ids = slices.DeleteFunc(ids, func(id domain.ID) bool { return traits[id].Trait == nil })
		slices.SortStableFunc(ids, func(a, b domain.ID) int { return cmp.Compare(traits[b].weight, traits[a].weight) })
		return domain.Map(ids, func(id domain.ID) *kinds.Trait { return traits[id].Trait })
	}), err
}

func (s *Service) sharedBy(ctx context.Context, pairs [][2]string) ([][]domain.ID, error) {
	var companies []string
	for _, pair := range pairs {
		companies = append(companies, pair[:]...)
	}
	companies = domain.Distinct(companies)
	lists, err := readTraits(ctx, s.store, domain.IDs(domain.KindCompany, companies))
	traits := make(map[string][]domain.ID, len(lists))
	for i, list := range lists {
		traits[companies[i]] = list
	}
	return domain.Map(pairs, func(pair [2]string) []domain.ID {
		return slices.DeleteFunc(slices.Clone(traits[pair[0]]), func(trait domain.ID) bool {
			_, both := slices.BinarySearchFunc(traits[pair[1]], trait, domain.ID.Compare)
			return !both
		})
	}), err
}

// weighed has no weight if the model does not know the trait, and no Trait if that has just been deleted.
type weighed struct {
	*kinds.Trait
	weight float32
}

func (s *Service) weigh(ctx context.Context, ids []domain.ID) (map[domain.ID]weighed, error) {
	nodes, err := s.store.Nodes(ctx, ids)
	if err != nil {
		return nil, err
	}
	features, err := s.store.VectorFeatures(ctx, domain.Map(ids, traitFeature))
	traits, found := kinds.As[*kinds.Trait](nodes), make(map[domain.ID]weighed, len(ids))
	for i, encoded := range features {
		found[ids[i]] = weighed{traits[i], fastrp.WeightOf(encoded)}
	}
	return found, err
}
