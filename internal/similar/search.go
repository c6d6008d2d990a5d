package similar

import (
	"context"
	"errors"
	"slices"

	"interlock/domain"
	"interlock/store"
)

var errNewGeneration = errors.New("the vectors changed during a search")

// search holds each account's nearest companies, all of one generation.
type search struct {
	*sieve
	service    *Service
	query      store.NearestQuery
	generation int
	accounts   []store.CompanyVector
	lists      [][]store.Neighbour
	// spares are what the store gave beyond each list, at little cost.
	spares [][]store.Neighbour
	// widths is how many companies each list was asked for, or 0 if it has all that there are.
	widths []int
	// floors is the score of the last company that each list had.
	floors []float64
}

// searching gives answer a search with the first nearest of each account, and another if the generation changes.
func searching[T any](ctx context.Context, s *Service, query store.NearestQuery, answer func(*search) (T, error)) (found T, err error) {
	for err = errNewGeneration; errors.Is(err, errNewGeneration); {
		var begun *search
		if begun, err = s.begin(ctx, query); err == nil {
			found, err = answer(begun)
		}
	}
	return found, err
}

func (s *Service) begin(ctx context.Context, query store.NearestQuery) (*search, error) {
	query.Spare = max(0, widest(len(query.To))-query.First)
	found, err := s.store.Nearest(ctx, query)
	if err != nil {
		return nil, err
	}
	r, err := s.recipeOf(ctx, found.Generation)
	if err != nil {
		return nil, err
	}
	begun := &search{
		sieve: newSieve(s.store, r), service: s, query: query, generation: found.Generation,
		lists: make([][]store.Neighbour, len(query.To)), spares: make([][]store.Neighbour, len(query.To)),
		widths: make([]int, len(query.To)), floors: make([]float64, len(query.To)),
	}
	for i, account := range query.To {
		begun.accounts = append(begun.accounts, store.CompanyVector{Company: account, Vector: found.Vectors[i]})
		begun.put(i, found.Lists[i], query.First)
	}
	return begun, nil
}

func (s *search) put(account int, list []store.Neighbour, width int) {
	s.lists[account], s.spares[account] = list[:min(width, len(list))], list[min(width, len(list)):]
	if s.widths[account] = width; len(list) < width {
		s.widths[account] = 0
	} else {
		s.floors[account] = list[width-1].Score
	}
}

// extend widens a list from its spares, if it has any. They reach as far as widest.
func (s *search) extend(account, width int) bool {
	spares, wanted := s.spares[account], width-s.widths[account]
	if len(spares) == 0 || width > widest(len(s.lists)) {
		return false
	}
	taken := spares[:min(wanted, len(spares))]
	s.lists[account], s.spares[account] = slices.Concat(s.lists[account], taken), spares[len(taken):]
	if s.widths[account], s.floors[account] = width, taken[len(taken)-1].Score; len(taken) < wanted {
		s.widths[account] = 0
	}
	return true
}

// widen searches again for the accounts whose lists are empty, or short and not yet below the bar, if they have more to give at this width.
func (s *search) widen(ctx context.Context, first, width int, bar float64) (widened bool, err error) {
	var accounts []int
	for i, had := range s.widths {
		if length := len(s.lists[i]); had > 0 && (length == 0 || length < first && s.floors[i] >= bar) {
			accounts = append(accounts, i)
		}
	}
	query := s.query
	query.First = max(first, min(width, widest(len(s.lists))))
	query.Spare = max(0, widest(len(s.lists))-query.First)
	if accounts = slices.DeleteFunc(accounts, func(i int) bool { return s.widths[i] >= query.First }); len(accounts) == 0 {
		return false, nil
	}
	if accounts = slices.DeleteFunc(accounts, func(i int) bool { return s.extend(i, query.First) }); len(accounts) == 0 {
		return true, nil
	}
	query.To = domain.Map(accounts, func(i int) string { return s.query.To[i] })
	more, err := s.service.store.Nearest(ctx, query)
	if err != nil {
		return false, err
	} else if more.Generation != s.generation {
		return false, errNewGeneration
	}
	for j, i := range accounts {
		s.put(i, more.Lists[j], query.First)
	}
	return true, nil
}

// sift takes the strangers out of every list, and widens the search for the accounts that are then short.
func (s *search) sift(ctx context.Context, first int, bar func() float64) error {
	for width, more := s.query.First, true; more; {
		err := s.dropStrangers(ctx)
		if err != nil {
			return err
		}
		width = max(width, first) * widening
		if more, err = s.widen(ctx, first, width, bar()); err != nil {
			return err
		}
	}
	return nil
}

func (s *search) dropStrangers(ctx context.Context) error {
	if err := s.learn(ctx, domain.Map(s.listed(s.lists), prospect.both)); err != nil {
		return err
	}
	for i := range s.lists {
		s.lists[i] = slices.DeleteFunc(s.lists[i], func(n store.Neighbour) bool { return s.areStrangers(pair{s.accounts[i], n.CompanyVector}) })
	}
	return nil
}
