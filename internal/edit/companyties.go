package edit

import (
	"context"
	"fmt"

	"interlock/domain"
	"interlock/store"
)

// companyTies plans the competitor and investment lists that company inputs replace.
type companyTies struct {
	absent      map[string]error
	competitors *drafts[[]string]
	investments *drafts[domain.Investment]
	// keys holds those of each input's investments.
	keys [][]string
	// made holds the keys of the investments that each investor has or had.
	made map[string][]string
}

func (p *Plan) openCompanyTies(ctx context.Context, inputs []domain.CompanyInput) (*companyTies, error) {
	var named, competing, investing []string
	var investments []domain.InvestmentInput
	for _, input := range inputs {
		named = append(named, input.Competitors.Value...)
		if input.Competitors.Set {
			competing = append(competing, input.Key)
		}
		if input.Investments.Set {
			investing = append(investing, input.Key)
		}
		for _, investment := range input.Investments.Value {
			investment.Investor = input.Key
			named, investments = append(named, investment.Company), append(investments, investment)
		}
	}

	ties := &companyTies{made: map[string][]string{}}
	var err error
	if ties.absent, err = p.absent(ctx, domain.KindCompany, named); err != nil {
		return nil, err
	}
	for _, input := range inputs {
		delete(ties.absent, input.Key)
	}
	if ties.competitors, err = p.draftCompetitors(ctx, competing); err != nil {
		return nil, err
	}
	drafted, keys, err := p.draftInvestments(ctx, investing, investments)
	if err != nil {
		return nil, err
	}
	ties.investments = drafted
	for _, input := range inputs {
		listed := len(input.Investments.Value)
		ties.keys, keys = append(ties.keys, keys[:listed]), keys[listed:]
	}
	for key, investment := range drafted.stored {
		ties.made[investment.Investor] = append(ties.made[investment.Investor], key)
	}
	return ties, nil
}

// check validates the lists of the input at index, and returns its investments as merged.
func (t *companyTies) check(c *check, index int, input domain.CompanyInput) []*domain.Investment {
	c.length("competitors", len(input.Competitors.Value))
	for _, competitor := range input.Competitors.Value {
		c.competitor("competitors", domain.Competition{Company: input.Key, Competitor: competitor}, t.absent)
	}
	c.length("investments", len(input.Investments.Value))
	var merged []*domain.Investment
	for i, investment := range input.Investments.Value {
		investment.Investor = input.Key
		item := &check{limits: c.limits}
		merged = append(merged, mergeInvestment(item, t.keys[index][i], investment, t.investments, t.absent))
		c.fail(fmt.Sprintf("investments[%d].%s", i, item.field), item.err)
	}
	return merged
}

func (t *companyTies) apply(input domain.CompanyInput, investments []*domain.Investment) {
	if input.Competitors.Set {
		t.competitors.put(input.Key, &input.Competitors.Value)
	}
	if !input.Investments.Set {
		return
	}
	for _, key := range t.made[input.Key] {
		if investment := t.investments.get(key); investment != nil && investment.Investor == input.Key {
			t.investments.put(key, nil)
		}
	}
	t.made[input.Key] = nil
	for _, investment := range investments {
		t.investments.put(investment.Key, investment)
		t.made[input.Key] = append(t.made[input.Key], investment.Key)
	}
}

func (t *companyTies) write(changes *store.Changes) {
	t.investments.write(&changes.Investments, &changes.RemoveInvestments)
	writeCompetitors(t.competitors, changes)
}
