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
	Score          float64
	CloseInMeaning bool
}

// compareMatches puts the higher score first, and settles ties by key.
func compareMatches(a, b Match) int {
	return cmp.Or(cmp.Compare(b.Score, a.Score), strings.Compare(a.Company, b.Company), strings.Compare(a.SimilarTo, b.SimilarTo))
}

// ToEach lists, for each company, the first companies in scope that are most like it.
func (s *Service) ToEach(ctx context.Context, companies []string, where store.Predicate, first int) ([][]Match, error) {
	matches := make([][]Match, len(companies))
	if first == 0 || len(companies) == 0 {
		return matches, nil
	}
	return searching(ctx, s, store.NearestQuery{To: companies, Where: where, First: first}, func(found *search) ([][]Match, error) {
		err := found.sift(ctx, first, func() float64 { return leastScore })
		for i, list := range found.lists {
			matches[i] = domain.Map(list[:min(first, len(list))], func(n store.Neighbour) Match {
				return found.match(pair{found.accounts[i], n.CompanyVector}, n.Score)
			})
		}
		return matches, err
	})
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
	// Among many accounts each gives few, so the search begins with those.
	few := store.NearestQuery{To: accounts, Where: where, Except: slices.Concat(accounts, exclude), First: min(first, 10+2*first/len(accounts))}
	return searching(ctx, s, few, func(found *search) ([]Match, error) { return found.prospects(ctx, first) })
}

// prospects sifts all lists only if a stranger is on the page, as that reads many more companies.
func (s *search) prospects(ctx context.Context, first int) ([]Match, error) {
	if _, err := s.widen(ctx, first, first, s.bar(first)); err != nil {
		return nil, err
	}
	page, err := s.page(ctx, first)
	if err == nil && slices.ContainsFunc(page, func(p prospect) bool { return s.areStrangers(p.pair) }) {
		if err = s.sift(ctx, first, func() float64 { return s.bar(first) }); err == nil {
			page, err = s.page(ctx, first)
		}
	}
	matches := domain.Map(page, func(p prospect) Match { return s.match(p.pair, p.score) })
	slices.SortFunc(matches, compareMatches)
	return matches, err
}

const leastScore = -1.0

// bar is the score that a further neighbour needs to be good enough for the page.
func (s *search) bar(first int) float64 {
	if best := ranked(s.listed(s.lists)); len(best) >= first {
		return best[first-1].score
	}
	return leastScore
}

type prospect struct {
	pair
	score float64
}

func (p prospect) company() string { return p.found.Company }

func (p prospect) both() pair { return p.pair }

// page takes the heads of the lists, best first, and then the best of the rest. Each goes with the account that it is most
// like, which need not be the one that found it. A stranger to the one that found it stays with that.
func (s *search) page(ctx context.Context, first int) ([]prospect, error) {
	heads := domain.Map(s.lists, func(list []store.Neighbour) []store.Neighbour { return list[:min(1, len(list))] })
	page := domain.DistinctBy(append(ranked(s.listed(heads)), ranked(s.listed(s.lists))...), prospect.company)
	page = page[:min(first, len(page))]
	closest := domain.Map(page, closestOf(s.accounts))
	err := s.learn(ctx, domain.Map(slices.Concat(page, closest), prospect.both))
	for i := range page {
		if !s.areStrangers(page[i].pair) && !s.areStrangers(closest[i].pair) {
			page[i] = closest[i]
		}
	}
	return page, err
}

// listed pairs each of the lists' companies with the list's account.
func (s *search) listed(lists [][]store.Neighbour) (all []prospect) {
	for i, list := range lists {
		for _, neighbour := range list {
			all = append(all, prospect{pair{s.accounts[i], neighbour.CompanyVector}, neighbour.Score})
		}
	}
	return all
}

// ranked sorts the prospects, and returns each company once, with its best score.
func ranked(all []prospect) []prospect {
	slices.SortFunc(all, func(a, b prospect) int {
		return compareMatches(Match{Company: a.company(), SimilarTo: a.account.Company, Score: a.score}, Match{Company: b.company(), SimilarTo: b.account.Company, Score: b.score})
	})
	return domain.DistinctBy(all, prospect.company)
}

func closestOf(accounts []store.CompanyVector) func(prospect) prospect {
	lengths := domain.Map(accounts, func(account store.CompanyVector) float64 { return account.Vector.Length() })
	return func(p prospect) prospect {
		best, length := prospect{score: -2}, p.found.Vector.Length()
		for i, account := range accounts {
			if account.Vector == nil {
				continue
			}
			if score := store.Score(account.Vector.Dot(p.found.Vector), lengths[i], length); score > best.score {
				best = prospect{pair{account, p.found}, score}
			}
		}
		return best
	}
}
