package similar

import (
	"cmp"
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/internal/similar/fastrp"
)

// reason is something that a company has, with the feature that it stands for.
type reason[T any] struct {
	shown   T
	feature string
}

// SharedTraits lists the traits of each pair's first company that the second has too, those that weigh most in the vectors first.
func (s *Service) SharedTraits(ctx context.Context, pairs [][2]string) ([][]*kinds.Trait, error) {
	r, _, err := s.currentRecipe(ctx)
	if err != nil {
		return nil, err
	}
	traits, err := s.traitsIn(ctx, pairs)
	if err != nil {
		return nil, err
	}
	shared, err := inCommon(ctx, s, pairs, func(company string) []reason[domain.ID] {
		return domain.Map(traits[company], func(trait domain.ID) reason[domain.ID] {
			feature, _ := r.featureOf(traitTerm(trait))
			return reason[domain.ID]{trait, feature}
		})
	})
	if err != nil {
		return nil, err
	}
	ids := domain.Distinct(slices.Concat(shared...))
	nodes, err := s.store.Nodes(ctx, ids)
	found := make(map[domain.ID]*kinds.Trait, len(ids))
	for i, trait := range kinds.As[*kinds.Trait](nodes) {
		found[ids[i]] = trait
	}
	return domain.Map(shared, func(ids []domain.ID) []*kinds.Trait {
		ids = slices.DeleteFunc(ids, func(id domain.ID) bool { return found[id] == nil }) // just deleted
		return domain.Map(ids, func(id domain.ID) *kinds.Trait { return found[id] })
	}), err
}

// SharedWords lists the words that both companies of each pair have, as the first spells them, those that weigh most in the vectors first.
func (s *Service) SharedWords(ctx context.Context, pairs [][2]string) ([][]string, error) {
	traits, err := s.traitsIn(ctx, pairs)
	if err != nil {
		return nil, err
	}
	words := map[string][]reason[string]{}
	err = walkCompanies(ctx, s.store, companiesIn(pairs), func(companies []*kinds.Company) error {
		for _, company := range companies {
			words[company.Key] = domain.Map(wordsOf(company.Description, traits[company.Key]), func(word string) reason[string] {
				return reason[string]{word, wordTerm(word)}
			})
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return inCommon(ctx, s, pairs, func(company string) []reason[string] { return words[company] })
}

func companiesIn(pairs [][2]string) []string {
	companies := []string{}
	for _, pair := range pairs {
		companies = append(companies, pair[:]...)
	}
	return domain.Distinct(companies)
}

func (s *Service) traitsIn(ctx context.Context, pairs [][2]string) (map[string][]domain.ID, error) {
	companies := companiesIn(pairs)
	lists, err := readTraits(ctx, s.store, domain.IDs(domain.KindCompany, companies))
	traits := make(map[string][]domain.ID, len(lists))
	for i, list := range lists {
		traits[companies[i]] = list
	}
	return traits, err
}

// inCommon lists the reasons of each pair's first company whose features the second has too, the weightiest first.
func inCommon[T any](ctx context.Context, s *Service, pairs [][2]string, reasonsOf func(company string) []reason[T]) ([][]T, error) {
	featureOf := func(r reason[T]) string { return r.feature }
	shared := domain.Map(pairs, func(pair [2]string) []reason[T] {
		theirs := domain.SetOf(domain.Map(reasonsOf(pair[1]), featureOf))
		return domain.DistinctBy(slices.DeleteFunc(slices.Clone(reasonsOf(pair[0])), func(r reason[T]) bool { return !theirs[r.feature] }), featureOf)
	})
	features := domain.Distinct(domain.Map(slices.Concat(shared...), featureOf))
	stored, err := s.store.VectorFeatures(ctx, features)
	weights := make(map[string]float32, len(stored))
	for i, encoded := range stored {
		weights[features[i]] = fastrp.WeightOf(encoded)
	}
	return domain.Map(shared, func(reasons []reason[T]) []T {
		slices.SortStableFunc(reasons, func(a, b reason[T]) int { return cmp.Compare(weights[b.feature], weights[a.feature]) })
		return domain.Map(reasons, func(r reason[T]) T { return r.shown })
	}), err
}
