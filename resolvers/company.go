package resolvers

import (
	"context"

	"interlock/domain"
	"interlock/graph"
	"interlock/store"
)

type companyResolver struct{ entityResolver[*graph.Company] }

func (r companyResolver) Industries(ctx context.Context, company *graph.Company) ([]*graph.Industry, error) {
	return loadTraits[*graph.Industry](ctx, r.Store, company, domain.KindIndustry, false)
}

func (r companyResolver) Products(ctx context.Context, company *graph.Company) ([]*graph.Product, error) {
	return loadTraits[*graph.Product](ctx, r.Store, company, domain.KindProduct, false)
}

func (r companyResolver) FormerProducts(ctx context.Context, company *graph.Company) ([]*graph.Product, error) {
	return loadTraits[*graph.Product](ctx, r.Store, company, domain.KindProduct, true)
}

func (r companyResolver) Hashtags(ctx context.Context, company *graph.Company) ([]*graph.Hashtag, error) {
	return loadTraits[*graph.Hashtag](ctx, r.Store, company, domain.KindHashtag, false)
}

func (r companyResolver) Technologies(ctx context.Context, company *graph.Company) ([]*graph.Technology, error) {
	return loadTraits[*graph.Technology](ctx, r.Store, company, domain.KindTechnology, false)
}

func loadTraits[T graph.Trait](ctx context.Context, from store.LinkReader, company *graph.Company, kind domain.Kind, former bool) ([]T, error) {
	return loadList(ctx, company.Member, func(ctx context.Context, keys []string) ([][]T, error) {
		lists, err := from.TraitLinks(ctx, keys, []domain.Kind{kind})
		arrived := new(arrival)
		return domain.Map(lists, func(links []domain.TraitLink) (traits []T) {
			for i := range links {
				if links[i].Former == former {
					traits = append(traits, arrived.trait(&links[i].Trait).(T))
				}
			}
			return traits
		}), err
	})
}

func (r companyResolver) Employees(ctx context.Context, company *graph.Company, status []domain.JobStatus, first int, after *string) (*graph.PersonConnection, error) {
	return loadPage(ctx, company.Member, personList, first, after, func(ctx context.Context, keys []string, window domain.Window) ([]domain.Page[*domain.Person], error) {
		return r.Store.Employees(ctx, keys, status, window)
	})
}

func (r companyResolver) Competitors(ctx context.Context, company *graph.Company, first int, after *string) (*graph.CompanyConnection, error) {
	return loadPage(ctx, company.Member, companyList, first, after, r.Store.Competitors)
}

func (r companyResolver) Investments(ctx context.Context, company *graph.Company, first int, after *string) (*graph.InvestmentConnection, error) {
	return r.investments(ctx, company, store.Made, first, after)
}

func (r companyResolver) Funding(ctx context.Context, company *graph.Company, first int, after *string) (*graph.InvestmentConnection, error) {
	return r.investments(ctx, company, store.Received, first, after)
}

func (r companyResolver) investments(ctx context.Context, company *graph.Company, side store.Side, first int, after *string) (*graph.InvestmentConnection, error) {
	return loadPage(ctx, company.Member, investmentList, first, after, func(ctx context.Context, keys []string, window domain.Window) ([]domain.Page[*domain.Investment], error) {
		return r.Store.Investments(ctx, keys, side, window)
	})
}

type traitResolver[T graph.Trait] struct{ *resolver }

func (r traitResolver[T]) Companies(ctx context.Context, trait T, first int, after *string) (*graph.CompanyConnection, error) {
	return loadPage(ctx, trait.TraitBatch(), companyList, first, after, r.Store.TraitCompanies)
}
