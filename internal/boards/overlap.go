package boards

import (
	"context"
	"slices"

	"interlock/domain"
	"interlock/store"
)

// Overlaps gives each pair's Count over the people whose jobs pass, at the company that has fewer.
func Overlaps(ctx context.Context, from store.CareerReader, pairs []Interlock, query Query) ([]float64, error) {
	companies := companiesOf(pairs)
	counts, err := from.Staff(ctx, companies, query.Jobs.JobTest)
	if err != nil {
		return nil, err
	}
	staff := make(map[string]int, len(companies))
	for i, company := range companies {
		staff[company] = counts[i]
	}
	return domain.Map(pairs, func(p Interlock) float64 { return share(p.Count, staff[p.Company], staff[p.Other]) }), nil
}

func companiesOf(pairs []Interlock) []string {
	return domain.Distinct(slices.Concat(domain.Map(pairs, func(p Interlock) []string { return []string{p.Company, p.Other} })...))
}

// share is at most 1, even if people have left since they were counted.
func share(shared, here, there int) float64 {
	return float64(shared) / float64(max(shared, min(here, there)))
}

// withoutFamilies drops the pairs that are past MaxOverlap. Staff is dear to count, so
// it first tries whether the head of each list fills its page, and then keeps no more than that.
func (t *tally) withoutFamilies(ctx context.Context, from store.CareerReader, lists []ranking, window domain.Window) ([]ranking, error) {
	staff := map[uint32]int{}
	if !window.Count {
		few := 4 * (window.First + 1)
		heads := domain.Map(lists, func(list ranking) ranking { return ranking{list.head(few), list.name, nil} })
		whole := domain.Map(heads, func(head ranking) bool { return len(head.pairs) < few })
		if err := t.dropFamilies(ctx, from, heads, staff); err != nil {
			return nil, err
		}
		enough := true
		for i, head := range heads {
			enough = enough && (whole[i] || len(head.pairs) > window.First)
		}
		if enough {
			return heads, nil
		}
	}
	return lists, t.dropFamilies(ctx, from, lists, staff)
}

// dropFamilies reads the staff that it needs and lacks.
func (t *tally) dropFamilies(ctx context.Context, from store.CareerReader, lists []ranking, staff map[uint32]int) error {
	var lacking []uint32
	for _, list := range lists {
		for _, p := range list.pairs {
			for _, company := range [...]uint32{p.company, p.other} {
				if _, known := staff[company]; !known {
					staff[company], lacking = 0, append(lacking, company)
				}
			}
		}
	}
	counts, err := from.Staff(ctx, domain.Map(lacking, func(company uint32) string { return t.Companies[company] }), t.query.Jobs.JobTest)
	if err != nil {
		return err
	}
	for i, company := range lacking {
		staff[company] = counts[i]
	}
	for i := range lists {
		lists[i].pairs = slices.DeleteFunc(lists[i].pairs, func(p pair) bool {
			return share(int(p.count), staff[p.company], staff[p.other]) > t.query.MaxOverlap
		})
	}
	return nil
}
