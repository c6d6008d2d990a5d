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
	found, err := s.store.Nearest(ctx, query)
	if err != nil {
		return nil, err
	}
	r, err := s.recipeOf(ctx, found.Generation)
	if err != nil {
		return nil, err
	} else if r == nil {
		return nil, errNewGeneration
	}
	begun := &search{
		sieve: newSieve(s.store, r), service: s, query: query, generation: found.Generation,
		lists: make([][]store.Neighbour, len(query.To)), widths: make([]int, len(query.To)), floors: make([]float64, len(query.To)),
	}
	for i, account := range query.To {
		begun.accounts = append(begun.accounts, store.CompanyVector{Company: account, Vector: found.Vectors[i]})
		begun.put(i, found.Lists[i], query.First)
	}
	return begun, nil
}

func (s *search) put(account int, list []store.Neighbour, width int) {
	if s.lists[account], s.widths[account] = list, width; len(list) < width {
		s.widths[account] = 0
	} else {
		s.floors[account] = list[width-1].Score
	}
}

// widen searches again for those of the accounts that are wanted, and that have more to give at this width.
func (s *search) widen(ctx context.Context, width func(lists int) int, wanted func(account int) bool) (widened bool, err error) {
	var accounts []int
	for i, had := range s.widths {
		if had > 0 && wanted(i) {
			accounts = append(accounts, i)
		}
	}
	if len(accounts) == 0 {
		return false, nil
	}
	query := s.query
	query.First = width(len(accounts))
	if accounts = slices.DeleteFunc(accounts, func(i int) bool { return s.widths[i] >= query.First }); len(accounts) == 0 {
		return false, nil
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
func (s *search) sift(ctx context.Context, first int, short func() func(account int) bool) error {
	for width, more := s.query.First, true; more; {
		var pairs []pair
		for i, list := range s.lists {
			for _, neighbour := range list {
				pairs = append(pairs, pair{s.accounts[i], neighbour.CompanyVector})
			}
		}
		err := s.learn(ctx, pairs)
		if err != nil {
			return err
		}
		for i := range s.lists {
			s.lists[i] = slices.DeleteFunc(s.lists[i], func(n store.Neighbour) bool { return s.areStrangers(pair{s.accounts[i], n.CompanyVector}) })
		}
		width = max(width, first) * widening
		wider := func(lists int) int { return max(first, min(width, widestList, mostCandidates/lists)) }
		if more, err = s.widen(ctx, wider, short()); err != nil {
			return err
		}
	}
	return nil
}
