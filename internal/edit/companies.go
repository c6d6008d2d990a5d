package edit

import (
	"context"
	"math"
	"reflect"

	"interlock/domain"
)

// Companies plans upserts, and returns each input's company as it will be stored.
func (p *Plan) Companies(ctx context.Context, inputs []domain.CompanyInput) ([]*domain.Company, error) {
	keys := domain.Map(inputs, func(input domain.CompanyInput) string { return input.Key })
	companies, err := draftNodes[domain.Company](ctx, p, domain.KindCompany, keys)
	if err != nil {
		return nil, err
	}
	traits, err := p.openTraits(ctx, inputs, companies)
	if err != nil {
		return nil, err
	}
	ties, err := p.openCompanyTies(ctx, inputs)
	if err != nil {
		return nil, err
	}

	for i, input := range inputs {
		c := p.check()
		company := p.mergeCompany(c, input, companies)
		input = cleanTraits(c, input)
		investments := ties.check(c, i, input)
		if p.passes(i, c) {
			companies.put(input.Key, company)
			traits.apply(input, p.options.Dropped)
			ties.apply(input, investments)
		}
	}

	for _, r := range companies.revisions() {
		traitsChanged := traits.write(r.key, &p.changes)
		p.count(r.created(), r.changed() || traitsChanged)
		if r.changed() {
			p.changes.Companies = append(p.changes.Companies, r.after)
			p.indexEntity(r.before, r.after, r.created())
		}
		if traitsChanged || !reflect.DeepEqual(similarityFacts(r.before), similarityFacts(r.after)) {
			p.embed(r.key)
		}
	}
	ties.write(&p.changes)
	return domain.Map(keys, companies.get), nil
}

func (p *Plan) mergeCompany(c *check, input domain.CompanyInput, companies *drafts[domain.Company]) *domain.Company {
	stored, known := companies.base(input.Key)
	return &domain.Company{
		Naming:      c.naming(input.NamingInput, stored.Naming, known || p.options.Placeholders),
		Domain:      c.address("domain", input.Domain, stored.Domain, domain.ParseDomain),
		Country:     c.parsed("country", input.Country.Or(stored.Country), domain.ParseCountry),
		City:        c.short("city", input.City.Or(stored.City)),
		Description: c.long("description", input.Description.Or(stored.Description)),
		Headcount:   c.whole("headcount", input.Headcount.Or(stored.Headcount), 0, math.MaxInt32),
		Revenue:     c.money("revenue", input.Revenue.Or(stored.Revenue)),
		Founded:     c.whole("founded", input.Founded.Or(stored.Founded), 1, 9999),
	}
}

// similarityFacts keeps the fields that go into a company's vector.
func similarityFacts(company *domain.Company) domain.Company {
	if company == nil {
		return domain.Company{}
	}
	return domain.Company{Description: company.Description, Headcount: company.Headcount, Revenue: company.Revenue}
}
