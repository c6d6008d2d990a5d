package similar

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Match is a company that is like another.
type Match struct {
	Company   string
	SimilarTo string
	// Score is the cosine of their vectors, to six places.
	Score float64
}

// compareMatches puts the higher score first, and settles ties by key.
func compareMatches(a, b Match) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), strings.Compare(a.Company, b.Company), strings.Compare(a.SimilarTo, b.SimilarTo))
}

func matchesOf(company string, neighbours []store.Neighbour) []Match {
	return domain.Map(neighbours, func(n store.Neighbour) Match { return Match{n.Company, company, n.Score} })
}

// ToEach lists, for each company, the first companies in scope that are most like it.
func (s *Service) ToEach(ctx context.Context, companies []string, where store.Predicate, first int) ([][]Match, error) {
	matches := make([][]Match, len(companies))
	if first == 0 {
		return matches, nil
	}
	found, err := s.store.Nearest(ctx, store.NearestQuery{To: companies, Where: where, First: first})
	if err != nil {
		return nil, err
	}
	for i, neighbours := range found.Lists {
		matches[i] = matchesOf(companies[i], neighbours)
	}
	return matches, nil
}

// ToAny lists the first companies in scope that are most like any of the accounts,
// other than those and exclude. A company's score is its best over the accounts.
// Each account's own best match has a place before any second best has one, so that
// an account in a crowded industry cannot fill the page alone.
func (s *Service) ToAny(ctx context.Context, accounts, exclude []string, where store.Predicate, first int) ([]Match, error) {
	accounts = slices.Compact(slices.Sorted(slices.Values(accounts)))
	exist, err := s.store.Exist(ctx, kinds.Companies, accounts)
	if err != nil {
		return nil, err
	}
	if i := slices.Index(exist, false); i >= 0 {
		return nil, domain.NotFound(domain.ID{Kind: domain.KindCompany, Key: accounts[i]})
	}
	if len(accounts) == 0 || first == 0 {
		return nil, nil
	}
	query := store.NearestQuery{To: accounts, Where: where, Except: slices.Concat(accounts, exclude), First: first}
	found, err := s.nearestToAny(ctx, query)
	if err != nil {
		return nil, err
	}
	page := domain.Map(choose(found.Lists, first), closestAccount(accounts, found.Vectors))
	slices.SortFunc(page, compareMatches)
	return page, nil
}

// nearestToAny finds as many of each account's neighbours as can matter. Among
// many accounts each gives few, so it first asks for those, and then for a whole
// page only where an account's last neighbour is still good enough for the page.
func (s *Service) nearestToAny(ctx context.Context, query store.NearestQuery) (store.Neighbourhoods, error) {
	few := query
	few.First = min(query.First, 10+2*query.First/len(query.To))
	found, err := s.store.Nearest(ctx, few)
	if err != nil || few.First == query.First {
		return found, err
	}
	bar := -1.0
	if best := ranked(slices.Concat(found.Lists...)); len(best) >= query.First {
		bar = best[query.First-1].Score
	}
	var unfinished []int
	for i, list := range found.Lists {
		if len(list) == few.First && list[len(list)-1].Score >= bar {
			unfinished = append(unfinished, i)
		}
	}
	if len(unfinished) == 0 {
		return found, nil
	}
	rest := query
	rest.To = domain.Map(unfinished, func(i int) string { return query.To[i] })
	more, err := s.store.Nearest(ctx, rest)
	if err != nil {
		return found, err
	}
	if more.Generation != found.Generation {
		return s.nearestToAny(ctx, query)
	}
	for j, i := range unfinished {
		found.Lists[i] = more.Lists[j]
	}
	return found, nil
}

// choose takes the heads of the lists, best first, and then the best of the rest.
func choose(lists [][]store.Neighbour, first int) []store.Neighbour {
	var heads []store.Neighbour
	for _, list := range lists {
		heads = append(heads, list[:min(1, len(list))]...)
	}
	chosen := domain.DistinctBy(append(ranked(heads), ranked(slices.Concat(lists...))...), companyOf)
	return chosen[:min(first, len(chosen))]
}

// ranked sorts the neighbours, and returns each company once, with its best score.
func ranked(neighbours []store.Neighbour) []store.Neighbour {
	slices.SortFunc(neighbours, store.Neighbour.Compare)
	return domain.DistinctBy(neighbours, companyOf)
}

func companyOf(neighbour store.Neighbour) string { return neighbour.Company }

// closestAccount matches a company with the account that it is most like, which need not be the one that found it.
func closestAccount(accounts []string, vectors []store.Vector) func(store.Neighbour) Match {
	lengths := domain.Map(vectors, store.Vector.Length)
	return func(neighbour store.Neighbour) Match {
		best, length := Match{Company: neighbour.Company, Score: -2}, neighbour.Vector.Length()
		for i, vector := range vectors {
			if vector == nil {
				continue
			}
			if score := store.Score(vector.Dot(neighbour.Vector), lengths[i], length); score > best.Score {
				best.SimilarTo, best.Score = accounts[i], score
			}
		}
		return best
	}
}
