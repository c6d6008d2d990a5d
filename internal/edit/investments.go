package edit

import (
	"context"
	"strconv"

	"interlock/domain"
	"interlock/store"
)

// Investments plans upserts of investments, and removes none.
func (p *Plan) Investments(ctx context.Context, inputs []domain.InvestmentInput) error {
	var named, withKeyless []string
	for _, input := range inputs {
		if named = append(named, input.Investor, input.Company); input.Key == "" {
			withKeyless = append(withKeyless, input.Investor)
		}
	}
	absent, err := p.absent(ctx, domain.KindCompany, named)
	if err != nil {
		return err
	}
	investments, keys, err := p.draftInvestments(ctx, withKeyless, inputs)
	if err != nil {
		return err
	}
	for i, input := range inputs {
		c := p.check()
		if investment := mergeInvestment(c, keys[i], input, investments, absent); p.passes(i, c) {
			investments.put(investment.Key, investment)
		}
	}
	investments.tally(p)
	investments.write(&p.changes.Investments, &p.changes.RemoveInvestments)
	return nil
}

// InvestmentIdentity is what two inputs share if they are about one investment.
func InvestmentIdentity(input *domain.InvestmentInput) Identity {
	if input.Key != "" {
		return Identity{Key: input.Key}
	}
	return investmentIdentity(investmentAfter(*input, domain.Investment{}))
}

func investmentIdentity(investment *domain.Investment) Identity {
	identity := Identity{From: investment.Investor, To: investment.Company, Date: investment.Date}
	if investment.Date == "" && investment.Amount != nil {
		identity.Detail = strconv.FormatFloat(*investment.Amount, 'g', -1, 64)
	}
	return identity
}

func sketchInvestment(investment *domain.Investment) sketch {
	return sketch{investment.Key, investment.DerivedKey(), investmentIdentity(investment)}
}

// draftInvestments reads all that the investors made and all that the inputs name, and gives each input's key.
func (p *Plan) draftInvestments(ctx context.Context, investors []string, inputs []domain.InvestmentInput) (*drafts[domain.Investment], []string, error) {
	given := p.soundKeys(domain.Map(inputs, func(input domain.InvestmentInput) string { return input.Key }))
	named, err := p.reader.InvestmentsByKey(ctx, given)
	if err != nil {
		return nil, nil, err
	}
	investments := newDrafts(given, named)
	pages, err := p.reader.Investments(ctx, p.soundKeys(investors), store.Made, domain.Everything)
	if err != nil {
		return nil, nil, err
	}
	finder := keyFinder{plan: p, revises: func(int, string) bool { return true }, held: p.investmentsExist}
	for _, page := range pages {
		for _, investment := range page.Items {
			investments.stored[investment.Key] = investment
			// One with a key of the user's own may be another round of the same date.
			if investment.HasDerivedKey() {
				finder.stored = append(finder.stored, sketchInvestment(investment))
			}
		}
	}
	finder.inputs = domain.Map(inputs, func(input domain.InvestmentInput) sketch {
		stored, _ := investments.base(input.Key)
		return sketchInvestment(investmentAfter(input, stored))
	})
	keys, err := finder.keys(ctx)
	return investments, keys, err
}

func (p *Plan) investmentsExist(ctx context.Context, keys []string) ([]bool, error) {
	stored, err := p.reader.InvestmentsByKey(ctx, keys)
	return domain.Map(stored, func(investment *domain.Investment) bool { return investment != nil }), err
}

func investmentAfter(input domain.InvestmentInput, stored domain.Investment) *domain.Investment {
	return &domain.Investment{
		Key: input.Key, Investor: input.Investor, Company: input.Company, Amount: input.Amount.Or(stored.Amount), Date: input.Date.Or(stored.Date),
	}
}

func mergeInvestment(c *check, key string, input domain.InvestmentInput, investments *drafts[domain.Investment], absent map[string]error) *domain.Investment {
	input.Key = key
	stored, _ := investments.base(key)
	investment := investmentAfter(input, stored)
	c.key("key", key)
	c.reference("investor", input.Investor, absent)
	c.reference("company", input.Company, absent)
	c.money("amount", investment.Amount)
	c.date("date", investment.Date)
	return investment
}
