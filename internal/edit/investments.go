package edit

import (
	"context"

	"interlock/domain"
)

// Investments plans upserts of investments, and removes none.
func (p *Plan) Investments(ctx context.Context, inputs []domain.InvestmentInput) error {
	var named []string
	for _, input := range inputs {
		named = append(named, input.Investor, input.Company)
	}
	absent, err := p.absent(ctx, domain.KindCompany, named)
	if err != nil {
		return err
	}
	investments, err := p.draftInvestments(ctx, inputs)
	if err != nil {
		return err
	}
	for i, input := range inputs {
		c := p.check()
		if investment := mergeInvestment(c, input, investments, absent); p.passes(i, c) {
			investments.put(investment.Key, investment)
		}
	}
	investments.tally(p)
	investments.write(&p.changes.Investments, &p.changes.RemoveInvestments)
	return nil
}

// InvestmentKey is the input's key, given or derived.
func InvestmentKey(input domain.InvestmentInput) string {
	if input.Key != "" {
		return input.Key
	}
	return (&domain.Investment{Investor: input.Investor, Company: input.Company, Date: input.Date.Value}).DerivedKey()
}

func (p *Plan) draftInvestments(ctx context.Context, inputs []domain.InvestmentInput) (*drafts[domain.Investment], error) {
	keys := p.soundKeys(domain.Map(inputs, InvestmentKey))
	stored, err := p.reader.InvestmentsByKey(ctx, keys)
	return newDrafts(keys, stored), err
}

func mergeInvestment(c *check, input domain.InvestmentInput, investments *drafts[domain.Investment], absent map[string]error) *domain.Investment {
	key := InvestmentKey(input)
	c.key("key", key)
	c.reference("investor", input.Investor, absent)
	c.reference("company", input.Company, absent)
	stored, _ := investments.base(key)
	return &domain.Investment{
		Key:      key,
		Investor: input.Investor,
		Company:  input.Company,
		Amount:   c.money("amount", input.Amount.Or(stored.Amount)),
		Date:     c.date("date", input.Date.Or(stored.Date)),
	}
}
