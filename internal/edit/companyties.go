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
	if ties.investments, err = p.draftInvestments(ctx, investments); err != nil {
		return nil, err
	}
	pages, err := p.reader.Investments(ctx, p.soundKeys(investing), store.Made, domain.Everything)
	for _, page := range pages {
		for _, investment := range page.Items {
			ties.investments.stored[investment.Key] = investment
			ties.made[investment.Investor] = append(ties.made[investment.Investor], investment.Key)
		}
	}
	return ties, err
}

// check validates an input's lists, and returns its investments as merged.
func (t *companyTies) check(c *check, input domain.CompanyInput) []*domain.Investment {
	c.length("competitors", len(input.Competitors.Value))
	for _, competitor := range input.Competitors.Value {
		c.competitor("competitors", domain.Competition{Company: input.Key, Competitor: competitor}, t.absent)
	}
	c.length("investments", len(input.Investments.Value))
	var merged []*domain.Investment
	for i, investment := range input.Investments.Value {
		investment.Investor = input.Key
		item := &check{limits: c.limits}
		merged = append(merged, mergeInvestment(item, investment, t.investments, t.absent))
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
