package similar

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/domain/kinds"
	"interlock/store"
)

// Strangers are companies that share no trait, word or meaning. Size, prominence and chance can still bring their vectors near.

// Where strangers leave a list short, the search widens, up to widestList and to mostCandidates in all lists.
const (
	widening       = 4
	widestList     = 500
	mostCandidates = 100_000
)

func widest(lists int) int { return min(widestList, mostCandidates/lists) }

// pair is an account and a company that was found for it.
type pair struct{ account, found store.CompanyVector }

// sieve tells strangers in one generation. It reads each company once, and descriptions only where traits do not settle it.
type sieve struct {
	*recipe
	from      companyReader
	features  map[string]map[string]bool
	described map[string]bool
	meanings  map[string][]float32
}

func newSieve(from companyReader, r *recipe) *sieve {
	return &sieve{r, from, map[string]map[string]bool{}, map[string]bool{}, map[string][]float32{}}
}

// learn reads what areStrangers needs for these pairs. The search bounds this work, so the caller does not pay for it.
func (s *sieve) learn(ctx context.Context, pairs []pair) error {
	ctx = domain.WithoutMeter(ctx)
	unread := s.undecided(pairs, func(company string) bool { return s.features[company] != nil })
	if len(unread) > 0 {
		traits, err := readTraits(ctx, s.from, domain.IDs(domain.KindCompany, unread))
		if err != nil {
			return err
		}
		for i, company := range unread {
			s.features[company] = map[string]bool{}
			s.note(company, termsOf("", traits[i]))
		}
	}
	if unread = s.undecided(pairs, func(company string) bool { return s.described[company] }); len(unread) == 0 {
		return nil
	}
	return walkCompanies(ctx, s.from, unread, func(companies []*kinds.Company) error {
		for _, company := range companies {
			s.described[company.Key] = true
			s.note(company.Key, termsOf(company.Description, nil))
		}
		return nil
	})
}

// undecided lists the companies of the pairs that still seem strangers, other than the known.
func (s *sieve) undecided(pairs []pair, known func(company string) bool) (companies []string) {
	for _, p := range pairs {
		if s.areStrangers(p) {
			companies = append(companies, p.account.Company, p.found.Company)
		}
	}
	return slices.DeleteFunc(domain.Distinct(companies), known)
}

func (s *sieve) note(company string, terms []string) {
	for _, term := range terms {
		if feature, weight := s.featureOf(term); weight > 0 {
			s.features[company][feature] = true
		}
	}
}

func (s *sieve) areStrangers(p pair) bool {
	if s.Strangers || s.closeInMeaning(p) {
		return false
	}
	theirs := s.features[p.found.Company]
	for feature := range s.features[p.account.Company] {
		if theirs[feature] {
			return false
		}
	}
	return true
}

func (s *sieve) closeInMeaning(p pair) bool {
	return s.Model != "" && areClose(s.meaningOf(p.account), s.meaningOf(p.found))
}

func (s *sieve) meaningOf(company store.CompanyVector) []float32 {
	if s.meanings[company.Company] == nil {
		s.meanings[company.Company] = s.meaningIn(company.Vector)
	}
	return s.meanings[company.Company]
}

func (s *sieve) match(p pair, score float64) Match {
	return Match{Company: p.found.Company, SimilarTo: p.account.Company, Score: score, CloseInMeaning: s.closeInMeaning(p)}
}
